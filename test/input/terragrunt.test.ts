import {describe, expect, test} from 'vitest';
import {isHousekeeping} from '../../source/query/terragrunt/housekeeping.ts';
import {terragruntOf, unitsOf} from '../../source/query/terragrunt/units.ts';
import {overviewOf} from '../../source/query/verdict/overview.ts';
import type {Trace} from '../../source/store/trace.ts';
import {fixtureText, openFixture, openText} from '../helpers/logs.ts';
import {modelOf} from '../parse/model.ts';
import {eachLine} from '../parse/write-log.ts';
import {answerOf, askEverything, firstOf} from './answers.ts';

const told = (trace: Trace) => [
	terragruntOf(trace)?.outcome,
	...unitsOf(trace).map(({name, outcome, blockedBy}) => [name, outcome, blockedBy].filter(Boolean).join(' ')),
];

const failed = ['failed', 'cache failed', 'network completed', 'store failed', 'site skipped store'];
const completed = ['completed', 'cache completed', 'network completed', 'store completed', 'site completed'];
const single = ['completed', '. completed'];

describe.each([
	['stack-ok', completed],
	['stack-failed', failed],
	['stack-json', failed],
	['stack-console', failed],
	['stack-twice', completed],
	['single-json', single],
	['single-console', single],
	['retried', single],
	['wide', single],
	['bad-hcl', ['failed', 'bad-hcl failed']],
])('%s', (name, expected) => {
	const text = fixtureText(`intake/${name}`);

	test('gives the outcome of each unit', async () => {
		const trace = await openText(text);
		expect(told(trace)).toEqual(expected);
		await askEverything(trace);
	});

	test('gives the same behind a CI job’s prefix', async () => {
		expect(told(await openText(eachLine(text, line => `2025-03-04T05:06:07.1234567Z ${line}`)))).toEqual(expected);
	});

	test('has a copy for others with the same outcomes and no secret', async () => {
		const copy = (await answerOf(await openText(text), 'redact')).text;
		expect(copy).not.toContain('-Secret-');
		expect(told(await openText(copy))).toEqual(expected);
	});
});

test.each(['stack-failed', 'stack-json', 'stack-console'])(
	'the summary of %s says why each unit failed',
	async name => {
		const {text} = await answerOf(await openFixture(`intake/${name}`), 'summary');
		const flat = text.replace(/\s+/g, ' ');
		expect(flat).toMatch(/cache failed Hook "licence" .*has expired/);
		expect(flat).toContain('site never run because store failed');
		expect(flat).toContain('The pool has no room for this volume.');
	},
);

test.each(['stack-ok', 'single-console'])('%s, cut before its last unit ends, is never completed', async name => {
	const lines = fixtureText(`intake/${name}`).split('\n');
	const end = lines.findLastIndex(line => /Creating\.\.\.|Refreshing state/.test(line));
	for (let length = 6; length <= end; length += Math.ceil(end / 40)) {
		const trace = await openText(lines.slice(0, length).join('\n'));
		expect(terragruntOf(trace)?.outcome, `after ${length} lines`).not.toBe('completed');
	}
});

test('only the applies are not housekeeping, and each is timed by Terragrunt’s clock', async () => {
	const trace = await openFixture('intake/stack-ok');
	const asked = trace.store.runs.filter(run => !isHousekeeping(trace, run));
	expect(asked.map(({command}) => command)).toEqual(['apply', 'apply', 'apply', 'apply']);
	const {start, end} = firstOf(asked.filter(({unit}) => unit === 'network'));
	expect(end.time - start.time).toBeGreaterThan(1000);
});

test('before 0.67, its errors name the units', async () => {
	const lines = [
		'INFO[0000] The stack at /live will be processed in the following order for command apply:',
		'Group 1',
		'- Module /live/eu/db',
		'',
		'Group 2',
		'- Module /live/eu/app',
		'',
		'ERRO[0004] Module /live/eu/db has finished with an error: 1 error occurred:',
		'\t* exit status 1',
		'  prefix=[/live/eu/db] ',
		'time=2023-01-01T10:00:00Z level=error msg=Dependency /live/eu/db of module /live/eu/app just finished with an ' +
			'error. Module /live/eu/app will have to return an error too. prefix=[/live/eu/app] ',
		'ERRO[0004] 2 errors occurred:',
		'\t* exit status 1',
	];
	expect(told(await openText(lines.join('\n')))).toEqual(['failed', 'db failed', 'app skipped db']);
});

test.each([
	['0.27', '[terragrunt] [/live/db] 2020/01/01 10:00:00 Module /live/db has finished with an error: exit status 1'],
	['0.28', 'ERRO[0005] Hit multiple errors:\nexit status 1'],
	['0.40', 'ERRO[0005] 1 error occurred:\n\t* exit status 1'],
	['0.50', 'time=2023-01-01T10:00:00Z level=error msg=Module /live/db has finished with an error: exit status 1'],
])("in %s's form, its failure comes before a run's success", async (_, failure) => {
	const trace = await openText(`Apply complete! Resources: 1 added, 0 changed, 0 destroyed.\n${failure}\n`);
	expect(overviewOf(trace)).toMatchObject({outcome: 'failed', leadsWithUnits: true});
});

describe('lines that it cuts in two', () => {
	/** As Terragrunt relays a log that reaches it in reads of this size. */
	function relayed(log: string, readBytes: number, unit: string): string[] {
		const prefixed = (line: string) => {
			const [, time, level, message] = /^\S+T(\S{12})\S* \[(\w+)\]\s*(.+\S)$/.exec(line) ?? [];
			if (!level) return `09:00:00.000 STDERR [${unit}] tf: ${line}\n`;
			return `${time} ${level.padEnd(6)} [${unit}] tf: TF_LOG: ${message}\n`;
		};
		const reads = log.match(new RegExp(`[^]{1,${readBytes}}`, 'g')) ?? [];
		return reads.map(read => read.split('\n').filter(Boolean).map(prefixed).join(''));
	}
	const withoutLines = (trace: Trace) => modelOf(trace).replace(/^ *\d+|lines \d+-\d+/gm, '');
	const log = fixtureText('stack-1.5.7');

	test.each([32_768, 20_011, 9973])('are whole again, with reads of %i bytes from two units', async size => {
		const [ones, others] = [relayed(log, size, 'one'), relayed(log, size, 'other')];
		const cut = await openText(ones.map((read, index) => read + others[index]).join(''));
		const whole = await openText([...relayed(log, log.length, 'one'), ...relayed(log, log.length, 'other')].join(''));
		expect(withoutLines(cut)).toBe(withoutLines(whole));
		expect(cut.store.runs.map(({records}) => records)).toEqual(whole.store.runs.map(({records}) => records));
		expect(cut.store.nodes.all.map(({name}) => name).sort()).toEqual(
			whole.store.nodes.all.map(({name}) => name).sort(),
		);
	});

	test('keep their numbers', async () => {
		const text = fixtureText('intake/wide');
		const trace = await openText(text);
		const lines = Array.from({length: trace.text.lineCount}, (_, index) => trace.text.line(index + 1));
		const note = lines.findIndex(line => line.includes('(joined to line'));
		expect(lines).toHaveLength(text.trimEnd().split('\n').length);
		expect(lines[note]).toMatch(new RegExp(`STDERR \\(joined to line ${note}\\)$`));
	});
});
