import type {Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {mayHaveCauses} from '../changes/causes/causes.ts';
import {referringBuild} from '../changes/causes/upstream.ts';
import {forestOf} from '../changes/forest.ts';
import {changesAt, changesOf, planOf} from '../changes/plan.ts';
import {appliedIn} from '../changes/progress.ts';
import {nodesNamed} from '../graph/choose.ts';
import {claimsOf, graphOf, knownDirectGraphOf, placesOf} from '../graph/graphs.ts';
import {barFor} from '../time/timeline.ts';
import {storyOf} from './story.ts';

/** A part of some work. One that can stop at the deadline returns false until it is complete. */
export type Task = (deadline: number) => unknown;

/** What the first story of a run would work out for all the others, in parts short enough to run between keys. */
export function* storyGroundwork(trace: Trace, run: Run, step: Step | undefined): Generator<Task> {
	yield* planGroundwork(trace, run);
	yield () => placesOf(trace, run);
	if (!step) return;
	// An edge's origin is looked up in the graph of each step.
	for (const earlier of step.build.steps.filter(({dump}) => dump)) yield () => graphOf(trace, earlier);
	const graph = knownDirectGraphOf(trace, step);
	const node = graph.nodes.find(({address}) => address.isResource);
	if (!node) return;
	yield () => graph.dependents(node);
	yield () => nodesNamed(graphOf(trace, step) ?? graph, node.name);
	yield () => storyOf(trace, run, node);
	for (const walk of run.walks.slice(-1)) yield () => barFor(trace, walk, node);
}

function* planGroundwork(trace: Trace, run: Run): Generator<Task> {
	const plan = planOf(trace, run);
	if (!plan) return;
	yield () => changesOf(trace, run);
	for (const {node} of plan.changes.slice(0, 1)) yield () => changesAt(trace, run, node);
	const build = mayHaveCauses(plan) ? referringBuild(plan.planner) : undefined;
	if (build) {
		yield deadline => trace.prepareNotes(build, deadline);
		yield () => claimsOf(trace, build);
	}
	yield () => forestOf(trace, plan);
	yield () => appliedIn(trace, plan);
}
