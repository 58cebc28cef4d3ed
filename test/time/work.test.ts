import {readFileSync} from 'node:fs';
import {gunzipSync} from 'node:zlib';
import {assert, describe, expect, it} from 'vitest';
import {axisSpans} from '../../source/present/time/gantt.ts';
import {spentRow} from '../../source/present/time/spent.ts';
import {boundWords, timeNotes} from '../../source/present/time/words.ts';
import {statesIn} from '../../source/query/story/states.ts';
import {boundOf} from '../../source/query/time/bound.ts';
import {runLength} from '../../source/query/time/clock.ts';
import {type Bar, longestWalk, timelineOf} from '../../source/query/time/timeline.ts';
import type {Trace} from '../../source/store/trace.ts';
import {textOf} from '../../source/terminal/cells.ts';
import type {WalkKind} from '../../source/terraform/graph-kinds.ts';
import {applyOf, banner, logOf, record, shutdown} from '../answers/synthetic.ts';
import {text} from '../helpers/cli.ts';
import {fixtureText, openFixture, openPath, openText} from '../helpers/logs.ts';

function timelineIn(trace: Trace, kind?: WalkKind) {
	const run = trace.store.runs.at(-1);
	assert(run);
	const walk = kind ? run.walks.find(each => each.kind === kind) : longestWalk(run);
	assert(walk);
	return timelineOf(trace, walk);
}

const workIn = (trace: Trace) => timelineIn(trace).bars.map(bar => `${bar.node.name} ${bar.precision} ${bar.work}`);

const starts = (name: string, seconds: number, type = 'NodeApplyableResourceInstance') =>
	record('TRACE', `vertex ${JSON.stringify(name)}: starting visit (*terraform.${type})`, seconds);
const ends = (name: string, seconds: number) =>
	record('TRACE', `vertex ${JSON.stringify(name)}: visit complete`, seconds);

const rpcFields = (id: number) => `tf_req_id=${id} tf_rpc=ApplyResourceChange tf_resource_type=aws_vpc`;

function attempt(rpcId: number, seconds: number, status: number): string[] {
	const fields = `rpc.method=EC2/CreateVpc ${rpcFields(rpcId)}`;
	return [
		'HTTP Request Sent: http.method=POST http.url=https://ec2.test/',
		`HTTP Response Received: http.status_code=${status}`,
	].map(message => record('DEBUG', `provider.terraform-provider-aws_v6.0.0: ${message} ${fields}`, seconds));
}

describe('the start of work, with one slot', () => {
	it.each([
		['plan', 'data.external.slow', 1000],
		['plan', 'random_id.imported', 0],
		['plan', 'ephemeral.random_password.instant', 0],
		['apply', 'action.local_command.slow', 1000],
	] as const)('is found in the %s for %s', async (kind, block, work) => {
		const timeline = timelineIn(await openFixture('time/slots'), kind);
		// An action's instance is also visited once to evaluate its block.
		const isWorker = ({node: {address}}: Bar) => address.kind !== 'action' || address.role !== 'plain';
		const bars = timeline.bars.filter(bar => bar.node.name.startsWith(`${block}[`) && isWorker(bar));
		expect(bars).toHaveLength(3);
		for (const bar of bars) expect(Math.abs(bar.work - work), bar.node.name).toBeLessThan(300);
		expect(Math.max(...bars.map(bar => bar.queued))).toBeGreaterThan(1900);
	});

	it('is found for a deposed object', async () => {
		const deposed = 't.a (destroy deposed 0a1b2c3d)';
		const log = logOf(banner('apply'), applyOf({[deposed]: []}), [
			starts(deposed, 0, 'NodeDestroyDeposedResourceInstanceObject'),
			record('TRACE', 'readResourceInstanceStateDeposed: reading state for t.a deposed object 0a1b2c3d', 4),
			ends(deposed, 5),
		]);
		expect(timelineIn(await openPath(log)).bars).toMatchObject([{queued: 4000, work: 1000}]);
	});

	it('is said to be unknown where the provider logs no calls either', async () => {
		const coreOnly = fixtureText('time/slots').replace(/^.*\] +provider\.terraform-provider-.*\n/gm, '');
		const timeline = timelineIn(await openText(coreOnly), 'apply');
		const actions = timeline.bars.filter(({node}) => node.name.endsWith('(instance)'));
		expect(actions.map(bar => bar.precision)).toEqual(['unsplit', 'unsplit', 'unsplit']);
		expect(timeNotes(timeline.run, timeline).join()).toContain('cannot split queueing from work');
		expect(timeline.unlimited).toBeLessThan(1000);
	});

	it("is told in a node's story", async () => {
		const trace = await openFixture('time/slots');
		const {walk, criticalPath} = timelineIn(trace, 'apply');
		const action = criticalPath.find(({node}) => node.name.endsWith('(instance)'));
		assert(action);
		expect(textOf(spentRow(trace, walk, [action.node])?.spans ?? [])).toMatch(
			/^Time: waited \d+ms · queued 2\.0s · worked 1\.0s · critical · line \d+$/,
		);
	});
});

