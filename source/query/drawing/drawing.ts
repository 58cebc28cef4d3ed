import type {Step} from '../../store/facts/builds.ts';
import type {Graph} from '../../store/graph.ts';
import {addTo} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Direction} from '../graph/chain.ts';
import {tanglesIn} from '../graph/cycles.ts';
import {knownGraphOf} from '../graph/graphs.ts';
import {longestWalk, timelineOf} from '../time/timeline.ts';
import {verdictOf} from '../verdict/verdict.ts';
import {type Layout, layOut} from './lanes.ts';
import {type Split, splitLoops, withoutImplied} from './order.ts';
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
	layout: Layout;
	/** For an item, the items below it that lead back to it only because instances share a row. That is no loop. */
	crossings: Map<number, number[]>;
	emphasisOf(item: number): Emphasis | undefined;
	/** What is wrong with the item itself. */
	troubleOf(item: number): 'failed' | 'cycle' | undefined;
};

/** A node's dependencies or dependents: each once, in dependency order, with the lanes that join them. */
export function drawingOf(trace: Trace, {step, start, direction, isRaw, mostLanes}: DrawingRequest): Drawing {
	const {run} = step.build;
	const {findings, failed} = verdictOf(trace, run);
	const inLoops = new Set(findings.flatMap(({kind, nodes}) => (kind === 'cycle' ? nodes : [])));
	const failedBlocks = new Set(Array.from(failed, ({address}) => address.shared));
	const culprits = new Set([...failedBlocks, ...Array.from(inLoops, ({address}) => address.shared)]);

	function addressOf(node: Node): string | undefined {
		if (isRaw || inLoops.has(node)) return node.name;
		return node.address.isResource || culprits.has(node.address.shared) ? node.address.shared : undefined;
	}

	const graph = knownGraphOf(trace, step);
	const {items, edges} = sketchOf(start, graph[direction], addressOf, trace.store.nodes.all.length);
	const {split, crossings} = withoutFalseLoops(splitLoops(edges), items, graph);
	const isLooped = split.back.size > 0;
	const layout = layOut(isLooped ? split : {...split, forward: withoutImplied(split.forward)}, mostLanes);

	const isFailure = items.map(
		({nodes}) => culprits.size > 0 && nodes.some(({address}) => culprits.has(address.shared)),
	);
	if (culprits.size > 0) markWaiters(isFailure, layout.order, split, direction);
	const walk = longestWalk(run);
	const criticalPath = walk ? timelineOf(trace, walk).criticalPath : [];
	const critical = new Set(criticalPath.map(({node}) => node.address.shared));
	return {
		items,
		layout,
		crossings,
		troubleOf(item) {
			const nodes = items[item]?.nodes ?? [];
			if (nodes.some(node => inLoops.has(node))) return 'cycle';
			return nodes.some(({address}) => failedBlocks.has(address.shared)) ? 'failed' : undefined;
		},
		emphasisOf(item) {
			if (isFailure[item]) return 'failure';
			return items[item]?.nodes.some(({address}) => critical.has(address.shared)) ? 'critical' : undefined;
		},
	};
}

/** Whatever waits for a marked item is marked too. */
function markWaiters(isMarked: boolean[], order: readonly number[], {forward}: Split, direction: Direction): void {
	for (const item of direction === 'dependents' ? order : order.toReversed()) {
		for (const other of forward[item] ?? []) {
			const [waiter, awaited] = direction === 'dependents' ? [other, item] : [item, other];
			if (isMarked[awaited]) isMarked[waiter] = true;
		}
	}
}

const tangleByNode = memo(
	(graph: Graph) => new Map(tanglesIn(graph).flatMap(tangle => tangle.map(node => [node, tangle]))),
	graph => [graph],
);

/** Rows can form a loop where the graph has none: `b` may wait for `a[0]`, and `a[1]` for `b`. */
function withoutFalseLoops({forward, back}: Split, items: readonly Item[], graph: Graph) {
	const tanglesOf = (item: number) => new Set(items[item]?.nodes.map(node => tangleByNode(graph).get(node)));
	const split: Split = {forward, back: new Map()};
	const crossings = new Map<number, number[]>();
	for (const [from, targets] of back) {
		const own = [...tanglesOf(from)].filter(Boolean);
		for (const target of targets) {
			if (own.some(tangle => tanglesOf(target).has(tangle))) addTo(split.back, from, target);
			else addTo(crossings, target, from);
		}
	}
	return {split, crossings};
}
