import {attributeCalls} from '../../query/calls/callers.ts';
import {retriedRequestsOf} from '../../query/calls/retries.ts';
import {planOf} from '../../query/changes/plan.ts';
import {claimsOf, directGraphOf} from '../../query/graph/graphs.ts';
import {searchIndexOf} from '../../query/search/search.ts';
import {storyGroundwork} from '../../query/story/prepare.ts';
import {statesIn} from '../../query/story/states.ts';
import {walkedGraph} from '../../query/story/walked.ts';
import {timelineOf, visitBarsOf} from '../../query/time/timeline.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Build} from '../../store/facts/builds.ts';
import type {Trace} from '../../store/trace.ts';
import {leadingRun, openingStep} from '../opening.ts';
import {initialState} from '../state.ts';
import {outlineIn, withStep} from '../views/graph/state.ts';
import {compareAnotherStep} from '../views/graph/steps/comparing.ts';
import {views} from '../views/index.ts';
import {collectOnce} from './collect.ts';
import type {Chore} from './idle.ts';
import {practiseDrawing, practiseSearch} from './practice.ts';
import type {Session} from './session.ts';

/** In milliseconds, for work that can stop at a deadline. */
const slice = 8;

/** In milliseconds. Work that cannot stop waits until the user is reading, and not typing. */
const pause = 600;
/** The same, for work that is soon over. */
const glance = 150;
/** With more requests than this, reading them all ahead would cost too much memory. */
const mostRequests = 100_000;

function* inSlices(advance: (deadline: number) => boolean): Chore {
	while (!advance(Date.now() + slice)) yield;
}

/** Asks what the first screen will ask, one query at a time. The answers are kept. */
export function* beforeOpening(trace: Trace): Chore {
	for (const run of trace.store.runs) {
		yield* attributeCalls(trace, run, retriedRequestsOf(trace, run));
		yield;
		verdictOf(trace, run);
		yield;
	}
	const run = leadingRun(trace);
	if (!run) return;
	planOf(trace, run);
	for (const walk of run.walks.slice(-2)) {
		for (const query of [walkedGraph, statesIn, visitBarsOf, timelineOf]) {
			yield;
			query(trace, walk);
		}
	}
	yield;
	const step = openingStep(trace, run);
	if (step) {
		yield* compareSteps(trace, step.build);
		yield* inSlices(deadline => trace.prepareNotes(step.build, deadline));
		yield;
		claimsOf(trace, step.build);
		yield;
		directGraphOf(trace, step);
	}
	// A growing log would undo it at once.
	if (trace.isLive) return;
	for (const task of storyGroundwork(trace, run, step)) {
		yield;
		yield* inSlices(deadline => task(deadline) !== false);
	}
	yield;
	if (step) outlineIn(withStep(initialState, step), {trace, loading: undefined});
	yield;
}

/** Gets ready for the keys that would otherwise be slow the first time. */
export function* whenIdle(trace: Trace, rehearse: Session['rehearse']): Chore {
	yield* inSlices(deadline => searchIndexOf(trace).update(deadline));
	yield glance;
	collectOnce();
	const run = trace.isLive ? undefined : leadingRun(trace);
	if (!run) return;
	yield* withPauses(glance, practiseSearch(trace));
	const isAffordable = run.calls.requests.length <= mostRequests;
	if (isAffordable) yield* withPauses(glance, attributeCalls(trace, run));
	yield* withPauses(glance, practiseDrawing(trace, openingStep(trace, run)));
	for (const build of run.builds.filter(({parent, walk}) => walk && !parent)) {
		yield* withPauses(glance, compareSteps(trace, build));
		yield* inSlices(deadline => trace.prepareNotes(build, deadline));
		yield pause;
		claimsOf(trace, build);
	}
	if (!isAffordable) return;
	for (const {name} of views) {
		yield pause;
		while (rehearse(name).isBusy) yield glance;
	}
}

function* withPauses(quiet: number, chore: Chore): Chore {
	for (const _ of chore) yield quiet;
}

/** The list of steps shows what each changed, which opens all their graphs. */
function* compareSteps(trace: Trace, build: Build): Chore {
	do yield;
	while (compareAnotherStep(trace, build));
}