it('notes a clock that steps back, and still times the work', async () => {
	const hour = 3600;
	const trace = await openPath(
		logOf(banner('apply'), applyOf({'t.a': [], 't.b': ['t.a'], 't.c': ['t.b']}), [
			...[starts('t.a', 0), ends('t.a', 7)],
			...[starts('t.b', 7), ends('t.b', 9 - hour)],
			...[starts('t.c', 9 - hour), ends('t.c', 14 - hour)],
		]),
	);
	const timeline = timelineIn(trace);
	expect(workIn(trace)).toEqual(['t.a logged 7000', 't.b at least 0', 't.c logged 5000']);
	expect(runLength(timeline.run)).toBe(12_000);
	expect(timeNotes(timeline.run, timeline).join()).toContain('clock stepped back by about 59m 58s');
});

describe('a log without visits', () => {
	const applies = (name: string, seconds: number) => [
		record('INFO', ` Starting apply for ${name}`, seconds),
		record('DEBUG', `${name}: applying the planned Create change`, seconds),
	];
	const debugLog = logOf(banner('apply'), [
		record('DEBUG', 'Building and walking apply graph for NormalMode plan'),
		...['t.shown', 't.fails', 't.first', 't.silent'].map(name =>
			record('DEBUG', `ReferenceTransformer: "${name}" references: []`),
		),
		record('DEBUG', 'ReferenceTransformer: "t.second" references: [t.first]'),
		record('DEBUG', 'Starting graph walk: walkApply'),
		...['t.shown', 't.fails', 't.first', 't.silent'].flatMap(name => applies(name, 1)),
		't.shown: Creation complete after 3s [id=1]',
		record('ERROR', 'vertex "t.fails" error: refused', 6),
		...applies('t.second', 9),
	]);

	it('gets ends from the console, from errors and from what began next', async () => {
		expect(workIn(await openPath(debugLog))).toEqual([
			't.shown inferred 3000',
			't.fails inferred 5000',
			't.first at most 8000',
			't.silent unknown 0',
			't.second unknown 0',
		]);
	});

	it('gives nodes their states from the same', async () => {
		const trace = await openPath(debugLog);
		const {walk, bars} = timelineIn(trace);
		const states = bars.map(({node}) => statesIn(trace, walk).of(node)?.state);
		expect(states).toEqual(['done', 'failed', 'done', 'started', 'started']);
	});

	it('gets ends from provider calls', async () => {
		const log = logOf(banner('apply'), record('DEBUG', 'Starting graph walk: walkApply'), [
			...[...applies('aws_vpc.a', 1), ...attempt(1, 2, 200)],
			...[...applies('aws_vpc.b', 3), ...attempt(2, 4, 200)],
			...[...attempt(2, 5, 200), ...attempt(1, 9, 200)],
		]);
		expect(workIn(await openPath(log))).toEqual(['aws_vpc.a at least 8000', 'aws_vpc.b at least 2000']);
	});

	it('takes durations from console output alone', async () => {
		const path = new URL('../fixtures/time/console/slots.txt.gz', import.meta.url);
		const trace = await openText(gunzipSync(readFileSync(path)));
		const {walk, bars, source} = timelineIn(trace);
		const reads = bars.filter(({node}) => node.address.kind === 'data source');
		expect([source, ...reads.map(bar => bar.work)]).toEqual(['console', 1000, 1000, 1000]);
		expect(reads.map(bar => bar.start)).toEqual([0, 1000, 2000]);
		expect(reads.map(({node}) => statesIn(trace, walk).of(node)?.state)).toEqual(['done', 'done', 'done']);
	});
});

