import {type DumpLines, lineIdOf, rowOf} from './dump.ts';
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
	const listed = Array.from(flat, (row, index) => ({row, index, node: lines.nodeOf(row)}));
	const sorted = [...new Set(listed.map(({node}) => node))].sort((a, b) => compareBytes(a.name, b.name));
	const rank = new Map(sorted.map((node, index) => [node, index]));
	const rows = flat.slice();
	let wanted = sorted.length - 1;
	let blockEnd = flat.length;
	let following = Number.POSITIVE_INFINITY;
	for (const {row, index, node} of listed.reverse()) {
		const own = rank.get(node) ?? 0;
		if (own === wanted) {
			if (mayRepeat(node) && repeatsAbove(flat, index, blockEnd)) return undefined;
			blockEnd = index;
			wanted--;
			following = Number.POSITIVE_INFINITY;
		} else if (own < following && wanted >= 0) {
			rows[index] = rowOf(lineIdOf(row), true);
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
	return at === length ? a.length - b.length : (a.codePointAt(at) ?? 0) - (b.codePointAt(at) ?? 0);
}
