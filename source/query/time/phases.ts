import type {Build, Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {callersOf} from '../calls/callers.ts';
import {retriesOf} from '../calls/calls.ts';
import {isLoggedAtEnd} from '../graph/origins.ts';
import {longestWalk, noticeableTime, type Timeline, timelineOf, walkLength} from './timeline.ts';

/** Times are milliseconds from the start of the run. */
export type Phase = {
	kind: 'start-up' | 'provider schemas' | 'build' | 'walk' | 'approval' | 'other';
	line: number;
	start: number;
	length: number;
	build?: Build;
	walk?: Walk;
	slowSteps?: {step: Step; length: number}[];
};

export type Bound =
	| {by: 'chain' | 'parallelism'; timeline: Timeline}
	| {by: 'throttling'; timeline: Timeline; length: number}
	| {by: 'graph building' | 'provider schemas' | 'start-up'; length: number};

export const runLength = (run: Run) => run.end.time - run.start.time;

export const phasesOf = untilChanged((_, run: Run): Phase[] => {
	const total = runLength(run);
	const since = (time: number) => Math.min(total, Math.max(0, time - run.start.time));
	const builds = run.builds
		.filter(build => !build.parent && build.steps.length > 0)
		.map((build): Phase => {
			const end = build.walk?.time ?? build.endTime;
			return {
				kind: 'build',
				line: build.line,
				start: since(build.time),
				length: Math.max(0, end - build.time),
				build,
				slowSteps: slowSteps(build, end),
			};
		});
	const walks = run.walks.map(
		(walk): Phase => ({kind: 'walk', line: walk.line, start: since(walk.time), length: walkLength(run, walk), walk}),
	);
	const logged = [...builds, ...walks].sort((a, b) => a.line - b.line);
	const phases: Phase[] = [];
	let reached = {line: run.start.line, time: 0};
	const fillUntil = (line: number, time: number, next?: Phase) => {
		const last = phases.at(-1);
		// Below trace level, a walk's end is only known from what follows it.
		if (last?.walk && hasNoLoggedEnd(last.walk)) last.length = Math.max(0, time - last.start);
		else {
			// Outside a walk, plugins are started only to read their schemas.
			const plugin =
				next &&
				run.pluginStarts.find(
					start => start.line > reached.line && start.line < line && since(start.time) >= reached.time,
				);
			const split = plugin ? Math.min(time, since(plugin.time)) : time;
			const mayAwaitApproval =
				next?.build?.kind === 'apply' &&
				last &&
				!run.args.includes('-auto-approve') &&
				run.walks.some(({kind}) => kind.startsWith('plan'));
			const kind = !last ? 'start-up' : mayAwaitApproval ? 'approval' : 'other';
			if (!last || split - reached.time > total / 50)
				phases.push({kind, line: reached.line, start: reached.time, length: split - reached.time});
			if (plugin) phases.push({kind: 'provider schemas', line: plugin.line, start: split, length: time - split});
		}
	};
	for (const phase of logged) {
		fillUntil(phase.line, phase.start, phase);
		phases.push(phase);
		reached = {line: phase.walk?.visits.at(-1)?.line ?? phase.line, time: phase.start + phase.length};
	}
	fillUntil(run.end.line, total);
	return phases;
});

/** Loading modules is over at once; what follows it is the reading of provider schemas. */
const hasNoLoggedEnd = ({visits, lastRootLine, kind}: Walk) =>
	visits.length === 0 && lastRootLine === 0 && kind !== 'modules';

function slowSteps(build: Build, end: number): Phase['slowSteps'] {
	const steps = build.steps.filter(step => step.result !== 'inferred').sort((a, b) => a.line - b.line);
	const areLoggedAtEnd = isLoggedAtEnd(steps[0]);
	return steps
		.map((step, index) => ({
			step,
			length: areLoggedAtEnd
				? step.time - (steps[index - 1] ?? build).time
				: (steps[index + 1]?.time ?? end) - step.time,
		}))
		.filter(({length}) => length >= 50 && length >= (end - build.time) / 10)
		.sort((a, b) => b.length - a.length)
		.slice(0, 3);
}

/** What set the run's length, or with `walk` that walk's. */
export function boundOf(trace: Trace, run: Run, walk?: Walk): Bound | undefined {
	const phases = phasesOf(trace, run);
	const totalOf = (kind: Phase['kind']) =>
		phases.reduce((sum, phase) => sum + (phase.kind === kind ? phase.length : 0), 0);
	const outside = [
		{by: 'graph building', length: totalOf('build')} as const,
		{by: 'provider schemas', length: totalOf('provider schemas')} as const,
		{by: 'start-up', length: totalOf('start-up')} as const,
	].sort((a, b) => b.length - a.length)[0]!;
	if (!walk && outside.length > totalOf('walk')) return outside;
	const chosen = walk ?? longestWalk(run);
	const timeline = chosen && timelineOf(trace, chosen);
	if (!timeline || timeline.criticalPath.length === 0 || timeline.length < noticeableTime(run, 1)) return undefined;
	const throttled = throttledTime(trace, timeline);
	if (throttled > timeline.length / 2) return {by: 'throttling', timeline, length: throttled};
	return {by: (timeline.unlimited ?? timeline.length) < timeline.length * 0.85 ? 'parallelism' : 'chain', timeline};
}

/** How long a throttled request was being retried, for resources on the critical path or for resources unknown. */
function throttledTime(trace: Trace, {run, walk, length, criticalPath}: Timeline): number {
	const critical = new Set(criticalPath.map(bar => bar.node));
	const spans = retriesOf(trace, run)
		.filter(({isThrottled, attempts: [first]}) => {
			const caller = isThrottled ? callersOf(trace, run).get(first!) : undefined;
			return (
				isThrottled && first!.line > walk.line && first!.time <= walk.time + length && (!caller || critical.has(caller))
			);
		})
		.map(({attempts, milliseconds}) => [attempts[0]!.time, attempts[0]!.time + milliseconds] as const)
		.sort((a, b) => a[0] - b[0]);
	let total = 0;
	let covered = Number.NEGATIVE_INFINITY;
	for (const [start, end] of spans) {
		total += Math.max(0, end - Math.max(start, covered));
		covered = Math.max(covered, end);
	}
	return total;
}
