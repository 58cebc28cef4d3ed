import {standIn} from '../../../query/graph/choose.ts';
import {isReliable} from '../../../query/graph/diff.ts';
import {graphBefore, graphOf, lastGraphStep} from '../../../query/graph/graphs.ts';
import {statesIn, type WalkStates} from '../../../query/story/states.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Graph} from '../../../store/graph.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import type {State, World} from '../../state.ts';

/** What the tree marks changes against: the pinned graph, or else the one that the step started from. */
export function baselineOf(trace: Trace, step: Step, pinned: Step | undefined): Graph | undefined {
	const baseline = pinned
		? graphOf(trace, pinned)
		: step.build.steps[0] === step && step.build.steps.length === 1
			? undefined
			: graphBefore(trace, step);
	return isReliable(baseline) && isReliable(graphOf(trace, step)) ? baseline : undefined;
}

const resolve = lastOnly((trace, step: Step | undefined, pinned: Step | undefined, node: Node | undefined) => {
	const graph = graphOf(trace, step);
	if (!graph || !node) return undefined;
	const wasThere = baselineOf(trace, step!, pinned)?.has(node);
	if (wasThere && !graph.has(node) && !pinned) return node;
	return standIn(graph, node) ?? (wasThere ? node : undefined);
});

/** The selected node as this graph has it: itself, a twin, or the node that this step removed. */
export function shownNode({step, pinned, node}: State, {trace}: World): Node | undefined {
	return resolve(trace, step, pinned, node);
}

/** Only a finished graph was walked. */
export function statesAt(trace: Trace, step: Step): WalkStates | undefined {
	const walk = (step.build.kind === 'expand' ? step.build.parent : step.build)?.walk;
	return walk && step === lastGraphStep(step.build) ? statesIn(trace, walk) : undefined;
}
