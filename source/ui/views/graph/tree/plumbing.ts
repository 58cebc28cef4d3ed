import type {Direction} from '../../../../query/graph/chain.ts';
import {memo} from '../../../../store/memo.ts';
import type {Node} from '../../../../store/node.ts';
import {nodeAt} from '../selection.ts';
import {instancesAmong, sameInstance} from './instances.ts';
import {directNeighbours, type GraphScene, type Outline} from './outline.ts';

/** A row for each of Terraform's nodes, the resources first. */
export function plumbingOutline(scene: GraphScene, direction: Direction): Outline {
	const {trace, step, pinned, graph, baseline, resources} = scene;
	const ranked = (nodes: readonly Node[]) => [
		...nodes.filter(node => resources.has(node)),
		...nodes.filter(node => !resources.has(node)),
	];
	const own = (node: Node) => directNeighbours(scene, direction, node);
	const former = (node: Node) => (baseline && baseline !== graph ? baseline[direction](node) : []);
	const instancesOf = memo(
		(top: Node) => instancesAmong(scene, [top]).filter(instance => !graph.has(instance)),
		top => [top],
	);
	return {
		scene,
		direction,
		showsPlumbing: true,
		tops: ranked(scene.nodes),
		placeOf(node) {
			const top = nodeAt(trace, step, pinned, node);
			return top && {top, instance: sameInstance(instancesOf(top), node)};
		},
		childrenOf: node => ranked([...new Set([...own(node), ...former(node)])]),
		hasChildren: node => own(node).length > 0 || former(node).length > 0,
		instancesOf,
	};
}
