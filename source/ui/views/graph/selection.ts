import {standIn} from '../../../query/graph/choose.ts';
import {isReliable} from '../../../query/graph/diff.ts';
import {graphBefore, graphOf, lastGraphStep} from '../../../query/graph/graphs.ts';
import {statesIn, type WalkStates} from '../../../query/story/states.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import type {Graph} from '../../../store/graph.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import type {State, World} from '../../state.ts';

/** What the tree marks changes against: the pinned graph, or else the one that the step started from. */
export function baselineOf(trace: Trace, step: Step, pinned: Step | undefined): Graph | undefined {
	if (!pinned && step.build.steps.length === 1) return undefined;
	const baseline = pinned ? graphOf(trace, pinned) : graphBefore(trace, step);
	return isReliable(baseline) && isReliable(graphOf(trace, step)) ? baseline : undefined;
}

/** The node as a step's graph has it: itself, a twin, or the node that the step removed. */
export const nodeAt = lastOnly((trace, step: Step, pinned: Step | undefined, node: Node) => {
	const graph = graphOf(trace, step);
	if (!graph) return undefined;
	const wasThere = baselineOf(trace, step, pinned)?.has(node);
	if (wasThere && !graph.has(node) && !pinned) return node;
	return standIn(graph, node) ?? (wasThere ? node : undefined);
});

export function shownNode({step, pinned, node}: State, {trace}: World): Node | undefined {
	return step && node && nodeAt(trace, step, pinned, node);
}

/** Only a finished graph was walked. */
export function walkAt(step: Step): Walk | undefined {
	const {build} = step;
	if (step !== lastGraphStep(build)) return undefined;
	return build.kind === 'expand' ? build.parent?.walk : build.walk;
}

export function statesAt(trace: Trace, step: Step): WalkStates | undefined {
	const walk = walkAt(step);
	return walk && statesIn(trace, walk);
}
