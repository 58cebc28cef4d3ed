import {addTo} from '../../store/groups.ts';

type Edges = readonly (readonly number[])[];

/** The edges that close a loop, by the item that they leave, and all the others. */
export type Split = {forward: number[][]; back: Map<number, number[]>};

/** Past this many items, the sets that find implied edges would take more time than the lanes that they save. */
const mostReduced = 4000;
const wordBits = 32;

/** A depth-first search from item 0. An edge to an item that it is still inside closes a loop. */
export function splitLoops(edges: number[][]): Split {
	const [unseen, inside, left] = [0, 1, 2];
	const states = new Uint8Array(edges.length);
	const back: Split['back'] = new Map();
	const edgesTaken = new Int32Array(edges.length);
	const stack = [0];
	states[0] = inside;
	for (let item = stack.at(-1); item !== undefined; item = stack.at(-1)) {
		const taken = edgesTaken[item] ?? 0;
		const target = edges[item]?.[taken];
		edgesTaken[item] = taken + 1;
		if (target === undefined) {
			states[item] = left;
			stack.pop();
		} else if (states[target] === inside) {
			addTo(back, item, target);
		} else if (states[target] === unseen) {
			states[target] = inside;
			stack.push(target);
		}
	}
	if (back.size === 0) return {forward: edges, back};
	const forward = edges.map((targets, item) => {
		const closing = back.get(item);
		return closing ? targets.filter(target => !closing.includes(target)) : targets;
	});
	return {forward, back};
}

/** Each item after all that lead to it, and as close below the last of them as it can be. */
export function inDependencyOrder(forward: Edges): number[] {
	const awaited = new Int32Array(forward.length);
	for (const targets of forward) for (const target of targets) awaited[target] = (awaited[target] ?? 0) + 1;
	const order: number[] = [];
	const ready = [0];
	for (let item = ready.pop(); item !== undefined; item = ready.pop()) {
		order.push(item);
		const branches: number[] = [];
		for (const target of forward[item] ?? []) {
			awaited[target] = (awaited[target] ?? 0) - 1;
			// Leaves go first, so that the last branch can take over its parent's lane.
			if (awaited[target] === 0) (forward[target]?.length ? branches : order).push(target);
		}
		for (const branch of branches.reverse()) ready.push(branch);
	}
	return order;
}

/** Drops each edge that a longer path implies, as Terraform does with its own graphs. */
export function withoutImplied(forward: number[][]): number[][] {
	if (forward.length > mostReduced) return forward;
	const words = Math.ceil(forward.length / wordBits);
	const reached = forward.map(() => new Int32Array(words));
	const has = (set: Int32Array, item: number) => ((set[Math.floor(item / wordBits)] ?? 0) >>> (item % wordBits)) & 1;
	const reduced = [...forward];
	for (const item of inDependencyOrder(forward).reverse()) {
		const [own, targets] = [reached[item], forward[item]];
		if (!own || !targets) continue;
		for (const target of targets) {
			const theirs = reached[target] ?? own;
			for (let word = 0; word < words; word++) own[word] = (own[word] ?? 0) | (theirs[word] ?? 0);
		}
		reduced[item] = targets.filter(target => !has(own, target));
		for (const target of targets) {
			const word = Math.floor(target / wordBits);
			own[word] = (own[word] ?? 0) | (1 << (target % wordBits));
		}
	}
	return reduced;
}
