import {describe, expect, it} from 'vitest';
import {Guard} from '../../source/present/guard.ts';
import {summaryAnswer} from '../../source/present/verdict/summary.ts';
import {withoutSdkWords} from '../../source/providers/sdk-words.ts';
import type {RunSummary} from '../helpers/cli.ts';
import {openPath} from '../helpers/logs.ts';
import {applyOf, banner, fails, logOf, record, shutdown, starts, vertex} from './synthetic.ts';

async function summaryOf(...parts: (string | string[])[]) {
	const trace = await openPath(logOf(...parts));
	const guard = new Guard(false);
	const answer = (showsAll: boolean) => summaryAnswer(trace, trace.store.runs, guard, showsAll);
	const json: {outcome: string; runs: (RunSummary & {ms: number | null})[]} = JSON.parse(
		guard.json(answer(false).json()),
	);
	return {
		...json,
		run: json.runs.at(-1),
		text: guard.plain(answer(false).rows()),
		all: guard.plain(answer(true).rows()),
	};
}

const failing = (messages: Record<string, string>) => [
	...applyOf(Object.fromEntries(Object.keys(messages).map(name => [name, []]))),
	...Object.entries(messages).flatMap(([name, message]) => [
		starts(name),
		fails(name, message),
		vertex(name, 'visit complete'),
	]),
	shutdown,
];

const old = (level: string, message: string) => `2024/01/01 00:00:00 [${level}] ${message}`;
const oldStart = (version: string) => [
	old('INFO', `Terraform version: ${version}`),
	old('INFO', 'CLI args: []string{"terraform", "apply"}'),
	old('INFO', 'backend/local: apply calling Apply'),
	old('DEBUG', 'Starting graph walk: walkApply'),
	old('DEBUG', 't.db: applying the planned Create change'),
];
const exited = record('DEBUG', 'plugin: plugin exited');

describe('what a finding says is true of each of its nodes', () => {
	it('keeps different statuses apart', async () => {
		const {run} = await summaryOf(
			banner('apply'),
			failing({'t.a[0]': 'got 403', 't.a[1]': 'got 404', 't.a[2]': 'got 403'}),
		);
		expect(run?.findings.map(({nodes, message}) => `${nodes} ${message}`)).toEqual([
			't.a[0],t.a[2] got 403',
			't.a[1] got 404',
		]);
	});

	it('leaves out the words in which instances differ, and gives each its own with --all', async () => {
		const {run, all} = await summaryOf(
			banner('apply'),
			failing({'t.a["eu"]': 'bucket "logs-eu" is taken', 't.a["us"]': 'bucket "logs-us" is taken'}),
		);
		expect(run?.findings).toMatchObject([
			{
				message: 'bucket "…" is taken',
				errors: [{message: 'bucket "logs-eu" is taken'}, {message: 'bucket "logs-us" is taken'}],
			},
		]);
		expect(all).toMatch(/on t\.a\["us"\] · line \d+\n +bucket "logs-us" is taken/);
	});

	it("keeps an error's further lines, up to the console's", async () => {
		const {run} = await summaryOf(
			banner('apply'),
			failing({'t.a': 'request failed:\n\nCode: 403\n* no role\nt.b: Creating...\nstray'}),
		);
		expect(run?.findings[0]?.detail).toBe('Code: 403\n* no role');
	});

	it('drops the middle of a long error, never its end', async () => {
		const message = `It began ${'and went on '.repeat(900)}until the disk was full`;
		const {text, all} = await summaryOf(banner('apply'), failing({'t.a': message}));
		expect(text).toMatch(/It began .* … .*until the disk was full/);
		expect(text.length).toBeLessThan(80 * 23);
		expect(all).toContain(message);
	});
});

