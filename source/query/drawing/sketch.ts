import type {Neighbours} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';

/** One row of a drawing: an address with its twins merged, or any one node. */
export type Item = {address: string; nodes: Node[]};

/** What to draw. The first item is the start; `edges` gives the items that each leads to. */
export type Sketch = {items: Item[]; edges: number[][]};

/** The address under which a node is drawn, or undefined for plumbing, which edges pass through. */
export type RowNaming = (node: Node) => string | undefined;

/** Everything that the starting nodes lead to. Each node and edge of the graph is looked at once. */
export function sketchOf(start: Item, next: Neighbours, addressOf: RowNaming, nodeCount: number): Sketch {
	const items = [{address: start.address, nodes: [...start.nodes]}];
	const byAddress = new Map([[start.address, 0]]);
	const edges: number[][] = [[]];
	const pending = [...start.nodes];
	// For each node seen, by its id: its item, or for plumbing the items beyond it. A Map takes twice the time.
	const reached = new Array<number | readonly number[] | undefined>(nodeCount);
	for (const {id} of pending) reached[id] = 0;

	/** Undefined for plumbing that has not been entered. */
	function lookUp(node: Node): number | readonly number[] | undefined {
		const known = reached[node.id];
		const address = known === undefined ? addressOf(node) : undefined;
		if (address === undefined) return known;
		let index = byAddress.get(address);
		if (index === undefined) {
			index = items.push({address, nodes: [node]}) - 1;
			byAddress.set(address, index);
			edges.push([]);
		} else items[index]?.nodes.push(node);
		pending.push(node);
		reached[node.id] = index;
		return index;
	}

	/** With a stack of its own, since plumbing can be deeper than the call stack. */
	function beyond(plumbing: Node): readonly number[] {
		const frameOf = (node: Node) => {
			// Ends a loop that is all plumbing.
			reached[node.id] = none;
			return {node, others: next(node), at: 0};
		};
		const stack = [frameOf(plumbing)];
		for (let top = stack.at(-1); top; top = stack.at(-1)) {
			const other = top.others[top.at++];
			if (other) {
				if (lookUp(other) === undefined) stack.push(frameOf(other));
				continue;
			}
			stack.pop();
			reached[top.node.id] = unionOf(top.others.map(({id}) => listOf(reached[id])));
		}
		return listOf(reached[plumbing.id]);
	}

	// The list grows while it is read.
	for (const node of pending) {
		const index = Number(reached[node.id]);
		const targets = edges[index] ?? [];
		for (const other of next(node)) {
			const found = lookUp(other) ?? beyond(other);
			if (typeof found !== 'number') {
				for (const target of found) if (target !== index) targets.push(target);
			} else if (found !== index || other === node) targets.push(found);
		}
	}
	dropRepeats(edges);
	return {items, edges};
}

/** In place, since a set for each of many thousand lists takes longer than the whole search. */
function dropRepeats(edges: number[][]): void {
	const lastSource = new Int32Array(edges.length).fill(-1);
	edges.forEach((targets, source) => {
		let kept = 0;
		for (const target of targets) {
			if (lastSource[target] !== source) targets[kept++] = target;
			lastSource[target] = source;
		}
		if (kept < targets.length) targets.length = kept;
	});
}

const none: readonly number[] = [];

const listOf = (items: number | readonly number[] = none) => (typeof items === 'number' ? [items] : items);

function unionOf(lists: readonly (readonly number[])[]): readonly number[] {
	const filled = lists.filter(list => list.length > 0);
	const [first = []] = filled;
	return filled.every(list => list === first) ? first : [...new Set(filled.flat())];
}
