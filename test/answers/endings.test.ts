import {readFileSync} from 'node:fs';
import {describe, expect, it} from 'vitest';
import {Guard} from '../../source/present/guard.ts';
import {summaryAnswer} from '../../source/present/verdict/summary.ts';
import {overviewOf} from '../../source/query/verdict/overview.ts';
import truth from '../fixtures/truth.json' with {type: 'json'};
import {fixtureText, openFixture, openText} from '../helpers/logs.ts';

const statuses = readFileSync(new URL('../fixtures/endings/statuses.tsv', import.meta.url), 'utf8');
const recorded = statuses
	.trimEnd()
	.split('\n')
	.map(row => row.split('\t'))
	.map(([name, status, args]) => ({
		name: `endings/${name}`,
		succeeded: status === '0' || (status === '2' && args?.includes('-detailed-exitcode') === true),
	}));
const older = truth
	.filter(({log, unit}) => log.endsWith('.log.gz') && !unit)
	.map(({log, exitCode}) => ({name: log.replace('.log.gz', ''), succeeded: exitCode === 0}));
const all = [...recorded, ...older];

/** The failures that leave no trace in a log without its console. docs/logs.md lists them. */
const traceless = new Set(['endings/plan-unwritable-1.15.5-debug-path', 'endings/remote-unsaved-1.15.5-debug-path']);

const outcomeOf = async (name: string) => overviewOf(await openFixture(name)).outcome;

async function summaryOf(name: string): Promise<string> {
	const trace = await openFixture(`endings/${name}`);
	const guard = new Guard(false);
	return guard.plain(summaryAnswer(trace, trace.store.runs, guard).rows());
}

describe('the outcome agrees with the exit status', () => {
	it.each(all.filter(({name, succeeded}) => !succeeded && !traceless.has(name)))('$name failed', async ({name}) => {
		expect(await outcomeOf(name)).not.toBe('completed');
	});

	it.each(all.filter(({succeeded}) => succeeded))('$name succeeded', async ({name}) => {
		// Of all commands with a console, only `output` prints no closing line.
		const mayBeUnknown = !name.endsWith('-merged') || name.includes('/output-');
		expect(mayBeUnknown ? ['completed', 'unknown'] : ['completed']).toContain(await outcomeOf(name));
	});

	it.each(recorded.filter(({name, succeeded}) => !succeeded && !traceless.has(name)))(
		'no tail of $name is completed',
		async ({name}) => {
			const lines = fixtureText(name).split('\n');
			for (let length = 10; length < lines.length; length *= 2) {
				const trace = await openText(lines.slice(-length).join('\n')).catch(() => undefined);
				expect(trace && overviewOf(trace).outcome, `last ${length} lines`).not.toBe('completed');
			}
		},
	);

	it.each([...traceless])('%s claims only that the log shows no failure', async name => {
		expect(await summaryOf(name.replace('endings/', ''))).toContain('completed: no failure in this log');
	});

	it.each(recorded.filter(({name, succeeded}) => succeeded && /^endings\/(?:apply|destroy).*-trace-path/.test(name)))(
		'$name is not completed anywhere before its apply walk ends',
		async ({name}) => {
			const lines = fixtureText(name).split('\n');
			const lastVisit = lines.findLastIndex(line => line.includes('starting visit') && !line.includes('"root"'));
			for (let length = 5; length <= lastVisit; length += 13) {
				const trace = await openText(`${lines.slice(0, length).join('\n')}\n`);
				expect(overviewOf(trace).outcome, `cut after line ${length}`).toBe('unfinished');
			}
		},
	);
});

it.each([
	['apply-1.3.9-debug-path', 'completed'],
	['apply-builtin-1.15.5-debug-path', 'completed'],
	['apply-nothing-1.15.5-debug-path', 'completed'],
	['plan-detailed-1.15.5-debug-path', 'completed'],
	['import-1.9.8-debug-path', 'completed'],
	['remote-1.5.7-debug-path', 'completed'],
	['apply-1.15.5-info-path', 'unknown'],
	['apply-killed-1.9.8-debug-path', 'unknown'],
	['init-1.15.5-trace-path', 'unknown'],
	['moved-1.3.9-debug-path', 'failed'],
	['moved-tofu-trace-path', 'failed'],
	['declined-tofu-trace-path', 'interrupted'],
	['declined-1.5.7-debug-merged', 'interrupted'],
	['apply-stopped-1.15.5-info-path', 'interrupted'],
])('%s is %s', async (name, outcome) => {
	expect(await outcomeOf(`endings/${name}`)).toBe(outcome);
});

it.each([
	['remote-unsaved-1.9.8-trace-path', /could not be saved.*state push errored\.tfstate/s],
	['remote-unsaved-1.15.5-debug-merged', /could not be saved.*state push errored\.tfstate.*403/s],
	['remote-locked-1.15.5-debug-path', /for the state lock \(3 tries in 3\.\ds\).*Either it still waits, or/s],
	['remote-locked-1.15.5-debug-merged', /Error acquiring the state lock.*3 tries/s],
	['declined-1.5.7-debug-path', /approval prompt.*Either it still waits, or the answer was no/s],
	['test-fails-tofu-trace-merged', /in test run "sizes"/],
	['init-fails-1.9.8-trace-path', /init logs neither its end nor most of its errors/],
])('%s says %s', async (name, words) => {
	expect(await summaryOf(name)).toMatch(words);
});

describe('a log that is cut', () => {
	const linesOf = (name: string) => fixtureText(name).trimEnd().split('\n');
	const outcomeOfLines = async (lines: string[]) => overviewOf(await openText(`${lines.join('\n')}\n`)).outcome;

	it.each(['endings/destroy-fails-1.3.9-debug-merged', 'destroy-provisioner-tofu-1.11.5'])(
		'is not completed at debug level while %s has deletions to make',
		async name => {
			const lines = linesOf(name).filter(line => /^\S+ \[(?!TRACE)/.test(line));
			const walkAt = lines.findLastIndex(line => line.includes('Starting graph walk'));
			for (let length = walkAt + 1; length <= lines.length; length++) {
				expect(await outcomeOfLines(lines.slice(0, length)), `cut after line ${length}`).not.toBe('completed');
			}
		},
	);

	it('is not completed while the state is being saved', async () => {
		const lines = linesOf('endings/remote-unsaved-1.9.8-trace-path');
		const rootAt = lines.findLastIndex(line => line.includes('"root": visit complete'));
		for (let length = rootAt; length <= lines.length; length++) {
			expect(await outcomeOfLines(lines.slice(0, length)), `cut after line ${length}`).not.toBe('completed');
		}
	});

	it.each([
		['apply-killed-1.9.8-debug-merged', 'completed'],
		['validate-1.15.5-trace-path', 'unfinished'],
		['import-1.9.8-debug-path', 'unfinished'],
	])('to the last records of %s is not %s', async (name, outcome) => {
		const records = linesOf(`endings/${name}`).filter(line => /^\S+ \[/.test(line));
		for (const length of [3, 8, 20]) expect(await outcomeOfLines(records.slice(-length))).not.toBe(outcome);
	});
});
