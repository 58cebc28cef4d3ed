import type {Direction} from '../../../../query/graph/chain.ts';
import {reachable, shortestPath} from '../../../../query/graph/reach.ts';
import {isPreparing} from '../../../../query/graph/resources.ts';
import {inNaturalOrder} from '../../../../query/natural-order.ts';
import {groupBy} from '../../../../store/groups.ts';
import {memo} from '../../../../store/memo.ts';
import type {Node} from '../../../../store/node.ts';
import {twinName} from '../../../../terraform/address.ts';
import {instancesAmong, sameInstance} from './instances.ts';
import type {GraphScene, Outline, OutlinePlace} from './outline.ts';

/** A resource as the user wrote it: all its nodes, and the one that stands for them. Destroying it is another block. */
type Block = {top: Node; nodes: Node[]; rank: number};

/** By the address that twins share. Plumbing has a block only where it is a culprit. */
const blocksOf = memo(
	({nodes, resources, culprits}: GraphScene): Map<string, Block> => {
		const shown = new Set([...resources, ...culprits].map(node => node.address.shared));
		const members = nodes.filter(node => shown.has(node.address.shared));
		const groups = inNaturalOrder(
			groupBy(members, node => node.address.shared),
			([address]) => address,
		);
		const blocks = new Map<string, Block>();
		for (const [address, own] of groups) {
			const working = own.filter(node => !isPreparing(node));
			const top = working.length === 1 ? working[0] : (own.find(isPreparing) ?? own[0]);
			if (top) blocks.set(address, {top, nodes: own, rank: blocks.size});
		}
		return blocks;
	},
	scene => [scene],
);

/** A row for each resource, which leads to the others through whatever plumbing lies between. */
export function resourceOutline(scene: GraphScene, direction: Direction): Outline {
	const blocks = blocksOf(scene);
	const blockOf = (node: Node) => blocks.get(node.address.shared);
	const nodesOf = (top: Node) => blockOf(top)?.nodes ?? [top];
	const isOther = (top: Node, node: Node) => blockOf(node) !== undefined && blockOf(node) !== blockOf(top);
	const {graph, baseline = graph} = scene;
	const next = (node: Node) => (graph.has(node) ? graph : baseline)[direction](node);
	const once = <Answer>(compute: (top: Node) => Answer) => memo(compute, top => [top]);
	const instancesOf = once(top => instancesAmong(scene, nodesOf(top)));

	function childrenOf(top: Node): Node[] {
		const reached = reachable(nodesOf(top), node => (isOther(top, node) ? [] : next(node)));
		const others = new Set(reached.flatMap(node => blockOf(node) ?? []));
		return [...others].sort((a, b) => a.rank - b.rank).map(block => block.top);
	}

	function placeOf(node: Node): OutlinePlace | undefined {
		const {shared, config, isResource} = node.address;
		const addresses = isResource ? [shared, config, twinName(config, 'destroy')] : [shared];
		const places = addresses
			.flatMap(address => blocks.get(address) ?? [])
			.map(({top}) => ({top, instance: sameInstance(instancesOf(top), node)}));
		return places.find(({instance}) => instance) ?? places[0];
	}

	return {
		scene,
		direction,
		showsPlumbing: false,
		tops: Array.from(blocks.values(), ({top}) => top),
		placeOf,
		childrenOf: once(childrenOf),
		hasChildren: once(top => shortestPath(nodesOf(top), node => isOther(top, node), next) !== undefined),
		instancesOf,
	};
}
