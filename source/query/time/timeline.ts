import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {groupBy} from '../../store/groups.ts';
import {memo, untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {isApplying} from '../../terraform/graph-kinds.ts';
import {consoleWalkOf, runOf, walkedGraph} from '../story/walked.ts';
import {type Bar, inferredBars, visitBars} from './bars.ts';
import {clockStepsOf, endTimeOf, noticeableQueue, type Resolution, steadyTime, timeLostBefore} from './clock.ts';
import {addSlack, criticalPathOf, lengthUnlimited} from './critical-path.ts';

export type {Bar};

export type Timeline = Resolution & {
	walk: Walk;
	run: Run;
	/** What its bars are made from: logged visits, the changes that a debug log shows to begin, or the console. */
	source: 'visits' | 'changes' | 'console';
	length: number;
	bars: Bar[];
	/** In the order it ran. Empty without the walk's graph. */
	criticalPath: Bar[];
	/** How many resources waited noticeably for a slot. */
	queuedCount: number;
	/** The least that the walk could take with no parallelism limit, where anything queued. */
	unlimited: number | undefined;
};

/** As far as its visits show. */
export const walkLength = memo(
	(run: Run, walk: Walk): number => {
		const [start, runEnd, steps] = [steadyTime(run, walk), endTimeOf(run), clockStepsOf(run)];
		let end = start;
		for (const {endLine, endTime} of walk.visits)
			end = Math.max(end, endLine === 0 ? runEnd : endTime + timeLostBefore(steps, endLine));
		return end - start;
	},
	(run, walk) => [walk, run.end.line],
);

/** The walk that is most worth timing. Below trace level, only one that applies changes can be timed. */
export function longestWalk(run: Run): Walk | undefined {
	const lengths = run.walks.flatMap(walk => (walk.visits.length > 0 ? {walk, length: walkLength(run, walk)} : []));
	const [longest] = lengths.reverse().sort((a, b) => b.length - a.length);
	const hasChanges = (walk: Walk) => walk.applies.size > 0 || (isApplying(walk.kind) && run.plan.begun.length > 0);
	return longest?.walk ?? consoleWalkOf(run) ?? run.walks.findLast(hasChanges);
}

export const timelineOf = untilChanged((trace, walk: Walk): Timeline => {
	const run = runOf(trace, walk);
	return walk.visits.length > 0 ? loggedTimeline(trace, run, walk) : inferredTimeline(trace, run, walk);
});

/** Half of a timeline's work, for one who must do it in parts. The timeline then completes these bars. */
export const visitBarsOf = untilChanged((trace, walk: Walk) => {
	const run = runOf(trace, walk);
	return visitBars(trace, run, walk, walkLength(run, walk));
});

function loggedTimeline(trace: Trace, run: Run, walk: Walk): Timeline {
	const length = walkLength(run, walk);
	const bars = visitBarsOf(trace, walk);
	const tops = new Map(bars.filter(bar => !bar.parent).map(bar => [bar.node, bar]));
	const graph = walk.logsEnds ? walkedGraph(trace, walk) : undefined;
	const queuedCount = bars.filter(bar => bar.visit.isInstance && bar.queued >= noticeableQueue(run)).length;
	if (queuedCount > 0) countIdleTimeAsQueued(bars, noticeableQueue(run));
	if (graph) addSlack(tops, graph, length);
	const criticalPath = graph ? criticalPathOf(tops, graph) : [];
	for (const bar of criticalPath) Object.assign(bar, {isCritical: true, slack: 0});
	const unlimited = graph && queuedCount > 0 ? lengthUnlimited(tops, graph) : undefined;
	const {hasMilliseconds} = run;
	return {walk, run, source: 'visits', hasMilliseconds, length, bars, criticalPath, queuedCount, unlimited};
}

function inferredTimeline(trace: Trace, run: Run, walk: Walk): Timeline {
	const bars = inferredBars(trace, run, walk);
	const source = walk === consoleWalkOf(run) ? 'console' : 'changes';
	const isStamped = source === 'changes' || run.console.progress.some(({latest}) => latest.time !== undefined);
	return {
		walk,
		run,
		source,
		hasMilliseconds: run.hasMilliseconds && isStamped,
		length: bars.reduce((length, {end}) => Math.max(length, end), 0),
		bars,
		criticalPath: [],
		queuedCount: 0,
		unlimited: undefined,
	};
}

/** Variables, locals and outputs take a slot too, in silence. They compute in no time, so a long visit was a wait. */
function countIdleTimeAsQueued(bars: readonly Bar[], least: number): void {
	for (const bar of bars) {
		if (!doesRealWork(bar) && bar.work >= least && !bar.children.some(child => child.visit.isInstance))
			Object.assign(bar, {queued: bar.work, work: 0});
	}
}

function doesRealWork({visit, node: {address}, parent}: Bar): boolean {
	if (visit.isInstance || visit.work) return true;
	if (address.kind === 'provider' || address.kind === 'provisioner') return true;
	return address.isResource && !parent && address.role === 'plain';
}

const barsByNode = untilChanged((trace, walk: Walk) => groupBy(timelineOf(trace, walk).bars, bar => bar.node));

/** The bar that holds a node's own work in a walk. Old versions visit a resource and its instance under one name. */
export function barFor(trace: Trace, walk: Walk, node: Node): Bar | undefined {
	const bars = barsByNode(trace, walk).get(node);
	return bars?.findLast(bar => bar.visit.isInstance) ?? bars?.at(-1);
}

/** A node's milliseconds of work in a walk, where the log tells them. */
export function workOf(trace: Trace, walk: Walk, node: Node): number | undefined {
	const bar = barFor(trace, walk, node);
	return bar?.precision === 'unknown' ? undefined : bar?.work;
}

/** The bars that worked longest, longest first. */
export function longestWork(bars: readonly Bar[], most: number): Bar[] {
	const workers = bars.filter(({work}) => work > 0);
	return workers.sort((a, b) => b.work - a.work).slice(0, most);
}

/** A link of the critical path matters if it took this share of the walk. */
const leastShare = 1 / 50;

/**
 * Some of the bars, in the order that their work began: the longest workers, the critical path's main links and what
 * is still at work. The longest workers always get half of the places, and whatever the others leave.
 */
export function whatMattered({length}: Timeline, bars: readonly Bar[], most: number): Bar[] {
	const longest = longestWork(bars, most);
	const spent = ({work, queued}: Bar) => work + queued;
	const links = bars.filter(bar => bar.isCritical && spent(bar) > length * leastShare);
	const ranked = new Set([
		...longest.slice(0, Math.ceil(most / 2)),
		...links.sort((a, b) => spent(b) - spent(a)),
		...bars.filter(bar => bar.isOpen && bar.work > 0),
		...longest,
		...bars.slice(0, most),
	]);
	return [...ranked].slice(0, most).sort((a, b) => a.start + a.queued - b.start - b.queued);
}
