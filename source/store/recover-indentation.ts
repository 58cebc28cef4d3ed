import type {DumpLines} from './dump.ts';
import type {Node} from './node.ts';

/**
 * Works out which rows of an unindented dump are dependencies, or gives undefined where more than one reading fits.
 * Nodes are printed in sorted order, so going backwards, each node's own row is the last one with its name
 * before the next node's row: a later one would be an edge to itself.
 */
export function recoverIndentation(
	flat: Int32Array,
	lines: DumpLines,
	mayRepeat: (node: Node) => boolean,
): Int32Array | undefined {
	const nodeAt = (index: number) => lines.nodes[flat[index]! >> 1]!;
	const distinct = new Set(Array.from(flat, (_, index) => nodeAt(index)));
	const sorted = [...distinct].sort((a, b) => compareBytes(a.name, b.name));
	const rank = new Map(sorted.map((node, index) => [node, index]));
	const rows = flat.slice();
	let wanted = sorted.length - 1;
	let blockEnd = flat.length;
	let following = Number.POSITIVE_INFINITY;
	for (let index = flat.length - 1; index >= 0; index--) {
		const own = rank.get(nodeAt(index))!;
		if (own === wanted) {
			if (mayRepeat(nodeAt(index)) && repeatsAbove(flat, index, blockEnd)) return undefined;
			blockEnd = index;
			wanted--;
			following = Number.POSITIVE_INFINITY;
		} else if (own < following && wanted >= 0) {
			rows[index]! |= 1;
			following = own;
		} else {
			return undefined;
		}
	}
	return wanted === -1 ? rows : undefined;
}

/** Nodes that share a name print the same rows again, which also reads as edges from the node before. */
function repeatsAbove(flat: Int32Array, start: number, end: number): boolean {
	return flat.subarray(start, end).every((row, offset) => flat[start - (end - start) + offset] === row);
}

/** Go's order, by UTF-8 bytes. It differs from JavaScript's only in putting surrogate pairs after all else. */
export function compareBytes(a: string, b: string): number {
	const length = Math.min(a.length, b.length);
	let at = 0;
	while (at < length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
	return at === length ? a.length - b.length : a.codePointAt(at)! - b.codePointAt(at)!;
}
