// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed within their bounds, in hot loops.
import {DumpLines, isDependencyRow, lineIdOf, rowOf} from './dump.ts';
import type {Node} from './node.ts';

export type Edge = {from: Node; to: Node};
export type Neighbours = (node: Node) => readonly Node[];

/** Why a graph is less than the whole truth. */
export type Doubt =
	/** The log ends inside the dump, or rows are missing from it. */
	| 'cut'
	/** Its indentation is lost, and more than one reading fits: only the nodes are known. */
	| 'ambiguous'
	/** Several nodes share a name, and Terraform prints one node's edges for all of them. */
	| 'duplicates'
	/** There is no dump: it is built from the lines that report references and providers. */
	| 'inferred';

/** More than a log may name. */
const nodeIdRange = 2 ** 22;
/** Spreads consecutive ids over a hash table. */
const goldenRatio = 0x9e3779b1;

export const edgeKey = (from: Node, to: Node) => from.id * nodeIdRange + to.id;

/** Nodes and edges, read straight from the rows of a dump, so that opening a graph is one scan. */
export class Graph {
	readonly nodes: Node[] = [];
	readonly edgeCount: number;
	readonly doubt: Doubt | undefined;
	readonly #rows: Int32Array;
	readonly #lines: DumpLines;
	/** A hash table from a node to its row, plus one. A Map is five times as large, and dozens of graphs are open. */
	readonly #slots: Int32Array;
	/** For each slot, where its dependents start in `lineIds`. */
	#dependents: {starts: Int32Array; lineIds: Int32Array} | undefined;

	constructor(rows: Int32Array, lines: DumpLines, doubt?: Doubt) {
		this.#rows = rows;
		this.#lines = lines;
		let blocks = 0;
		for (let at = 0; at < rows.length; at++) if (!isDependencyRow(rows[at]!)) blocks++;
		this.#slots = new Int32Array(2 ** (33 - Math.clz32(blocks)));
		for (let at = 0; at < rows.length; at++) {
			const slot = isDependencyRow(rows[at]!) ? -1 : this.#slotOf(this.#nodeAt(at));
			if (slot === -1 || this.#slots[slot] !== 0) continue;
			this.#slots[slot] = at + 1;
			this.nodes.push(this.#nodeAt(at));
		}
		let edges = 0;
		this.#eachEdge(() => edges++);
		this.edgeCount = edges;
		this.doubt = doubt ?? (blocks > this.nodes.length ? 'duplicates' : undefined);
	}

	/** Edges to nodes that are not listed are left out. */
	static of(nodes: Iterable<Node>, dependencies: (node: Node) => Iterable<Node>, doubt?: Doubt): Graph {
		const lines = new DumpLines();
		const ids = new Map(Array.from(nodes, node => [node, lines.add(node, undefined)]));
		const rows: number[] = [];
		for (const [node, id] of ids) {
			rows.push(rowOf(id, false));
			for (const to of dependencies(node)) {
				const toId = ids.get(to);
				if (toId !== undefined) rows.push(rowOf(toId, true));
			}
		}
		return new Graph(Int32Array.from(rows), lines, doubt);
	}

	has(node: Node): boolean {
		return this.#rowOf(node) !== -1;
	}

	typeOf(node: Node): string | undefined {
		return this.has(node) ? this.#lines.types[lineIdOf(this.#rows[this.#rowOf(node)]!)] : undefined;
	}

	readonly dependencies: Neighbours = node => {
		const found: Node[] = [];
		for (let at = this.#rowOf(node) + 1; at > 0 && at < this.#rows.length && isDependencyRow(this.#rows[at]!); at++) {
			if (found.length === 0 || this.#nodeAt(at) !== found[found.length - 1]) found.push(this.#nodeAt(at));
		}
		return found;
	};

	readonly dependents: Neighbours = node => {
		this.#dependents ??= this.#reversed();
		const {starts, lineIds} = this.#dependents;
		const slot = this.#slotOf(node);
		const found: Node[] = [];
		for (let at = starts[slot]!; at < starts[slot + 1]!; at++) found.push(this.#lines.nodes[lineIds[at]!]!);
		return found;
	};

	hasEdge(from: Node, to: Node): boolean {
		return this.dependencies(from).includes(to);
	}

	/** The edges that start or end at any of the nodes. */
	edgesTouching(nodes: ReadonlySet<Node>): Edge[] {
		const isOwn = this.#lines.naming(nodes);
		const isOwnRow = (at: number) => isOwn[lineIdOf(this.#rows[at]!)] === 1;
		return this.#edgesWhere((from, to) => isOwnRow(from) || isOwnRow(to));
	}

	edges(): Edge[] {
		return this.#edgesWhere(() => true);
	}

	#nodeAt(row: number): Node {
		return this.#lines.nodeOf(this.#rows[row]!);
	}

	/** The node's slot, or the empty one that it would take. */
	#slotOf(node: Node): number {
		const mask = this.#slots.length - 1;
		let slot = (Math.imul(node.id, goldenRatio) >>> 8) & mask;
		while (this.#slots[slot] !== 0 && this.#nodeAt(this.#slots[slot]! - 1) !== node) slot = (slot + 1) & mask;
		return slot;
	}

	#rowOf(node: Node): number {
		return this.#slots[this.#slotOf(node)]! - 1;
	}

	/** Visits the two rows of each distinct edge. */
	#eachEdge(visit: (from: number, to: number) => void): void {
		const rows = this.#rows;
		let from = -1;
		for (let at = 0; at < rows.length; at++) {
			if (!isDependencyRow(rows[at]!)) from = this.#rowOf(this.#nodeAt(at)) === at ? at : -1;
			else if (from !== -1 && (at === from + 1 || this.#nodeAt(at) !== this.#nodeAt(at - 1))) visit(from, at);
		}
	}

	#edgesWhere(isWanted: (from: number, to: number) => boolean): Edge[] {
		const edges: Edge[] = [];
		this.#eachEdge((from, to) => {
			if (isWanted(from, to)) edges.push({from: this.#nodeAt(from), to: this.#nodeAt(to)});
		});
		return edges;
	}

	#reversed(): {starts: Int32Array; lineIds: Int32Array} {
		const starts = new Int32Array(this.#slots.length + 2);
		const lineIds = new Int32Array(this.edgeCount);
		// For each edge, the slot of its end and then the line of its start, so that each end is looked up once.
		const pairs = new Int32Array(this.edgeCount * 2);
		let filled = 0;
		// A counting sort. The counts stand two places on, so that filling leaves each start in its own.
		this.#eachEdge((from, to) => {
			const slot = this.#slotOf(this.#nodeAt(to));
			if (this.#slots[slot] === 0) return;
			starts[slot + 2]!++;
			pairs[filled++] = slot;
			pairs[filled++] = lineIdOf(this.#rows[from]!);
		});
		for (let slot = 2; slot < starts.length; slot++) starts[slot]! += starts[slot - 1]!;
		for (let at = 0; at < filled; at += 2) lineIds[starts[pairs[at]! + 1]!++] = pairs[at + 1]!;
		return {starts, lineIds};
	}
}
