import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Guard} from '../../source/present/guard.ts';
import {GuardedCopy, GuardedLines} from '../../source/present/guarded-lines.ts';
import {openText} from '../helpers/logs.ts';
import {BEGIN, CORE, END, fake, INNOCENT, PLUGIN, plain, record, SECRETS, SEVERAL_LINES} from './samples.ts';

const lines = [
	'2025-03-04T05:06:07.123Z [INFO]  Terraform version: 1.9.5',
	...[...SECRETS, ...INNOCENT].flatMap(sample => [PLUGIN + sample, record(sample)]),
	...SEVERAL_LINES.flatMap(sample => [
		`${PLUGIN}body:`,
		...sample,
		`${PLUGIN}Sent:`,
		'  body=',
		...sample.map(line => `  | ${line}`),
	]),
	...[`${PLUGIN}Sent:`, '  password=', '  | two words', '   tf_req_id=1'],
	...[`${PLUGIN}key:`, BEGIN, `x${fake(63)}`, 'AQ==', END],
	`${CORE}done`,
].map(plain);

/** The masked copy of a log, or undefined if the parser does not read through its prefix. */
async function maskedLines(wrap: (line: string, index: number) => string): Promise<string[] | undefined> {
	const trace = await openText(`${lines.map(wrap).join('\n')}\n`).catch(() => undefined);
	if (trace?.text.entry(lines.length).content !== 'done') return undefined;
	const copy = new GuardedCopy(trace).lines(trace.text.blocks.textOf(0), 1).split('\n').slice(0, -1);
	const reader = new GuardedLines(trace, new Guard(false));
	expect(lines.map((_, index) => reader.line(index + 1))).toEqual(copy);
	return copy;
}

const bare = (await maskedLines(line => line)) ?? [];

test('the bare log is masked', () => {
	expect(bare).toHaveLength(lines.length);
	expect(bare.join('\n')).not.toMatch(/fake|two words|AQ==/i);
});

test.each([
	'Jan  2 10:00:00 build7 terraform[4123]: ',
	'2025-03-04T05:06:07.123456789Z stderr F ',
	'2025-03-04T05:06:07.123456Z 01E ',
	'[2025-03-04T05:06:07.123Z] ',
	'deploy\tTerraform Apply\t2025-03-04T05:06:07.1234567Z ',
	'infra:apply: ',
	'terraform-1  | ',
	'[live/vpc] ',
])('the prefix %j masks like the bare log', async prefix => {
	expect(await maskedLines(line => prefix + line)).toEqual(bare.map(line => prefix + line));
});

test('colours, carriage returns and a table mask like the bare log', async () => {
	expect(await maskedLines(line => `\x1b[31m${line}\x1b[0m\r`)).toEqual(bare);
	expect(await maskedLines(line => `| ${line} | |`)).toEqual(bare.map(line => `| ${line} | |`));
});

test('any prefix that the parser accepts masks like the bare log', async () => {
	const piece = fc.constantFrom(...'web|token|password|INFO|7|#|10:00:00|:|=|[|]|(|)|>|-|/|é|\t| | '.split('|'), '|');
	const prefixes = fc.array(piece, {minLength: 1, maxLength: 8}).map(pieces => `${pieces.join('')} `);
	let accepted = 0;
	const property = fc.asyncProperty(prefixes, async shape => {
		const wrap = (line: string, index: number) => shape.replaceAll('#', String(index)) + line;
		const copy = await maskedLines(wrap);
		if (!copy) return;
		accepted++;
		expect(copy).toEqual(bare.map(wrap));
	});
	await fc.assert(property, {seed: 1, numRuns: 60});
	expect(accepted).toBeGreaterThan(30);
}, 60_000);
