import type {Change} from '../../../../query/changes/change.ts';
import {changesAt} from '../../../../query/changes/plan.ts';
import type {State as NodeState} from '../../../../query/story/states.ts';
import type {Bar} from '../../../../query/time/bars.ts';
import {barFor, longestWork} from '../../../../query/time/timeline.ts';
import {groupBy} from '../../../../store/groups.ts';
import {memo} from '../../../../store/memo.ts';
import type {Node} from '../../../../store/node.ts';
import {walkAt} from '../selection.ts';
import {soleOf} from './instances.ts';
import type {Outline} from './outline.ts';

/** What a row's columns say of a resource's instances, or of one node. */
export type Tally = {
	size: number;
	/** The worst. */
	state: NodeState | undefined;
	/** Of the instances, the worst first. */
	counts: {state: NodeState; count: number}[];
	/** The most destructive. */
	change: Change | undefined;
	longest: Bar | undefined;
};

const idle: (NodeState | undefined)[] = ['skipped', 'not reached'];
const worstFirst: NodeState[] = ['failed', 'running', 'started', 'skipped', 'not reached', 'done'];

/** `instances` are those that the node stands for. */
export const tallyOf = memo(
	({scene, showsPlumbing}: Outline, node: Node, instances: readonly Node[] | undefined): Tally => {
		const {trace, step, states} = scene;
		const working = instances?.length ? instances : [node];
		const byState = groupBy(working, each => states?.of(each)?.state);
		const own = states?.of(node)?.state;
		const hasWorked = (each: Node) => !idle.includes(states?.of(each)?.state);
		const isHelper = showsPlumbing && instances !== undefined && !scene.resources.has(node);
		const walk = states && walkAt(step);
		const isIdle = !showsPlumbing && instances?.length === 0 && own === 'done';
		const bars = walk && !isIdle ? working.filter(hasWorked).flatMap(each => barFor(trace, walk, each) ?? []) : [];
		return {
			size: working.length,
			state: worstFirst.find(state => state === own || byState.has(state)),
			counts: worstFirst.map(state => ({state, count: byState.get(state)?.length ?? 0})).filter(({count}) => count > 0),
			change:
				scene.hasActions && !isHelper ? changesAt(trace, step.build.run, soleOf(instances) ?? node)[0] : undefined,
			longest: longestWork(bars, 1)[0] ?? bars[0],
		};
	},
	(outline, node, instances) => [node, outline, instances],
);
