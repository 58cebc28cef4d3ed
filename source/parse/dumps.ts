import type {Entry} from '../log/entry.ts';
import {limits} from '../log/limits.ts';
import {Dump, type DumpLines, rowOf} from '../store/dump.ts';
import {detached, type Node} from '../store/node.ts';
import {compareBytes} from '../store/recover-indentation.ts';
import type {Store} from '../store/store.ts';
import {isNodeName} from '../terraform/address.ts';
import type {Body} from './context.ts';

/** `ruled` ends in a line of dashes; `plain` has no end mark; `refused` is the untyped dump of a graph that failed validation. */
export type DumpStyle = 'ruled' | 'plain' | 'refused';

const goType = /^\*?\w{1,100}\.\w{1,200}$/;
const largestPage = 2 ** 18;

/** Gives each distinct dump line an id. */
export class DumpLineIds {
	readonly #ids = new Map<string, number>();
	readonly #texts: string[] = [];
	/** For each line, the line that last followed it. Dumps repeat each other, so this guess spares most hashing. */
	readonly #followers: number[] = [];
	readonly #types = new Map<string, string>();
	readonly #store: Store;
	#previous = -1;

	constructor(store: Store) {
		this.#store = store;
	}

	/** -1 for text that is no dump line. */
	idOf(text: string, mayBeNew: boolean): number {
		const guess = this.#previous === -1 ? -1 : this.#followers[this.#previous]!;
		const id = guess !== -1 && this.#texts[guess] === text ? guess : (this.#ids.get(text) ?? (mayBeNew ? this.#define(text) : -1));
		if (id === -1) return id;
		if (this.#previous !== -1) this.#followers[this.#previous] = id;
		this.#previous = id;
		return id;
	}

	#define(text: string): number {
		const dash = text.lastIndexOf(' - ');
		const isTyped = dash > 0 && goType.test(text.slice(dash + 3));
		if (!isTyped && (text.length > limits.nameLength || !isNodeName(text))) return -1;
		const own = detached(text);
		const type = isTyped ? (this.#types.get(own.slice(dash + 3)) ?? own.slice(dash + 3)) : undefined;
		if (type) this.#types.set(type, type);
		const id = this.#store.dumpLines.add(this.#store.nodes.intern(isTyped ? own.slice(0, dash) : own), type);
		this.#ids.set(own, id);
		this.#texts.push(own);
		this.#followers.push(-1);
		return id;
	}
}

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
	#hasStrayText = false;

	constructor(ids: DumpLineIds, lines: DumpLines) {
		this.#ids = ids;
		this.#lines = lines;
	}

	open(line: number, style: DumpStyle, onEnd: (dump: Dump) => void): Body {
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
		const text = entry.content;
		if (text.length === 6 && text === '------') {
			this.#close(!this.#hasStrayText || this.#isConsistent());
			return true;
		}
		const id = this.#ids.idOf(text, !this.isLastLine);
		const isTyped = id !== -1 && this.#lines.types[id] !== undefined;
		if (isFirst) {
			this.#isTyped = isTyped || this.#style === 'ruled';
			this.#indent = entry.indent;
		}
		if (id === -1 || isTyped !== this.#isTyped) {
			this.#hasStrayText = true;
			return false;
		}
		const isDependency = entry.indent > this.#indent;
		if (isDependency) dump.hasIndentation = true;
		if (dump.end === dump.page.length) this.#moveToNewPage();
		dump.page[dump.end++] = rowOf(id, isDependency);
		return true;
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
