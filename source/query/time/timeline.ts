import type {Run} from '../../store/facts/run.ts';
import type {Visit, Walk} from '../../store/facts/walks.ts';
import type {Graph} from '../../store/graph.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {logsSlots, parentsIn, runOf, walkedGraph} from '../story/walked.ts';

/** One visit. Times are milliseconds from the start of the walk; before `start` it waited for its dependencies. */
export type Bar = {
	node: Node;
	visit: Visit;
	start: number;
	queued: number;
	/** Its own time, without its children's. */
	work: number;
	/** With its children. */
	end: number;
	isOpen: boolean;
	parent: Bar | undefined;
	children: Bar[];
	/** How much later it could have ended without lengthening the walk. */
	slack: number | undefined;
	isCritical: boolean;
};

export type Timeline = {
	walk: Walk;
	run: Run;
	length: number;
	bars: Bar[];
	/** In the order it ran. Empty without the walk's graph. */
	criticalPath: Bar[];
	/** How many resources waited noticeably for a slot. */
	queuedCount: number;
	/** The walk's estimated length with no parallelism limit, where anything queued. */
	unlimited: number | undefined;
};

/** A whole-second clock can tick between two lines that are a moment apart, so there only two seconds mean anything. */
export const noticeableTime = ({hasMilliseconds}: Run, milliseconds: number) => (hasMilliseconds ? milliseconds : 2000);

/** Shorter waits are the scheduler's, not the limit's. */
export const noticeableQueue = (run: Run) => noticeableTime(run, 100);

export function walkLength(run: Run, walk: Walk): number {
	const isCutOff = walk.visits.some(visit => visit.endLine === 0);
	return Math.max(
		0,
		walk.visits.reduce((end, visit) => Math.max(end, visit.endTime), isCutOff ? run.end.time : walk.time) - walk.time,
	);
}

export function longestWalk(run: Run): Walk | undefined {
	const walks = run.walks.filter(walk => walk.visits.length > 0).reverse();
	return walks.toSorted((a, b) => walkLength(run, b) - walkLength(run, a))[0];
}

export const timelineOf = untilChanged((trace, walk: Walk): Timeline => {
	const run = runOf(trace, walk);
	const length = walkLength(run, walk);
	const bars = barsOf(trace, walk, length);
	const tops = new Map(bars.filter(bar => !bar.parent).map(bar => [bar.node, bar]));
	const graph = walk.logsEnds ? walkedGraph(trace, walk) : undefined;
	const queuedCount = bars.filter(bar => bar.visit.isInstance && bar.queued >= noticeableQueue(run)).length;
	if (queuedCount > 0) countIdleTimeAsQueued(bars, noticeableQueue(run));
	if (graph) addSlack(tops, graph, length);
	const criticalPath = graph ? criticalPathOf(tops, graph) : [];
	for (const bar of criticalPath) Object.assign(bar, {isCritical: true, slack: 0});
	return {
		walk,
		run,
		length,
		bars,
		criticalPath,
		queuedCount,
		unlimited: graph && queuedCount > 0 ? lengthUnlimited(tops, graph) : undefined,
	};
});

function barsOf(trace: Trace, walk: Walk, length: number): Bar[] {
	const parents = parentsIn(trace, walk);
	const since = (time: number) => Math.min(length, Math.max(0, time - walk.time));
	const showsQueues = logsSlots(walk);
	const bars = new Map<Visit, Bar>();
	for (const visit of walk.visits) {
		const isOpen = visit.endLine === 0;
		const start = since(visit.time);
		const end = isOpen ? length : Math.max(start, since(visit.endTime));
		const workStart = visit.work
			? Math.min(end, Math.max(start, since(visit.work.time)))
			: isOpen && visit.isInstance && showsQueues
				? end
				: start;
		const parent = bars.get(parents.get(visit)!);
		const bar = {
			node: visit.node,
			visit,
			start,
			queued: workStart - start,
			work: end - workStart,
			end,
			isOpen,
			parent,
			children: [],
			slack: undefined,
			isCritical: false,
		};
		bars.set(visit, bar);
		if (!parent) continue;
		if (parent.children.push(bar) === 1)
			parent.work = Math.max(0, Math.min(parent.end, start) - parent.start - parent.queued);
		parent.end = Math.max(parent.end, end);
		parent.isOpen ||= isOpen;
	}
	return [...bars.values()];
}

/** Variables, locals and outputs take a slot too and log nothing when they get it. They compute in no time, so a long visit was a wait. */
function countIdleTimeAsQueued(bars: readonly Bar[], least: number): void {
	for (const bar of bars) {
		const {kind, isResource, role} = bar.node.address;
		const doesRealWork =
			bar.visit.isInstance ||
			bar.visit.work ||
			kind === 'provider' ||
			kind === 'provisioner' ||
			(isResource && !bar.parent && role === 'plain');
		if (!doesRealWork && bar.work >= least && !bar.children.some(child => child.visit.isInstance))
			Object.assign(bar, {queued: bar.work, work: 0});
	}
}

/** Lines order what whole-second clocks cannot. */
function lastLineOf(bar: Bar): number {
	return bar.isOpen
		? Number.MAX_SAFE_INTEGER - bar.visit.line
		: bar.children.reduce((line, child) => Math.max(line, child.visit.endLine), bar.visit.endLine);
}

function lastToEnd(bars: readonly Bar[]): Bar | undefined {
	return bars.reduce<Bar | undefined>(
		(last, bar) => (!last || lastLineOf(bar) > lastLineOf(last) ? bar : last),
		undefined,
	);
}

function criticalPathOf(tops: Map<Node, Bar>, graph: Graph): Bar[] {
	const path = new Set<Bar>();
	for (
		let bar = lastToEnd([...tops.values()]);
		bar && !path.has(bar);
		bar = lastToEnd(graph.dependencies(bar.node).flatMap(node => tops.get(node) ?? []))
	) {
		path.add(bar);
	}
	return [...path].reverse().flatMap(bar => {
		const instance = lastToEnd(bar.children.filter(child => child.visit.isInstance));
		return instance ? (instance.node === bar.node ? [instance] : [bar, instance]) : [bar];
	});
}

/** A visit starts after its dependencies end, so the order of the log is an order of the graph. */
function addSlack(tops: Map<Node, Bar>, graph: Graph, length: number): void {
	const deadlines = new Map<Node, number>();
	for (const bar of [...tops.values()].reverse()) {
		const deadline = deadlines.get(bar.node) ?? length;
		for (const own of [bar, ...bar.children]) own.slack = Math.max(0, deadline - own.end);
		for (const node of graph.dependencies(bar.node))
			deadlines.set(node, Math.min(deadlines.get(node) ?? length, deadline - (bar.end - bar.start)));
	}
}

function lengthUnlimited(tops: Map<Node, Bar>, graph: Graph): number {
	const ends = new Map<Node, number>();
	let length = 0;
	for (const bar of tops.values()) {
		const start = graph.dependencies(bar.node).reduce((latest, node) => Math.max(latest, ends.get(node) ?? 0), 0);
		const end = start + bar.work + bar.children.reduce((longest, child) => Math.max(longest, child.work), 0);
		ends.set(bar.node, end);
		length = Math.max(length, end);
	}
	return length;
}
