import {attributeAll} from '../../query/calls/callers.ts';
import {planOf} from '../../query/changes/plan.ts';
import {claimsOf, directGraphOf} from '../../query/graph/graphs.ts';
import {searchIndexOf} from '../../query/search/search.ts';
import {storyGroundwork} from '../../query/story/prepare.ts';
import {statesIn} from '../../query/story/states.ts';
import {walkedGraph} from '../../query/story/walked.ts';
import {timelineOf} from '../../query/time/timeline.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Trace} from '../../store/trace.ts';
import {leadingRun, openingStep} from '../opening.ts';
import {views} from '../views/index.ts';
import {collectOnce} from './collect.ts';
import type {Chore} from './idle.ts';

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
		verdictOf(trace, run);
		yield;
	}
	const run = leadingRun(trace);
	if (!run) return;
	planOf(trace, run);
	for (const walk of run.walks.slice(-2)) {
		yield;
		walkedGraph(trace, walk);
		yield;
		statesIn(trace, walk);
		yield;
		timelineOf(trace, walk);
	}
	yield;
	const step = openingStep(trace, run);
	if (step) {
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
}

/** Gets ready for the keys that would otherwise be slow the first time. `drawView` makes a frame that is not shown. */
export function* whenIdle(trace: Trace, drawView: (name: string) => void): Chore {
	yield* inSlices(deadline => searchIndexOf(trace).update(deadline));
	collectOnce();
	const run = trace.isLive ? undefined : leadingRun(trace);
	if (!run) return;
	if (run.calls.requests.length <= mostRequests) for (const _ of attributeAll(trace, run)) yield glance;
	for (const build of run.builds.filter(({parent}) => !parent)) {
		yield* inSlices(deadline => trace.prepareNotes(build, deadline));
		yield pause;
		claimsOf(trace, build);
	}
	if (run.calls.requests.length > mostRequests) return;
	for (const {name} of views.filter(view => !view.showsWhileLoading)) {
		yield pause;
		drawView(name);
	}
}
