import {Bytes} from '../log/bytes.ts';
import type {Entry} from '../log/entry.ts';
import {Dump, type DumpLines, rowOf} from '../store/dump.ts';
import type {Node} from '../store/node.ts';
import {compareBytes} from '../store/recover-indentation.ts';
import type {Body} from './context.ts';
import type {DumpLineIds} from './dump-lines.ts';

/** `ruled` ends in a line of dashes; `plain` has no end mark; `refused` is the untyped dump of a graph that failed validation. */
export type DumpStyle = 'ruled' | 'plain' | 'refused';

const largestPage = 2 ** 18;
const rule = Bytes.of('------');

/** Reads the rows of one dump after another. */
export class DumpReader implements Body {
	readonly isDump = true;
	/** Set while the line being read may be cut short. */
	isLastLine = false;
	readonly #ids: DumpLineIds;
	readonly #lines: DumpLines;
	#dump = new Dump(0, new Int32Array(1024), 0);
	#style: DumpStyle = 'plain';
	#onEnd: ((dump: Dump) => void) | undefined;
	#isOpen = false;
	#isTyped = false;
	#indent = 0;
	#dependencyIndent = 0;
	#hasStrayText = false;

	constructor(ids: DumpLineIds, lines: DumpLines) {
		this.#ids = ids;
		this.#lines = lines;
	}

	open(line: number, style: DumpStyle, onEnd: (dump: Dump) => void): Body {
		this.#ids.expect(this.#dump.page, this.#dump.start, this.#dump.end);
		this.#dump = new Dump(line, this.#dump.page, this.#dump.end);
		this.#style = style;
		this.#onEnd = onEnd;
		this.#isOpen = true;
		this.#hasStrayText = false;
		return this;
	}

	line(entry: Entry): boolean {
		if (!this.#isOpen) return false;
		const dump = this.#dump;
		const isFirst = dump.end === dump.start;
		if (entry.start === entry.end) {
			// Console text follows a refused graph after a blank line, and may name nodes.
			if (!isFirst && this.#style === 'refused') this.#close(true);
			return isFirst || this.#style === 'plain';
		}
		if (entry.end - entry.start === 6 && entry.bytes.has(entry.start, rule)) {
			this.#close(!this.#hasStrayText || this.#isConsistent());
			return true;
		}
		const isDependency = !isFirst && entry.indent > this.#indent;
		const id = this.#ids.idOf(entry, isDependency, !this.isLastLine);
		const isTyped = id !== -1 && this.#lines.types[id] !== undefined;
		if (isFirst) {
			this.#isTyped = isTyped || this.#style === 'ruled';
			this.#indent = entry.indent;
		}
		if (id === -1 || isTyped !== this.#isTyped) {
			this.#hasStrayText = true;
			return false;
		}
		if (isDependency) this.#dependencyIndent = entry.indent;
		this.#add(rowOf(id, isDependency));
		return true;
	}

	/**
	 * Takes the bare line at `start` if it is the row that the last dump had next, which most lines of a large log are.
	 * Returns where the following line starts, or -1 to leave the line to `line`.
	 */
	takeExpected(bytes: Bytes, start: number): number {
		const row = this.#isOpen && this.#dump.hasIndentation ? this.#ids.expectedRow : -1;
		if (row === -1 || (this.#lines.types[row >> 1] !== undefined) !== this.#isTyped) return -1;
		const {texts} = this.#ids;
		const {codes} = bytes;
		const from = start + (row & 1 ? this.#dependencyIndent : this.#indent);
		const end = from + texts.lengthOf(row >> 1);
		if (end >= codes.length || codes[end] !== 10) return -1;
		for (let at = start; at < from; at++) if (codes[at] !== 32) return -1;
		if (!texts.is(row >> 1, bytes, from, end)) return -1;
		this.#ids.advance();
		this.#add(row);
		return end + 1;
	}

	end(isProvisional: boolean): void {
		if (!this.#isOpen) return;
		if (!isProvisional) {
			this.#close((this.#style !== 'ruled' && !this.#hasStrayText) || this.#isConsistent());
			return;
		}
		// Only a refused graph is the last thing that a run logs.
		const hasRoot = () => this.#dump.rows.some(row => !(row & 1) && this.#lines.nodes[row >> 1]!.name === 'root');
		this.#dump.isWhole = this.#style === 'refused' && hasRoot() && this.#isConsistent();
		this.#deliver();
	}

	#add(row: number): void {
		const dump = this.#dump;
		if (row & 1) dump.hasIndentation = true;
		if (dump.end === dump.page.length) this.#moveToNewPage();
		dump.page[dump.end++] = row;
	}

	#close(isWhole: boolean): void {
		this.#dump.isWhole = isWhole;
		this.#isOpen = false;
		this.#deliver();
	}

	#deliver(): void {
		this.#onEnd?.(this.#dump);
		this.#onEnd = undefined;
	}

	/** Whether the nodes are in order and every dependency is one of them. Unindented rows are checked when they are recovered. */
	#isConsistent(): boolean {
		const {rows, hasIndentation} = this.#dump;
		if (!hasIndentation) return true;
		const listed = new Set<Node>();
		let previous = '';
		for (const row of rows) {
			if (row & 1) continue;
			const node = this.#lines.nodes[row >> 1]!;
			if (compareBytes(previous, node.name) > 0) return false;
			previous = node.name;
			listed.add(node);
		}
		return rows.every(row => listed.has(this.#lines.nodes[row >> 1]!));
	}

	#moveToNewPage(): void {
		const dump = this.#dump;
		const {rows} = dump;
		dump.page = new Int32Array(Math.max(rows.length * 2, Math.min(largestPage, dump.page.length * 4)));
		dump.page.set(rows);
		dump.start = 0;
		dump.end = rows.length;
	}
}
