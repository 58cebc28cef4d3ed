import {Bytes} from '../../log/bytes.ts';
import {newline, space} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {Dump, type DumpLines, isDependencyRow, rowOf} from '../../store/dump.ts';
import type {Node} from '../../store/node.ts';
import {compareBytes} from '../../store/recover-indentation.ts';
import type {Body} from '../context.ts';
import type {DumpLineIds} from './dump-lines.ts';
import {ExpectedRows} from './expected-rows.ts';

/**
 * `ruled` ends in a line of dashes; `plain` has no end mark; `refused` is the untyped dump of a graph that failed
 * validation.
 */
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
	readonly #expected = new ExpectedRows();
	#dump = new Dump(0, new Int32Array(1024), 0);
	#style: DumpStyle = 'plain';
	#onEnd: ((dump: Dump) => void) | undefined;
	#isOpen = false;
	#isTyped = false;
	/** That of the dump before, from which rows are expected. */
	#wasTyped = false;
	#indent = 0;
	#hasStrayText = false;
	#lastUnexpected = 0;

	constructor(ids: DumpLineIds, lines: DumpLines) {
		this.#ids = ids;
		this.#lines = lines;
	}

	open(line: number, style: DumpStyle, onEnd: (dump: Dump) => void): Body {
		this.#expected.follow(this.#dump);
		this.#wasTyped = this.#isTyped;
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
		if (entry.end - entry.start === rule.codes.length && entry.startsWith(rule)) {
			this.#close(!this.#hasStrayText || this.#isConsistent());
			return true;
		}
		const isDependency = !isFirst && entry.indent > this.#indent;
		const known = this.#knownId(entry.bytes, entry.start, entry.end, isDependency);
		const isSurelyInside = this.#style === 'refused' && !this.#hasStrayText;
		const id =
			known !== -1 || this.isLastLine ? known : this.#ids.define(entry.bytes, entry.start, entry.end, isSurelyInside);
		const isTyped = id !== -1 && this.#lines.types[id] !== undefined;
		if (isFirst) {
			this.#isTyped = isTyped || this.#style === 'ruled';
			this.#indent = entry.indent;
		}
		if (id === -1 || isTyped !== this.#isTyped) {
			this.#hasStrayText = true;
			return false;
		}
		this.#add(rowOf(id, isDependency));
		return true;
	}

	/**
	 * Takes the bare lines from `from` on, for as long as they are rows that a dump has had before, which most lines of a
	 * large log are. Returns where the next line starts, and counts those taken on the entry.
	 */
	takeKnown(entry: Entry, from: number): number {
		const dump = this.#dump;
		if (!this.#isOpen || !dump.hasIndentation || this.#wasTyped !== this.#isTyped) return from;
		const {bytes} = entry;
		const {codes, length} = bytes;
		const {types} = this.#lines;
		const {texts} = this.#ids;
		const expected = this.#expected;
		let start = from;
		let {line} = entry;
		for (; start < length; line++) {
			let at = start;
			while (at < length && codes[at] === space) at++;
			const isDependency = at - start > this.#indent;
			const guess = expected.next;
			let end = guess === -1 ? length : at + texts.lengthOf(guess);
			let id = guess;
			if (end < length && codes[end] === newline && texts.is(guess, bytes, at, end)) expected.advance();
			else {
				end = bytes.lineEnd(at);
				id = end === -1 ? -1 : this.#unexpectedId(bytes, at, end, isDependency);
				if (id === -1 || (types[id] !== undefined) !== this.#isTyped) break;
			}
			this.#add(rowOf(id, isDependency));
			start = end + 1;
		}
		entry.line = line;
		return start;
	}

	/** -1 for a text that no dump has had. */
	#knownId(bytes: Bytes, start: number, end: number, isDependency: boolean): number {
		const {texts} = this.#ids;
		const guess = this.#expected.next;
		if (guess === -1 || !texts.is(guess, bytes, start, end)) return this.#unexpectedId(bytes, start, end, isDependency);
		this.#expected.advance();
		return guess;
	}

	#unexpectedId(bytes: Bytes, start: number, end: number, isDependency: boolean): number {
		// A step mostly adds one dependency to many nodes, or many to one node in the order of their ids.
		const id = this.#ids.texts.findNear(this.#lastUnexpected, bytes, start, end);
		if (id === -1) return id;
		this.#lastUnexpected = id;
		this.#expected.catchUp(rowOf(id, isDependency));
		return id;
	}

	end(isProvisional: boolean): void {
		if (!this.#isOpen) return;
		if (!isProvisional) {
			this.#close((this.#style !== 'ruled' && !this.#hasStrayText) || this.#isConsistent());
			return;
		}
		// Only a refused graph is the last thing that a run logs.
		const isRoot = (row: number) => !isDependencyRow(row) && this.#lines.nodeOf(row).address.role === 'root';
		this.#dump.isWhole = this.#style === 'refused' && this.#dump.rows.some(isRoot) && this.#isConsistent();
		this.#deliver();
	}

	#add(row: number): void {
		const dump = this.#dump;
		if (isDependencyRow(row)) dump.hasIndentation = true;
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

	/** Whether the nodes are in order and every dependency is one of them. Recovering indentation has its own check. */
	#isConsistent(): boolean {
		const {rows, hasIndentation} = this.#dump;
		if (!hasIndentation) return true;
		const listed = new Set<Node>();
		let previous = '';
		for (const row of rows) {
			if (isDependencyRow(row)) continue;
			const node = this.#lines.nodeOf(row);
			if (compareBytes(previous, node.name) > 0) return false;
			previous = node.name;
			listed.add(node);
		}
		return rows.every(row => listed.has(this.#lines.nodeOf(row)));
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
