import {describe, expect, test} from 'vitest';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import type {Trace} from '../../source/store/trace.ts';
import {fixtureText, openFixture, openText} from '../helpers/logs.ts';
import {firstOf} from '../input/answers.ts';
import {newLog, oldLog, oldStep} from './write-log.ts';

const outcomes = (trace: Trace) =>
	trace.store.runs.map(run => [run.unit, run.command, verdictOf(trace, run).outcome].filter(Boolean).join(' '));
const args = (...words: string[]) =>
	`[INFO] CLI args: []string{"terraform", ${words.map(word => `"${word}"`).join(', ')}}`;

describe('runs', () => {
	test('appended runs stay apart', async () => {
		const trace = await openText(
			['stack-0.12.31', 'postcondition-1.15.5', 'stack-tofu-1.11.5'].map(fixtureText).join(''),
		);
		expect(trace.store.runs.map(run => `${run.tool} ${run.version}`)).toEqual([
			'Terraform 0.12.31',
			'Terraform 1.15.5',
			'OpenTofu 1.11.5',
		]);
		expect(outcomes(trace)).toEqual(['apply completed', 'apply failed', 'apply completed']);
	});

	test('a provisioner’s own banner starts no run, and a real one ends the run before it', async () => {
		const start = (...words: string[]) => oldLog('0.13.7', '[INFO] Go runtime version: go1.14', args(...words));
		const {store} = await openText(
			start('apply') + start('internal-plugin', 'provisioner', 'local-exec') + start('plan'),
		);
		expect(store.runs.map(run => [run.command, run.start.line, run.end.line])).toEqual([
			['apply', 1, 6],
			['plan', 7, 9],
		]);
	});

	test('a log with no start has no version, and still shows its failure', async () => {
		const text = fixtureText('postcondition-1.15.5');
		const trace = await openText(text.slice(text.lastIndexOf('Starting graph walk')));
		const run = firstOf(trace.store.runs);
		expect([run.version, verdictOf(trace, run).outcome]).toEqual([undefined, 'failed']);
	});

	test('a run that was killed is not taken to be mixed with the next', async () => {
		const text = fixtureText('stack-1.5.7');
		const killed = text.slice(0, text.indexOf('\n', text.indexOf('Starting apply for')) + 1);
		expect(outcomes(await openText(killed + text))).toEqual(['apply unfinished', 'apply completed']);
	});

	test.each([1, 20, 40, 150, 400, 700, 1000, 1300])(
		'a process that joins another in its file after %i records is noticed',
		async lead => {
			const [first = [], second = []] = ['stack-1.5.7', 'stack-target-1.5.7'].map(name =>
				fixtureText(name).split(/^(?=\d{4}-)/m),
			);
			const trace = await openText(
				first.map((record, index) => record + (second[index - lead] ?? '')).join('') +
					second.slice(first.length - lead).join(''),
			);
			expect(trace.store.runs.map(run => verdictOf(trace, run).outcome)).toEqual(['unknown', 'unknown']);
			expect(verdictOf(trace, firstOf(trace.store.runs.slice(1))).caveats).toContain('mixed');
		},
	);
});

describe('Terragrunt', () => {
	const applies = (trace: Trace) => outcomes(trace).filter(outcome => outcome.includes('apply'));
	const expected = ['accounts apply completed', 'billing apply failed', 'catalog apply completed'];

	test('each unit has its own runs, and a replay counts once', async () => {
		const trace = await openFixture('terragrunt');
		expect(applies(trace).sort()).toEqual(expected);
		expect(trace.store.allRuns.filter(run => run.isSpareCopy).map(run => run.unit)).toEqual(['billing', 'billing']);
	});

	test('the replay is kept where Terragrunt hid the original’s trace lines', async () => {
		const records = fixtureText('terragrunt').split(/^(?=\d\d:\d\d:\d\d\.)/m);
		const isHidden = (record: string) =>
			/^\S+ (?:TRACE|DEBUG) /.test(record) || /^\S+ \w+ +\[\w+\] terraform: (?!TF_LOG)/.test(record);
		const trace = await openText(records.filter(record => !isHidden(record)).join(''));
		const billing = trace.store.runs.filter(run => run.unit === 'billing' && run.command === 'apply');
		expect(billing.map(run => run.walks.at(-1)?.kind)).toEqual(['apply']);
		expect(verdictOf(trace, firstOf(billing)).outcome).toBe('failed');
	});

	test('older versions name a unit by its path, and interleave inside dumps', async () => {
		const linesOf = (unit: string, name: string) =>
			fixtureText(name)
				.trimEnd()
				.split('\n')
				.map(line => `[live/${unit}] ${line}\n`);
		const [long, short] = [linesOf('web', 'stack-1.5.7'), linesOf('db', 'for-each-unknown-1.3.9')];
		const trace = await openText(long.map((line, index) => line + (short[index] ?? '')).join(''));
		expect(trace.store.runs.map(run => `${run.unit} ${verdictOf(trace, run).outcome}`)).toEqual([
			'live/web completed',
			'live/db failed',
		]);
	});
});

