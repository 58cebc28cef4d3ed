import type {Neighbours} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';

/** One row of a drawing: an address with its twins merged, or any one node. */
export type Item = {address: string; nodes: Node[]};

/** What to draw. The first item is the start; `edges` gives the items that each leads to. */
export type Sketch = {items: Item[]; edges: number[][]};

/** The address under which a node is drawn, or undefined for plumbing, which edges pass through. */
export type Naming = (node: Node) => string | undefined;

/** Everything that the starting nodes lead to. Each node and edge of the graph is looked at once. */
export function sketchOf(start: Item, next: Neighbours, addressOf: Naming): Sketch {
	const items = [{address: start.address, nodes: [...start.nodes]}];
	const byAddress = new Map([[start.address, 0]]);
	const edges = [new Set<number>()];
	const itemByNode = new Map(start.nodes.map(node => [node, 0]));
	const beyondPlumbing = new Map<Node, readonly number[]>();

	function itemOf(node: Node): number | undefined {
		const known = itemByNode.get(node);
		const address = known === undefined ? addressOf(node) : undefined;
		if (address === undefined) return known;
		let index = byAddress.get(address);
		if (index === undefined) {
			index = items.push({address, nodes: []}) - 1;
			byAddress.set(address, index);
			edges.push(new Set());
		}
		items[index]?.nodes.push(node);
		itemByNode.set(node, index);
		return index;
	}

	/** With a stack of its own, since plumbing can be deeper than the call stack. */
	function beyond(plumbing: Node): readonly number[] {
		const frameOf = (node: Node) => {
			// Ends a loop that is all plumbing.
			beyondPlumbing.set(node, []);
			return {node, others: next(node), at: 0};
		};
		const stack = beyondPlumbing.has(plumbing) ? [] : [frameOf(plumbing)];
		for (let top = stack.at(-1); top; top = stack.at(-1)) {
			const other = top.others[top.at++];
			if (other) {
				if (itemOf(other) === undefined && !beyondPlumbing.has(other)) stack.push(frameOf(other));
				continue;
			}
			stack.pop();
			beyondPlumbing.set(top.node, unionOf(top.others.map(reachedBy)));
		}
		return beyondPlumbing.get(plumbing) ?? [];
	}

	function reachedBy(node: Node): readonly number[] {
		const index = itemOf(node);
		return index === undefined ? beyond(node) : [index];
	}

	// The map grows while it is read.
	for (const [node, index] of itemByNode) {
		for (const other of next(node)) {
			for (const target of reachedBy(other)) if (target !== index || other === node) edges[index]?.add(target);
		}
	}
	return {items, edges: edges.map(targets => [...targets])};
}

function unionOf(lists: readonly (readonly number[])[]): readonly number[] {
	const filled = lists.filter(list => list.length > 0);
	const [first = []] = filled;
	return filled.every(list => list === first) ? first : [...new Set(filled.flat())];
}
