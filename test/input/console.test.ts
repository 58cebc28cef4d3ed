import {describe, expect, test} from 'vitest';
import {planOf} from '../../source/query/changes/plan.ts';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import type {Trace} from '../../source/store/trace.ts';
import {fixtureText, openText} from '../helpers/logs.ts';
import {eachLine, newLog} from '../parse/write-log.ts';
import {answerOf, askEverything, firstOf} from './answers.ts';

const outcomes = (trace: Trace) => trace.store.runs.map(run => `${run.command} ${verdictOf(trace, run).outcome}`);
const consoleOf = async (text: string) => firstOf((await openText(text)).store.runs).console;
const diagnosticsOf = async (text: string) => firstOf((await openText(text)).store.runs).diagnostics;

const session = ['init completed', 'plan completed', 'apply failed', 'apply completed', 'destroy interrupted'];

describe.each([
	['session', session],
	['events', ['apply failed', 'apply completed']],
	['test', ['test failed']],
	['test-events', ['test failed']],
	['interrupted', ['apply interrupted']],
])('the console of %s, with no log', (name, expected) => {
	const text = fixtureText(`intake/${name}`);

	test('gives each run and its outcome', async () => {
		const trace = await openText(text);
		expect(outcomes(trace)).toEqual(expected);
		await askEverything(trace);
	});

	test.each([
		['a CI job’s prefix', (line: string) => `2025-03-04T05:06:07.1234567Z ${line}`],
		['carriage returns', (line: string) => `${line}\r`],
		['a blank line after each', (line: string) => `${line}\n`],
	])('gives the same with %s', async (_, change) => {
		expect(outcomes(await openText(eachLine(text, change)))).toEqual(expected);
	});

	test('has a copy for others with the same outcomes and no secret', async () => {
		const copy = (await answerOf(await openText(text), 'redact')).text;
		expect(text).toContain('-Secret-');
		expect(copy).not.toContain('-Secret-');
		expect(outcomes(await openText(copy))).toEqual(expected);
	});
});

test('HCP Terraform’s raw log is one run, timed by its events', async () => {
	const events = fixtureText('intake/events').split(/^(?=.*"type":"version")/m)[1];
	const trace = await openText(`Terraform v1.15.5\non linux_amd64\nInitializing plugins and modules...\n${events}`);
	const {start, end} = firstOf(trace.store.runs);
	expect(outcomes(trace)).toEqual(['apply completed']);
	expect(Math.round((end.time - start.time) / 1000)).toBe(1);
});

test('console text above a log is no run of its own', async () => {
	const trace = await openText(`Error: it broke, on my provider\n\n${fixtureText('stack-1.5.7')}`);
	expect(outcomes(trace)).toEqual(['apply completed']);
});

describe('progress', () => {
	test('each operation has its own start, end and id', async () => {
		const trace = await openText(
			[
				'module.m["a: b"].x_y.z: Refreshing state... [id=old]',
				'x_y.w (deposed object 6c68b327): Destroying... [id=d-1]',
				'x_y.w: Creating...',
				'x_y.w: Still creating... [01m10s elapsed]',
				'x_y.w: Creation complete after 1m21s [id=a]b]',
				'x_y.w (deposed object 6c68b327): Still destroying... [id=d-1, 1m30s elapsed]',
				'x_y.old.0: Creation complete after 2s (ID: 77)',
			].join('\n'),
		);
		const told = firstOf(trace.store.runs).console.progress.map(
			({node, operation, start, state, elapsedMs, idLine}) => [
				`${node.name} ${operation} ${state}`,
				start?.line,
				elapsedMs,
				trace.readId(idLine ?? 0),
			],
		);
		expect(told).toEqual([
			['module.m["a: b"].x_y.z refresh unreported', 1, undefined, 'old'],
			['x_y.w delete working', 2, 90_000, 'd-1'],
			['x_y.w create done', 3, 81_000, 'a]b'],
			['x_y.old[0] create done', undefined, 2000, '77'],
		]);
	});

	test('-json marks a failure', async () => {
		const {progress} = await consoleOf(fixtureText('intake/events'));
		expect(progress).toMatchObject([{operation: 'create', state: 'errored', elapsedMs: 2000}]);
	});
});

test.each(['test', 'test-events'])('%s names each test run', async name => {
	const {testRuns} = await consoleOf(fixtureText(`intake/${name}`));
	expect(testRuns.map(({file, name, status}) => `${file} ${name} ${status}`)).toEqual([
		'tests/size.tftest.hcl plans pass',
		'tests/size.tftest.hcl grows fail',
	]);
});

test.each([
	[
		'var.zone\n  Where to build\n\n  Enter a value: ',
		{prompt: {line: 1, kind: 'value', name: 'var.zone'}, lastLine: 1},
	],
	['Do you want to perform these actions?\n\n  Enter a value: ', {prompt: {line: 1, kind: 'approval'}, lastLine: 1}],
	['Acquiring state lock. This may take a few moments...\n^C', {lockLine: 1, interruptLine: 2}],
	['Two interrupts received. Exiting immediately.', {interruptLine: 1, abortLine: 1}],
	['Running plan in HCP Terraform. Output will stream here.', {remoteLine: 1}],
	['No changes. Your infrastructure matches the configuration.', {plan: {fewestChanges: 0}}],
	['Plan: 10 to add, 0 to change, 0 to destroy.\nSaved the plan to: p', {plan: {fewestChanges: 10}, planOnlyLine: 2}],
	['Terraform planned the following actions, but then encountered a problem:', {planFailedLine: 1}],
])('%j', async (text, expected) => {
	const trace = await openText(newLog('1.9.8') + text);
	const lessBanner = (key: string, value: unknown) =>
		/line$/i.test(key) && typeof value === 'number' ? value - 1 : value;
	expect(JSON.parse(JSON.stringify(firstOf(trace.store.runs).console, lessBanner))).toMatchObject(expected);
});

describe('a diagnostic', () => {
	test('keeps the end of a long detail', async () => {
		const [long] = await diagnosticsOf(`╷\n│ Error: failed\n│ \n${'│ some noise\n'.repeat(40_000)}│ the cause\n╵\n`);
		expect(long?.detail).toMatch(/^some noise\n.* … .*\nthe cause$/s);
	});

	test('names its node under a summary of two lines', async () => {
		const text = '╷\n│ Error: denied\n│ status code: 403\n│ \n│   with x_y.z,\n│   on main.tf line 1:\n╵\n';
		expect(await diagnosticsOf(text)).toMatchObject([{node: {name: 'x_y.z'}, detail: 'status code: 403'}]);
	});

	test('leaves out what it quotes, and keeps its place', async () => {
		expect(await diagnosticsOf(fixtureText('intake/test'))).toMatchObject([
			{detail: 'The disk did not grow.', place: {file: 'tests/size.tftest.hcl', line: 11}, block: 'run.grows'},
		]);
	});

	test('is not opened by a provisioner’s output', async () => {
		const failure = (output: string) =>
			'\nError: local-exec provisioner error\n\n  on main.tf line 2:\n\n' +
			`Error running command 'x': exit status 1. Output: ${output}\n`;
		const diagnostics = await diagnosticsOf(failure('') + failure('one\n\nError: two\n') + failure('three\n'));
		expect(diagnostics.map(({detail}) => detail.split('Output:')[1])).toEqual(['', ' one\nError: two', ' three']);
	});
});

test("a plan's totals without its entries are not taken for a plan with no changes", async () => {
	const trace = await openText('Plan: 2 to add, 0 to change, 0 to destroy.\n');
	expect(planOf(trace, firstOf(trace.store.runs))).toBeUndefined();
});
