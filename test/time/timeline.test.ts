import {readFileSync} from 'node:fs';
import {assert, describe, expect, it} from 'vitest';
import {applyOf, banner, logOf, record, shutdown} from '../answers/synthetic.ts';
import {json, text} from '../helpers/cli.ts';
import {fixturePath} from '../helpers/logs.ts';

const limited = fixturePath('queue-limited');
const unlimited = fixturePath('queue-unlimited');
const toleranceMs = 100;

function provisionerClocks(name: string) {
	const rows = readFileSync(new URL(`../fixtures/${name}.times.txt`, import.meta.url), 'utf8')
		.trim()
		.split('\n');
	const clocks = rows
		.map(row => row.split(' '))
		.map(([key = '', start, end]) => ({key, start: Number(start) * 1000, end: Number(end) * 1000}));
	const first = Math.min(...clocks.map(({start}) => start));
	return clocks.map(({key, start, end}) => ({
		address: `terraform_data.${key}`,
		start: start - first,
		work: end - start,
	}));
}

describe('timeline', () => {
	it.each(['queue-limited', 'queue-unlimited'])("of %s agrees with the provisioners' own clocks", name => {
		const {nodes} = json('timeline', fixturePath(name));
		for (const {address, start, work} of provisionerClocks(name)) {
			const visit = nodes.find(node => node.name === address && !node.parent);
			assert(visit, address);
			expect(Math.abs(visit.startMs + visit.queuedMs - start), address).toBeLessThan(toleranceMs);
			expect(Math.abs(visit.workMs - work), address).toBeLessThan(toleranceMs);
		}
	});

	it('finds the chain that set the length', () => {
		const {criticalPath, boundBy, estimatedUnlimitedMs} = json('timeline', unlimited);
		expect(criticalPath.filter(name => /^terraform_data\.\w+$/.test(name))).toEqual(
			['network', 'database', 'service', 'smoke_test'].map(name => `terraform_data.${name}`),
		);
		expect({boundBy, estimatedUnlimitedMs}).toEqual({boundBy: 'chain', estimatedUnlimitedMs: null});
	});

	it('estimates the walk with no limit within 15%', () => {
		const {boundBy, estimatedUnlimitedMs} = json('timeline', limited);
		expect(boundBy).toBe('parallelism');
		expect(Math.abs(Number(estimatedUnlimitedMs) / json('timeline', unlimited).walk.ms - 1)).toBeLessThan(0.15);
		expect(text('timeline', limited)).toMatch(/would still take at least \S+ \(an estimate/);
	});

	it('leaves an unfinished visit open', () => {
		const open = json('timeline', fixturePath('http-calls')).nodes.filter(node => node.open);
		expect(open.map(({name}) => name)).toEqual(['aws_cloudwatch_log_stream.unanswered']);
	});

	it('does not take the reading of schemas for the loading of modules', () => {
		const {phases} = json('timeline', fixturePath('http-calls'));
		expect(phases.find(({name}) => name === 'module loading walk')?.ms).toBeLessThan(10);
		expect(phases.find(({name}) => name === 'provider schemas')?.ms).toBeGreaterThan(500);
	});

	it.each(['stack-0.11.14', 'stack-0.12.31', 'missing-file-0.13.7'])(
		'of %s is no finer than its whole-second clock',
		name => {
			expect(text('timeline', fixturePath(name))).not.toMatch(/\dms|\d\.\ds|-\d+s|Bounded by -parallelism/);
			for (const {startMs, queuedMs, workMs} of json('timeline', fixturePath(name)).nodes)
				for (const time of [startMs, queuedMs, workMs]) expect(time >= 0 && time % 1000 === 0).toBe(true);
		},
	);

	it('writes trace events that never overlap on a thread', () => {
		type Event = {name: string; ph: string; tid: number; ts: number; dur: number};
		const events = (JSON.parse(text('timeline', limited, '--format', 'trace')).traceEvents as Event[]).filter(
			({ph}) => ph === 'X',
		);
		const ends = new Map<number, number>();
		for (const {tid, ts, dur} of events) {
			expect(ts).toBeGreaterThanOrEqual(ends.get(tid) ?? 0);
			ends.set(tid, ts + dur);
		}
		const longest = Math.max(...events.filter(({name}) => name === 'terraform_data.database').map(({dur}) => dur));
		expect(Math.round(longest / 1e6)).toBe(3);
	});

	it('lists in a diff what got slower', () => {
		const taking = (seconds: number) =>
			logOf(banner('apply'), applyOf({'t.a': []}), [
				record('TRACE', 'vertex "t.a": starting visit (*terraform.NodeApplyableResourceInstance)'),
				record('TRACE', 'vertex "t.a": visit complete', seconds),
				shutdown,
			]);
		expect(json('diff', taking(1), taking(9)).slower).toEqual([{address: 't.a', beforeMs: 1000, afterMs: 9000}]);
	});
});