describe('older versions', () => {
	it('reads the one line that 0.14 gives a failed change', async () => {
		const errored =
			"t.db: apply errored, but we're indicating that via the Error pointer rather than returning it: no quota";
		const {run} = await summaryOf(oldStart('0.14.11'), old('DEBUG', errored), exited);
		expect(run).toMatchObject({outcome: 'failed', failed: ['t.db'], findings: [{message: 'no quota'}]});
	});

	it('cannot tell how a quiet 0.15 apply ended at debug level', async () => {
		expect((await summaryOf(oldStart('0.15.5'), exited)).outcome).toBe('unknown');
		expect((await summaryOf(oldStart('0.13.7'), exited)).outcome).toBe('completed');
	});

	it('takes an error for fatal once its sequence fails, though it is "non-fatal" or logged only there', async () => {
		const {run} = await summaryOf(
			oldStart('0.13.7'),
			old('WARN', 'eval: *terraform.EvalValidateProvider, non-fatal err: bad schema'),
			old('ERROR', 'eval: *terraform.EvalSequence, err: bad schema'),
			old('ERROR', 'eval: *terraform.EvalSequence, err: lost result'),
		);
		expect(run?.findings.map(({kind, message}) => `${kind} ${message}`)).toEqual([
			'error bad schema',
			'error lost result',
		]);
	});

	const relayed = (text: string) => record('DEBUG', `plugin.terraform-provider-t_v2.0.1: ${text}`);
	const stack = ['', 'goroutine 7 [running]:', 'example.test/t.create(0x1)', '\t/src/t/create.go:12 +0x1'].map(relayed);

	it.each([relayed('PANIC: no luck'), 'panic: no luck'])('gives the plugin its panic: %s', async head => {
		const {run} = await summaryOf(oldStart('0.12.31'), head, stack);
		expect(run?.findings).toMatchObject([
			{kind: 'panic', message: 'panic: no luck', plugin: {name: 't'}, frame: {location: '/src/t/create.go:12'}},
		]);
	});
});

describe('waiting', () => {
	const started = [...banner('plan'), record('INFO', ' backend/local: starting Plan operation')];
	const asks = record('DEBUG', 'command: asking for input: "var.region"');

	it('names the variable', async () => {
		expect((await summaryOf(started, asks)).text).toContain('Waiting: at the prompt for var.region');
	});

	it('is interrupted where only the console says so', async () => {
		expect((await summaryOf(started, asks, '', 'Interrupt received.')).outcome).toBe('interrupted');
	});

	it('says both things of a log that ends at the lock', async () => {
		const {text} = await summaryOf(
			started,
			record('TRACE', 'backend/local: requesting state lock for workspace "default"'),
		);
		expect(text).toMatch(/state lock.*Either it still waits, or it gave up/s);
	});
});

it('says that a run on HCP Terraform was made elsewhere', async () => {
	const {outcome, text} = await summaryOf(banner('apply'), record('INFO', ' cloud: starting Apply operation'));
	expect(outcome).toBe('unknown');
	expect(text).toContain('the work was done elsewhere');
});

it("gives the errors of a log that has only a provider's lines", async () => {
	const {run} = await summaryOf(
		record('DEBUG', 'provider: starting plugin: path=terraform-provider-t_v1.0.0'),
		record(
			'ERROR',
			'provider.terraform-provider-t_v1.0.0: Response contains error diagnostic: diagnostic_summary="No role"',
		),
	);
	expect(run).toMatchObject({outcome: 'failed', findings: [{message: 'No role'}]});
});

describe('several runs', () => {
	const failed = [...banner('apply'), ...failing({'t.a': 'no quota'})];
	const fine = [...banner('apply'), ...applyOf({}), shutdown];

	it('leads with the latest, and groups the attempts before it', async () => {
		const {outcome, text} = await summaryOf(failed, failed, fine, banner('output'));
		expect(outcome).toBe('completed');
		expect(text).toMatch(/^Run 3 of 4/);
		expect(text).toContain('#1, #2 apply ✖ failed: t.a · no quota');
	});

	it('does not let a success speak for a later apply that logged no work', async () => {
		expect((await summaryOf(fine, banner('apply'))).outcome).not.toBe('completed');
		expect((await summaryOf(failed, banner('apply'))).outcome).toBe('failed');
	});

	it('gives no duration across a gap, and leads with the latest error', async () => {
		const error = (name: string, seconds: number) =>
			record('ERROR', `vertex "${name}" error: broke after ${seconds} s`, seconds);
		const {run, text} = await summaryOf(error('t.first', 0), error('t.second', 9 * 3600));
		expect(run).toMatchObject({ms: null, findings: [{nodes: ['t.second']}, {nodes: ['t.first']}]});
		expect(text).toContain('long gaps (9h 0m before line 2)');
	});
});

