import type {Change} from '../../../../query/changes/change.ts';
import {changesAt} from '../../../../query/changes/plan.ts';
import type {NodeState} from '../../../../query/story/states.ts';
import type {Bar} from '../../../../query/time/bars.ts';
import {barFor, longestWork} from '../../../../query/time/timeline.ts';
import {groupBy} from '../../../../store/groups.ts';
import {memo} from '../../../../store/memo.ts';
import type {Node} from '../../../../store/node.ts';
import {isApplyGraph} from '../../../../terraform/graph-kinds.ts';
import {walkAt} from '../selection.ts';
import {soleOf} from './instances.ts';
import type {GraphScene, Outline} from './outline.ts';

/** What a row's columns say of a resource's instances, or of one node. */
export type Tally = {
	size: number;
	/** The worst. */
	state: NodeState | undefined;
	/** Of the instances, the worst first. */
	counts: {state: NodeState; count: number}[];
	/** The most destructive. */
	action: Change | 'unchanged' | undefined;
	longest: Bar | undefined;
};

const worstFirst: NodeState[] = ['failed', 'running', 'started', 'skipped', 'not reached', 'done'];

/** `instances` are those that the node stands for, and undefined where it is one itself. */
export const tallyOf = memo(
	(outline: Outline, node: Node, instances: readonly Node[] | undefined): Tally => {
		const {states} = outline.scene;
		const working = instances?.length ? instances : [node];
		const byState = groupBy(working, each => states?.of(each)?.state);
		const own = states?.of(node)?.state;
		// A resource with no instance here was only evaluated, for the sake of those that refer to it.
		const isIdle = !outline.showsPlumbing && instances?.length === 0 && own === 'done';
		return {
			size: working.length,
			state: worstFirst.find(state => state === own || byState.has(state)),
			counts: worstFirst.map(state => ({state, count: byState.get(state)?.length ?? 0})).filter(({count}) => count > 0),
			action: actionOf(outline, node, instances),
			longest: isIdle ? undefined : longestBar(outline.scene, working),
		};
	},
	(outline, node, instances) => [node, outline, instances],
);

function actionOf(
	{scene, showsPlumbing}: Outline,
	node: Node,
	instances: readonly Node[] | undefined,
): Tally['action'] {
	const {trace, step, hasActions, resources, unchanged} = scene;
	const onlyPrepares = showsPlumbing && instances !== undefined && !resources.has(node);
	if (!hasActions || onlyPrepares) return undefined;
	const [change] = changesAt(trace, step.build.run, soleOf(instances) ?? node);
	if (change || node.address.kind !== 'resource') return change;
	if (instances?.length === 0) return isApplyGraph(step.build.kind) ? 'unchanged' : undefined;
	return (instances ?? [node]).every(({address}) => unchanged.has(address.instance)) ? 'unchanged' : undefined;
}

function longestBar({trace, step, states}: GraphScene, nodes: readonly Node[]): Bar | undefined {
	const walk = walkAt(step);
	if (!walk || !states) return undefined;
	const bars = nodes.flatMap(node => {
		const state = states.of(node)?.state;
		return state === 'skipped' || state === 'not reached' ? [] : (barFor(trace, walk, node) ?? []);
	});
	return longestWork(bars, 1)[0] ?? bars[0];
}
