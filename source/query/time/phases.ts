import type {Build, Step} from '../../store/facts/builds.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {untilChanged} from '../../store/memo.ts';
import {isPlanning} from '../../terraform/graph-kinds.ts';
import {isLoggedAtEnd} from '../graph/origins.ts';
import {runLength, steadyTime} from './clock.ts';
import {walkLength} from './timeline.ts';

/** Times are milliseconds from the start of the run. */
export type Phase = {
	kind: 'start-up' | 'state lock' | 'provider schemas' | 'build' | 'walk' | 'approval' | 'input' | 'other';
	line: number;
	start: number;
	length: number;
	/** Set where no line marks it, and only its place suggests what it was. */
	isInferred?: boolean;
	build?: Build;
	walk?: Walk;
	slowSteps?: {step: Step; length: number}[];
};

/** A line, and its milliseconds from the start of the run. */
type Mark = {line: number; start: number};

/** A gap between phases, or a wait for the lock, that is less than this share of the run gets no phase of its own. */
const leastShare = 1 / 50;

export const phasesOf = untilChanged((_, run: Run): Phase[] => {
	if (run.records === 0 || !run.hasClock || run.gaps.length > 0) return [];
	const logged = [...buildPhases(run), ...walkPhases(run), ...waitPhases(run)].sort((a, b) => a.line - b.line);
	const phases: Phase[] = [];
	let reached: Mark = {line: run.start.line, start: 0};
	for (const next of [...logged, undefined]) {
		const until = next ?? {line: run.end.line, start: runLength(run)};
		const last = phases.at(-1);
		if (last && hasNoLoggedEnd(last)) last.length = Math.max(0, until.start - last.start);
		else phases.push(...gapPhases(run, reached, until, last, next));
		if (!next) break;
		phases.push(next);
		reached = {line: next.walk?.visits.at(-1)?.line ?? next.line, start: next.start + next.length};
	}
	return phases;
});

export const isNoticeable = ({length}: Phase, run: Run) => length >= runLength(run) / 100;

function markOf(run: Run, at: Moment): Mark {
	return {line: at.line, start: Math.min(runLength(run), Math.max(0, steadyTime(run, at) - run.start.time))};
}

function buildPhases(run: Run): Phase[] {
	const builds = run.builds.filter(build => !build.parent && build.steps.length > 0);
	return builds.map(build => {
		const end = build.walk?.time ?? build.endTime;
		const length = Math.max(0, end - build.time);
		return {kind: 'build', ...markOf(run, build), length, build, slowSteps: slowSteps(build, end)};
	});
}

function walkPhases(run: Run): Phase[] {
	return run.walks.map(walk => ({kind: 'walk', ...markOf(run, walk), length: walkLength(run, walk), walk}));
}

function waitPhases(run: Run): Phase[] {
	const {lockRequest, lockWon, prompt} = run.lifecycle;
	const phases: Phase[] = [];
	if (lockRequest) {
		const mark = markOf(run, lockRequest);
		const length = (lockWon ? markOf(run, lockWon).start : runLength(run)) - mark.start;
		if (length > runLength(run) * leastShare) phases.push({kind: 'state lock', ...mark, length});
	}
	if (prompt) phases.push({kind: prompt.kind === 'approval' ? 'approval' : 'input', ...markOf(run, prompt), length: 0});
	return phases;
}

/**
 * An answer is not logged, nor is a walk's end below trace level, so these last until what follows them. Loading
 * modules is over at once, though: what follows it is the reading of provider schemas.
 */
function hasNoLoggedEnd({kind, walk}: Phase): boolean {
	if (!walk) return kind === 'approval' || kind === 'input';
	return walk.visits.length === 0 && walk.lastRootLine === 0 && walk.kind !== 'modules';
}

function gapPhases(run: Run, from: Mark, until: Mark, last: Phase | undefined, next: Phase | undefined): Phase[] {
	// Outside a walk, plugins are started only to read their schemas.
	const starts = next ? run.pluginStarts.map(start => markOf(run, start)) : [];
	const plugin = starts.find(({line, start}) => line > from.line && line < until.line && start >= from.start);
	const split = Math.min(until.start, plugin?.start ?? until.start);
	const gap = {...from, length: split - from.start};
	const phases: Phase[] = [];
	if (!last) phases.push({kind: 'start-up', ...gap});
	else if (gap.length > runLength(run) * leastShare)
		phases.push(mayAwaitApproval(run, next) ? {kind: 'approval', ...gap, isInferred: true} : {kind: 'other', ...gap});
	if (plugin) phases.push({kind: 'provider schemas', line: plugin.line, start: split, length: until.start - split});
	return phases;
}

/** For versions that do not log their questions. */
function mayAwaitApproval({args, walks, lifecycle}: Run, next: Phase | undefined): boolean {
	if (next?.build?.kind !== 'apply' || lifecycle.prompt?.kind === 'approval') return false;
	return !args.some(arg => /^--?auto-approve/.test(arg)) && walks.some(({kind}) => isPlanning(kind));
}

const leastSlowStep = 50;
const mostSlowSteps = 3;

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
		.filter(({length}) => length >= leastSlowStep && length >= (end - build.time) / 10)
		.sort((a, b) => b.length - a.length)
		.slice(0, mostSlowSteps);
}