describe('the exit status that record writes', () => {
	const ended = (fields: string) => record('INFO', ` tftrace: command ended: ${fields}`);

	it.each([
		['status=0', 'completed'],
		['status=2 detailed_exitcode=true', 'completed'],
		['status=1', 'failed'],
		['status=137 signal=SIGKILL', 'crashed'],
		['status=130 signal=SIGINT', 'interrupted'],
	])('%s is %s', async (fields, outcome) => {
		expect((await summaryOf(banner('init'), ended(fields))).outcome).toBe(outcome);
	});
});

describe('instances with short keys', () => {
	it('are one finding where their errors are the same', async () => {
		const message = 'local-exec provisioner failed badly';
		const {run} = await summaryOf(banner('apply'), failing({'t.job["a"]': message, 't.job["b"]': message}));
		expect(run?.findings.map(({nodes}) => nodes)).toEqual([['t.job["a"]', 't.job["b"]']]);
	});

	it('keep their own exit statuses', async () => {
		const {text} = await summaryOf(
			banner('apply'),
			failing({'t.job["a"]': 'running: exit status 1', 't.job["b"]': 'running: exit status 137'}),
		);
		expect(text).toMatch(/exit status 1 .*exit status 137/s);
	});
});

describe('a run that did no work', () => {
	const idle = (...args: string[]) => [
		record('INFO', ' Terraform version: 1.5.7'),
		record('INFO', ` CLI args: []string{${['terraform', ...args].map(arg => `"${arg}"`).join(', ')}}`),
	];

	it('is not unfinished where Terraform only printed its usage', async () => {
		expect((await summaryOf(idle())).run).toMatchObject({command: 'help', outcome: 'unknown'});
	});

	it('takes no row of its own among the attempts', async () => {
		const {text} = await summaryOf(
			idle('fmt'),
			idle('plan'),
			idle('init'),
			idle(),
			banner('apply'),
			failing({'t.a': 'no'}),
		);
		expect(text).toMatch(
			/#2 plan ◐ unfinished: stops before any work.*\n {2}3 runs with no failure logged: fmt, init, help/,
		);
	});

	it('has failed if it then let go of its lock, as Windows words that', async () => {
		const {outcome} = await summaryOf(
			banner('apply'),
			record('INFO', ' backend/local: starting Apply operation'),
			record('TRACE', 'statemgr.Filesystem: locking terraform.tfstate using LockFileEx'),
			record('TRACE', 'statemgr.Filesystem: unlocked by closing terraform.tfstate'),
		);
		expect(outcome).toBe('failed');
	});
});

it('does not count the time at a prompt as a wait for the lock', async () => {
	const {text} = await summaryOf(
		banner('plan', '0.12.21'),
		record('TRACE', 'backend/local: requesting state lock for workspace "default"'),
		record('DEBUG', 'command: asking for input: "var.zone"'),
		record('WARN', 'backend/local: Failed to request user input for variable "zone": interrupted', 300),
	);
	expect(text).toContain('var.zone');
	expect(text).not.toContain('lock');
});

it('does not call an apply at info level cut off where it may have been declined', async () => {
	const {outcome} = await summaryOf(banner('apply'), record('INFO', ' backend/local: apply calling Plan'));
	expect(outcome).toBe('unknown');
});

it('does not call a run cut off where the level filter of 0.11 lost its end', async () => {
	const {outcome, text} = await summaryOf(oldStart('0.11.10').slice(0, 2), [
		old('INFO', 'backend/local: plan calling Plan'),
		old('INFO', 'terraform: building graph: GraphTypePlan'),
		old('DEBUG', 'plugin: starting plugin: path=terraform-provider-t'),
	]);
	expect(outcome).toBe('unknown');
	expect(text).toContain('drops stretches');
});

it("keeps the API's words and drops the SDK's", () => {
	const sdk = 'operation error S3: CreateBucket, https response error StatusCode: 409, RequestID: R1, HostID: h/1=, ';
	expect(withoutSdkWords(`creating (b): ${sdk}api error Taken: in use`)).toBe('creating (b): Taken: in use');
});

it('ties a failed deletion on the console to the open operation whose id it quotes', async () => {
	const {run} = await summaryOf([
		't.a: Destroying... [id=d-1]',
		't.b: Destroying... [id=d-12]',
		'',
		'Error: deleting disk (d-12): it is in use',
	]);
	expect(run?.findings[0]).toMatchObject({nodes: ['t.b'], inferred: true});
});
