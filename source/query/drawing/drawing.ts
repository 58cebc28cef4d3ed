import type {Step} from '../../store/facts/builds.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Direction} from '../graph/chain.ts';
import {graphOf} from '../graph/graphs.ts';
import {longestWalk, timelineOf} from '../time/timeline.ts';
import {verdictOf} from '../verdict/verdict.ts';
import {type LaneRow, layOut} from './lanes.ts';
import {splitLoops, withoutImplied} from './order.ts';
import {type Item, sketchOf} from './sketch.ts';

export type DrawingRequest = {
	step: Step;
	/** The selected address, and the nodes of the step's graph that it stands for. */
	start: Item;
	direction: Direction;
	/** Draws every node, and not only resources. */
	isRaw: boolean;
	mostLanes: number;
};

/** `failure`: it failed, or waits for something drawn here that did. */
export type Emphasis = 'failure' | 'critical';

export type Drawing = {
	items: Item[];
	rows: LaneRow[];
	/** How many columns the lanes take. */
	columns: number;
	emphasisOf(item: number): Emphasis | undefined;
};

/** A node's dependencies or dependents: each once, in dependency order, with the lanes that join them. */
export function drawingOf(trace: Trace, {step, start, direction, isRaw, mostLanes}: DrawingRequest): Drawing {
	const {run} = step.build;
	const {findings, failed} = verdictOf(trace, run);
	const inLoops = new Set(findings.flatMap(({kind, nodes}) => (kind === 'cycle' ? nodes : [])));
	const culprits = new Set([...failed, ...inLoops].map(({address}) => address.shared));

	function addressOf(node: Node): string | undefined {
		if (isRaw || inLoops.has(node)) return node.name;
		return node.address.isResource || culprits.has(node.address.shared) ? node.address.shared : undefined;
	}

	const {items, edges} = sketchOf(start, graphOf(trace, step)?.[direction] ?? (() => []), addressOf);
	const split = splitLoops(edges);
	const isLooped = split.back.size > 0;
	const rows = layOut(isLooped ? split : {...split, forward: withoutImplied(split.forward)}, mostLanes);

	const isFailure = items.map(({nodes}) => nodes.some(({address}) => culprits.has(address.shared)));
	for (const {item} of direction === 'dependents' ? rows : rows.toReversed()) {
		for (const other of split.forward[item] ?? []) {
			const [waiter, awaited] = direction === 'dependents' ? [other, item] : [item, other];
			if (isFailure[awaited]) isFailure[waiter] = true;
		}
	}
	const walk = longestWalk(run);
	const criticalPath = walk ? timelineOf(trace, walk).criticalPath : [];
	const critical = new Set(criticalPath.map(({node}) => node.address.shared));
	const widthOf = ({column, above, touches}: LaneRow) =>
		1 + Math.max(column, above.findLastIndex(Boolean), ...touches.map(({lane}) => lane.column));
	return {
		items,
		rows,
		columns: rows.reduce((most, row) => Math.max(most, widthOf(row)), 1),
		emphasisOf(item) {
			if (isFailure[item]) return 'failure';
			return items[item]?.nodes.some(({address}) => critical.has(address.shared)) ? 'critical' : undefined;
		},
	};
}
