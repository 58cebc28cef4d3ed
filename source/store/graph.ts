import {DumpLines, rowOf} from './dump.ts';
import {addTo} from './groups.ts';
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

const none: readonly Node[] = [];

export const edgeKey = (from: Node, to: Node) => from.id * 2 ** 22 + to.id;

/** Nodes and edges, read straight from the rows of a dump, so that opening a graph is one scan. */
export class Graph {
	readonly nodes: Node[] = [];
	readonly edgeCount: number;
	readonly doubt: Doubt | undefined;
	readonly #rows: Int32Array;
	readonly #lines: DumpLines;
	readonly #rowOf = new Map<Node, number>();
	#dependents: Map<Node, Node[]> | undefined;

	constructor(rows: Int32Array, lines: DumpLines, doubt?: Doubt) {
		this.#rows = rows;
		this.#lines = lines;
		let edges = 0;
		let isRepeat = false;
		let hasRepeats = false;
		let previous: Node | undefined;
		for (let at = 0; at < rows.length; at++) {
			const node = lines.nodes[rows[at]! >> 1]!;
			if (rows[at]! & 1) {
				if (!isRepeat && node !== previous) edges++;
				previous = node;
				continue;
			}
			previous = undefined;
			isRepeat = this.#rowOf.has(node);
			hasRepeats ||= isRepeat;
			if (!isRepeat) this.#rowOf.set(node, at);
			if (!isRepeat) this.nodes.push(node);
		}
		this.edgeCount = edges;
		this.doubt = doubt ?? (hasRepeats ? 'duplicates' : undefined);
	}

	/** Edges to nodes that are not listed are left out. */
	static of(nodes: Iterable<Node>, dependencies: (node: Node) => Iterable<Node>, doubt?: Doubt): Graph {
		const lines = new DumpLines();
		const ids = new Map(Array.from(nodes, node => [node, lines.add(node, undefined)]));
		const rows: number[] = [];
		for (const [node, id] of ids) {
			rows.push(rowOf(id, false));
			for (const to of dependencies(node)) if (ids.has(to)) rows.push(rowOf(ids.get(to)!, true));
		}
		return new Graph(Int32Array.from(rows), lines, doubt);
	}

	has(node: Node): boolean {
		return this.#rowOf.has(node);
	}

	typeOf(node: Node): string | undefined {
		const at = this.#rowOf.get(node);
		return at === undefined ? undefined : this.#lines.types[this.#rows[at]! >> 1];
	}

	readonly dependencies: Neighbours = node => {
		const start = this.#rowOf.get(node);
		if (start === undefined) return none;
		const found: Node[] = [];
		for (let at = start + 1; at < this.#rows.length && this.#rows[at]! & 1; at++) {
			const to = this.#lines.nodes[this.#rows[at]! >> 1]!;
			if (found.length === 0 || to !== found[found.length - 1]) found.push(to);
		}
		return found;
	};

	readonly dependents: Neighbours = node => {
		if (!this.#dependents) {
			this.#dependents = new Map();
			for (const from of this.nodes) for (const to of this.dependencies(from)) addTo(this.#dependents, to, from);
		}
		return this.#dependents.get(node) ?? none;
	};

	hasEdge(from: Node, to: Node): boolean {
		return this.dependencies(from).includes(to);
	}

	/** The edges that start or end at any of the nodes. */
	edgesTouching(nodes: ReadonlySet<Node>): Edge[] {
		const isOwn = Uint8Array.from(this.#lines.nodes, node => Number(nodes.has(node)));
		const edges: Edge[] = [];
		let from = 0;
		for (const row of this.#rows) {
			if (!(row & 1)) from = row >> 1;
			else if (isOwn[from] || isOwn[row >> 1]) edges.push({from: this.#lines.nodes[from]!, to: this.#lines.nodes[row >> 1]!});
		}
		return edges;
	}

	edges(): Edge[] {
		return this.nodes.flatMap(from => this.dependencies(from).map(to => ({from, to})));
	}
}