describe('crashes', () => {
	const banner = `${'!'.repeat(27)} TERRAFORM CRASH ${'!'.repeat(28)}`;
	const notice = ['', banner, '', 'Terraform crashed!', '', banner, ''];
	const stack = [
		'goroutine 7 [running]:',
		'runtime/debug.Stack()',
		'\truntime/debug/stack.go:24 +0x65',
		'example.com/core.(*Node).Run(0x0)',
		'\tcore/node.go:12 +0x1d',
	];
	const panicked = ['[TRACE] vertex "a.a": starting visit (*terraform.Node)', '[ERROR] vertex "a.a" panicked'];
	const relayed = (prefix: string) => ['panic: boom', '', ...stack].map(line => `[DEBUG] ${prefix}: ${line}`);

	test.each([
		[
			'core, through 1.0',
			oldLog('0.14.11', args('plan'), 'panic: boom', '', stack, notice),
			['panic: boom', undefined, 'core/node.go:12'],
		],
		['core, 1.1', newLog('1.1.9', notice, 'boom', stack), ['boom', undefined, 'core/node.go:12']],
		[
			'core, 1.10, merged',
			newLog('1.10.3', panicked, notice, 'panic: boom', stack),
			['panic: boom', undefined, 'core/node.go:12'],
		],
		['core, 1.10, without the console', newLog('1.10.3', panicked), ['', undefined, undefined]],
		[
			'a provider of 0.6',
			oldLog('0.6.16', relayed('terraform-provider-aws'), notice),
			['panic: boom', 'aws', 'core/node.go:12'],
		],
		[
			'a built-in provider of 0.9',
			oldLog('0.9.11', relayed('plugin: terraform.exe'), notice),
			['panic: boom', 'terraform', 'core/node.go:12'],
		],
		[
			'a provider of 0.14',
			oldLog('0.14.11', relayed('plugin.terraform-provider-aws_v3.0.0_x5')),
			['panic: boom', 'aws', 'core/node.go:12'],
		],
		[
			'a provider of 1.0',
			newLog('1.0.11', relayed('provider.terraform-provider-aws_v3.0.0_x5')),
			['panic: boom', 'aws', 'core/node.go:12'],
		],
	])('%s', async (_, log, expected) => {
		const trace = await openText(log);
		const run = firstOf(trace.store.runs);
		expect(run.crashes.map(({message, plugin, frame}) => [message, plugin?.name, frame?.location])).toEqual([expected]);
		expect(verdictOf(trace, run).outcome).toBe('crashed');
	});
});

test('the requests of a provider built into 0.7 to 0.9 are read', async () => {
	const own = 'aws-provider (internal) 2016/07/26 22:32:03 [DEBUG] [aws-sdk-go] DEBUG:';
	const lines = [
		`${own} Request ec2/DescribeVpcs Details:`,
		'---[ REQUEST POST-SIGN ]-----------------------------',
		'POST / HTTP/1.1',
		'Host: ec2.example.com',
		`${own} Response ec2/DescribeVpcs Details:`,
		'---[ RESPONSE ]--------------------------------------',
		'HTTP/1.1 503 Service Unavailable',
	];
	const trace = await openText(oldLog('0.8.8', ...lines.map(line => `[DEBUG] plugin: terraform: ${line}`)));
	const {requests} = firstOf(trace.store.runs).calls;
	expect(requests.map(call => [call.method, trace.readUrl(call), call.operation, call.status])).toEqual([
		['POST', 'ec2.example.com/', 'DescribeVpcs', 503],
	]);
});

test('a visit in a module’s sub-graph is named as the dump names it', async () => {
	const {store} = await openText(
		oldLog(
			'0.7.0',
			oldStep('ResourceCount', {'aws_instance.web #0': []}),
			'[DEBUG] vertex root.app.inner.aws_instance.web #0: walking',
			'[TRACE] [walkApply] Entering eval tree: aws_instance.web #0',
		),
	);
	expect(store.runs[0]?.walks[0]?.visits.map(({node, endLine}) => [node.name, endLine])).toEqual([
		['aws_instance.web #0', 0],
	]);
});

describe('the last line of a node at work', () => {
	const started = newLog(
		'1.15.5',
		args('apply'),
		'[DEBUG] Starting graph walk: walkApply',
		'[TRACE] vertex "null_resource.slow": starting visit (*terraform.NodeApplyableResourceInstance)',
	);
	const progress = (seconds: number) => `null_resource.slow: Still creating... [00m${seconds}s elapsed]\n`;
	const stop = '2025-03-04T05:06:37.123Z [WARN]  terraform: Stop called, initiating interrupt sequence\n';
	const lastLineOf = async (text: string) => {
		const trace = await openText(text);
		const [finding] = verdictOf(trace, firstOf(trace.store.runs)).findings;
		return finding?.kind === 'stuck' && trace.text.entry(firstOf(finding.running).lastLine).content;
	};

	test('may be console text after the last record', async () => {
		expect(await lastLineOf(started + progress(10))).toContain('00m10s');
	});

	test('comes before the stop', async () => {
		expect(await lastLineOf(started + progress(10) + stop + progress(20))).toContain('00m10s');
	});
});
