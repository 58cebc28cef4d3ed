import type {Progress} from '../../store/facts/console.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Action} from '../../store/facts/plans.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Graph} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {twinName} from '../../terraform/address.ts';
import {consoleWalkOf, runOf, walkedGraph} from '../story/walked.ts';

/** `successor`: a change that waits for it began, so it had ended well by then. */
export type End = Moment & {by: 'console' | 'error' | 'successor'};

/** Work on an instance that shows without a visit: below trace level, or on the console alone. */
export type Begun = {
	node: Node;
	start: Moment;
	end: End | undefined;
	/** Where core remarked on what the provider returned. Provisioners may follow. */
	result?: Moment;
	/** The console's last word on work that has no end. */
	latest?: Moment;
};

/** In the order that they began. Empty for a walk that logs its visits. */
export const begunIn = untilChanged((trace, walk: Walk): Begun[] => {
	if (walk.visits.length > 0) return [];
	const run = runOf(trace, walk);
	if (walk === consoleWalkOf(run)) return reportedWork(trace, run);
	const changes = changesIn(trace, run, walk);
	addSuccessors(changes, walkedGraph(trace, walk));
	return changes;
});

/** A replacement is two operations on one address, and the graph has a twin for the deletion. */
function nodeFor({store}: Trace, node: Node, isDeletion: boolean): Node {
	return (isDeletion && store.nodes.find(twinName(node.name, 'destroy'))) || node;
}

function changesIn(trace: Trace, run: Run, walk: Walk): Begun[] {
	const nextLine = run.walks.find(other => other.line > walk.line)?.line ?? Number.POSITIVE_INFINITY;
	const applied = run.plan.begun.filter(({line}) => line >= walk.line && line < nextLine);
	// At INFO level, "Starting apply" is all there is.
	const starts: (Moment & {node: Node; action?: Action})[] =
		applied.length > 0 ? applied : Array.from(walk.applies, ([node, {line, time}]) => ({node, line, time}));
	const reports = groupBy(run.console.progress, ({node}) => node);
	const results = groupBy(run.plan.surprises, ({node}) => node);
	return [...groupBy(starts, ({node}) => node)]
		.flatMap(([node, own]) =>
			own.map(({line, time, action}, index): Begun => {
				const next = own[index + 1];
				const isOwn = (at: {line: number}) => at.line > line && at.line < (next?.line ?? nextLine);
				const report = reports.get(node)?.find(({latest}) => isOwn(latest));
				const latest = report && {line: report.latest.line, time: time + (report.elapsedMs ?? 0)};
				const failure = walk.applies.get(node)?.failure;
				const end =
					endBy('error', failure && isOwn(failure) && failure) ??
					(report && latest && reportedEnd(report, latest)) ??
					endBy('successor', next);
				const result = results.get(node)?.find(isOwn);
				return {node: nodeFor(trace, node, action === 'delete'), start: {line, time}, end, result, latest};
			}),
		)
		.sort((a, b) => a.start.line - b.start.line);
}

const endBy = (by: End['by'], at: Moment | false | undefined) => (at ? {line: at.line, time: at.time, by} : undefined);

function reportedEnd({state}: Progress, at: Moment): End | undefined {
	return state === 'errored' ? endBy('error', at) : endBy('console', state === 'done' && at);
}

/** Whatever a change depends on had ended when it began. The first to reach a node gives the closest bound. */
function addSuccessors(changes: Begun[], graph: Graph | undefined): void {
	if (!graph) return;
	const byNode = new Map(changes.map(change => [change.node, change]));
	const reached = new Set<Node>();
	for (const {node, start} of changes) {
		const pending = [...graph.dependencies(node)];
		for (let next = pending.pop(); next; next = pending.pop()) {
			if (reached.has(next)) continue;
			reached.add(next);
			const earlier = byNode.get(next);
			if (earlier && earlier.start.line < start.line) earlier.end ??= endBy('successor', start);
			for (const dependency of graph.dependencies(next)) pending.push(dependency);
		}
	}
}

/** Plain console text has no clock. There, work is taken to start at the latest time that earlier lines prove. */
function reportedWork(trace: Trace, run: Run): Begun[] {
	const reports = run.console.progress.filter(({state}) => state !== 'unreported');
	const lines = reports
		.flatMap(report => [
			{report, at: report.start ?? report.latest, isStart: true},
			{report, at: report.latest, isStart: false},
		])
		.sort((a, b) => a.at.line - b.at.line);
	const work = new Map<Progress, Begun>();
	let now = run.start.time;
	for (const {report, at, isStart} of lines) {
		const elapsed = report.elapsedMs ?? 0;
		const own = work.get(report);
		if (isStart) {
			const node = nodeFor(trace, report.node, report.operation === 'delete');
			const time = (at.time ?? now) - (report.start ? 0 : elapsed);
			work.set(report, {node, start: {line: at.line, time: Math.max(run.start.time, time)}, end: undefined});
		} else if (own) {
			own.latest = {line: at.line, time: at.time ?? own.start.time + elapsed};
			own.end = reportedEnd(report, own.latest);
			now = Math.max(now, own.latest.time);
		}
	}
	return [...work.values()];
}