it("blames one resource's retries, where they set the length", async () => {
	const trace = await openPath(
		logOf(banner('apply'), applyOf({'aws_vpc.a': []}), [
			starts('aws_vpc.a', 0),
			...[...attempt(1, 1, 503), ...attempt(1, 20, 503), ...attempt(1, 41, 200)],
			ends('aws_vpc.a', 42),
			shutdown,
		]),
	);
	const timeline = timelineIn(trace);
	expect(boundWords(boundOf(trace, timeline.run), timeline.run, timeline)).toBe(
		"Bounded by retries: aws_vpc.a retried for 40.0s of the apply walk's 42.0s.",
	);
});

describe('resources of one type that are at work together', () => {
	/** Each sends its requests for ten seconds, from the time that `firstSent` gives it. */
	async function boundWith(firstSent: (index: number) => number, startOf = (_index: number) => 0): Promise<string> {
		const names = Array.from({length: 6}, (_, index) => `aws_vpc.a[${index}]`);
		const rpc = (message: string, id: number, seconds: number) =>
			record('TRACE', `provider.terraform-provider-aws_v6.0.0: ${message}: ${rpcFields(id)}`, seconds);
		const lines = names.flatMap((name, index) => {
			const [start, first, end] = [startOf(index), firstSent(index), firstSent(index) + 10];
			const requests = [...attempt(index, first, 200), ...attempt(index, end, 200)];
			const served = [rpc('Served request', index, end), ends(name, end)];
			return [starts(name, start), rpc('Received request', index, start), ...requests, ...served];
		});
		const inOrder = lines.sort((a, b) => Date.parse(a.split(' ')[0] ?? '') - Date.parse(b.split(' ')[0] ?? ''));
		const graph = Object.fromEntries(names.map(name => [name, []]));
		const trace = await openPath(logOf(banner('apply'), applyOf(graph), inOrder, shutdown));
		const timeline = timelineIn(trace);
		return boundWords(boundOf(trace, timeline.run), timeline.run, timeline);
	}
	const inTurn = (index: number) => index * 10;

	it('are said to take turns where the provider sends for one at a time', async () => {
		expect(await boundWith(inTurn)).toContain('The provider took 6 aws_vpc one at a time, 1m 0s in all');
	});

	it('are not, where their requests overlap, or come after a silence, or each began only as one ended', async () => {
		const others = [boundWith(index => index), boundWith(index => 100 + inTurn(index)), boundWith(inTurn, inTurn)];
		for (const words of await Promise.all(others)) expect(words).toMatch(/^Bounded by (?!.*one at a time)/);
	});
});

it('prints the longest worker, whole, however long the others queued', () => {
	const long = 'module.a_rather_long_module_name["and-a-long-key"].module.inner.t.the_longest_worker';
	const names = Array.from({length: 40}, (_, index) => `t.n${index}`);
	const works = (name: string, seconds: number) => record('INFO', ` Starting apply for ${name}`, seconds);
	const log = logOf(banner('apply'), applyOf(Object.fromEntries([long, ...names].map(name => [name, []]))), [
		...[long, ...names].map(name => starts(name, 0)),
		...[works(long, 0), ends(long, 5)],
		...names.flatMap((name, index) => [works(name, 10 + index), ends(name, 11 + index)]),
	]);
	expect(text('timeline', log)).toMatch(/ 5\.0s ▓+ +module\.a_rather.*\.inner\.t\.the_longest_worker\n/);
});

it.each([
	[0, 307_000, '┌0───────┬1m─────┬2m──────┬3m─────┬4m───────'],
	[1234, 3734, '─────┬1.5s───┬2s──────┬2.5s────┬3s──────────'],
	[0, 0, '┌0──────────────────────────────────────────'],
])('draws the axis from %d to %d ms with round numbers', (from, to, axis) => {
	expect(textOf(axisSpans({from, to, width: 44}, {hasMilliseconds: true}))).toBe(axis);
});
