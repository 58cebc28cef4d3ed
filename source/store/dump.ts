import type {Node} from './node.ts';

/** The distinct lines of all dumps. */
export class DumpLines {
	readonly nodes: Node[] = [];
	readonly types: (string | undefined)[] = [];

	add(node: Node, type: string | undefined): number {
		this.types.push(type);
		return this.nodes.push(node) - 1;
	}

	/** For each line, 1 if it names one of the nodes. */
	naming(nodes: ReadonlySet<Node>): Uint8Array {
		return Uint8Array.from(this.nodes, node => Number(nodes.has(node)));
	}

	nodeOf(row: number): Node {
		const node = this.nodes[lineIdOf(row)];
		if (!node) throw new RangeError(`No dump has the row ${row}.`);
		return node;
	}
}

/** A row is a line's id, doubled, plus one if it is indented as a dependency. */
export const rowOf = (lineId: number, isDependency: boolean) => lineId * 2 + (isDependency ? 1 : 0);
export const lineIdOf = (row: number) => row >> 1;
export const isDependencyRow = (row: number) => (row & 1) === 1;

/** A graph as the log printed it: rows `start` to `end` of a page that it shares with other dumps. */
export class Dump {
	readonly line: number;
	page: Int32Array;
	start: number;
	end: number;
	hasIndentation = false;
	/** Whether the log shows where it ends. */
	isWhole = false;

	constructor(line: number, page: Int32Array, start: number) {
		this.line = line;
		this.page = page;
		this.start = this.end = start;
	}

	get rows(): Int32Array {
		return this.page.subarray(this.start, this.end);
	}
}
