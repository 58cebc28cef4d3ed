import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {Visit, type Walk} from '../../store/facts/walks.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {callsOf} from '../calls/callers.ts';
import {type Call, isHttp} from '../calls/calls.ts';
import {parentsIn} from '../story/walked.ts';
import {type Begun, begunIn} from './begun.ts';
import {clockStepsOf, endTimeOf, steadyTime, timeLostBefore} from './clock.ts';
import {workStartOf} from './slots.ts';

/** How well a bar's `work` is known. `unsplit`: it includes any wait for a slot. */
export type Precision = 'logged' | 'inferred' | 'unsplit' | 'at least' | 'at most' | 'unknown';

/** One visit. Times are milliseconds from the start of the walk; before `start` it waited for its dependencies. */
export type Bar = {
	node: Node;
	/** A stand-in, where the log records no visits. */
	visit: Visit;
	start: number;
	queued: number;
	/** Its own time, without its children's. */
	work: number;
	precision: Precision;
	/** With its children. */
	end: number;
	isOpen: boolean;
	parent: Bar | undefined;
	children: Bar[];
	/** How much later it could have ended without lengthening the walk. */
	slack: number | undefined;
	isCritical: boolean;
};

type Times = {start: number; workStart: number; end: number; isOpen: boolean; precision: Precision};

function barOf(visit: Visit, times: Times): Bar {
	const {start, isOpen, precision} = times;
	const end = Math.max(start, times.end);
	const workStart = Math.min(end, Math.max(start, times.workStart));
	return {
		node: visit.node,
		visit,
		start,
		queued: workStart - start,
		work: end - workStart,
		precision,
		end,
		isOpen,
		parent: undefined,
		children: [],
		slack: undefined,
		isCritical: false,
	};
}

function sinceStartOf(run: Run, walk: Walk): (at: Moment) => number {
	const [start, steps] = [steadyTime(run, walk), clockStepsOf(run)];
	return ({line, time}) => Math.max(0, time + timeLostBefore(steps, line) - start);
}

const spansClockStep = (steps: Walk['clockSteps'], from: number, to: number) =>
	steps.some(({line}) => line > from && line <= to);

/** A bar for each visit. `length` is the walk's, at which open visits end. */
export function visitBars(trace: Trace, run: Run, walk: Walk, length: number): Bar[] {
	const parents = parentsIn(trace, walk);
	const since = sinceStartOf(run, walk);
	const steps = clockStepsOf(run);
	const bars = new Map<Visit | undefined, Bar>();
	for (const visit of walk.visits) {
		const isOpen = visit.endLine === 0;
		const start = Math.min(length, since(visit));
		const end = isOpen ? length : since({line: visit.endLine, time: visit.endTime});
		const began = workStartOf(trace, walk, visit);
		let workStart = start;
		let precision: Precision = 'logged';
		if (began === 'queued') workStart = end;
		else if (began === 'unknown') precision = end > start ? 'unsplit' : 'logged';
		else workStart = since(began);
		if (spansClockStep(steps, visit.line, visit.endLine || run.end.line)) precision = 'at least';
		if (!walk.logsEnds || !run.hasClock) precision = 'unknown';
		const bar = barOf(visit, {start, workStart, end, isOpen, precision});
		bars.set(visit, bar);
		const parent = bars.get(parents.get(visit));
		if (parent) adopt(parent, bar);
	}
	return [...bars.values()];
}

/** A parent's own work ends where its first child begins. */
function adopt(parent: Bar, child: Bar): void {
	child.parent = parent;
	if (parent.children.push(child) === 1)
		parent.work = Math.max(0, Math.min(parent.end, child.start) - parent.start - parent.queued);
	parent.end = Math.max(parent.end, child.end);
	parent.isOpen ||= child.isOpen;
}

/** A bar for each piece of work that shows without a visit. */
export function inferredBars(trace: Trace, run: Run, walk: Walk): Bar[] {
	const since = sinceStartOf(run, walk);
	const failed = new Set(run.diagnostics.map(({isError, node}) => isError && node?.address.instance));
	const begun = begunIn(trace, walk);
	return begun.map(work => {
		const {at, precision} = endOf(trace, run, work);
		const start = since(work.start);
		const isOpen = !work.end && work.latest !== undefined && !failed.has(work.node.address.instance);
		const end = isOpen ? Math.max(since(at), endTimeOf(run) - steadyTime(run, walk)) : since(at);
		const isStepped = spansClockStep(clockStepsOf(run), work.start.line, at.line);
		const visit = standIn(walk, work);
		return barOf(visit, {start, workStart: start, end, isOpen, precision: isStepped ? 'at least' : precision});
	});
}

const standInsOf = memo(
	(_walk: Walk) => new Map<number, Visit>(),
	walk => [walk],
);

/** The explorer follows a row by its visit, so the same work keeps the same stand-in while the log grows. */
function standIn(walk: Walk, {node, start}: Begun): Visit {
	const known = standInsOf(walk);
	const visit = known.get(start.line) ?? new Visit(node, start.line, start.time);
	visit.isInstance = true;
	known.set(start.line, visit);
	return visit;
}

/** A last call this close to a successor's start pins the end between them. */
const closeEnough = 1000;

function endOf(trace: Trace, run: Run, {node, start, end, result, latest}: Begun): {at: Moment; precision: Precision} {
	if (end && end.by !== 'successor') return {at: end, precision: 'inferred'};
	if (result && (latest?.line ?? 0) < result.line) return {at: result, precision: 'inferred'};
	const calls = callsOf(trace, run, [node]).filter(({line}) => line > start.line && (!end || line < end.line));
	const [lastSign] = [...calls.map(lastMomentOf), ...(latest ? [latest] : [])].sort((a, b) => b.time - a.time);
	if (end && lastSign && end.time - lastSign.time < closeEnough) return {at: lastSign, precision: 'inferred'};
	if (lastSign && lastSign.time > start.time) return {at: lastSign, precision: 'at least'};
	return end ? {at: end, precision: 'at most'} : {at: start, precision: 'unknown'};
}

function lastMomentOf(call: Call): Moment {
	return isHttp(call) && call.isPairedByOrder ? call : (call.answer ?? call);
}
