import {Bytes} from '../log/bytes.ts';
import type {Entry} from '../log/entry.ts';
import {limits} from '../log/limits.ts';
import type {Store} from '../store/store.ts';
import {TextTable} from '../store/text-table.ts';
import {isNodeName} from '../terraform/address.ts';

const dash = Bytes.of(' - ');
const goType = /^\*?\w{1,100}\.\w{1,200}$/;
/** How far to look for a dependency, past those that a step removed. */
const mostSkipped = 32;

/**
 * Gives each distinct dump line an id. A dump mostly repeats the one before, and comparing a line with the expected one
 * takes a fifth of the time that hashing it does. A wrong guess costs only that time.
 */
export class DumpLineIds {
	readonly texts = new TextTable();
	readonly #typeTexts = new TextTable();
	readonly #types: string[] = [];
	readonly #store: Store;
	/** For each line, where it last stood as a node's own row. */
	readonly #positions: number[] = [];
	#model: Int32Array = new Int32Array(0);
	#expected = 0;
	#modelEnd = 0;

	constructor(store: Store) {
		this.#store = store;
	}

	/** The next lines will probably be rows `start` to `end` of the page. */
	expect(page: Int32Array, start: number, end: number): void {
		this.#model = page;
		this.#expected = start;
		this.#modelEnd = end;
		if (end - start > mostSkipped) for (let at = start; at < end; at++) if (!(page[at]! & 1)) this.#positions[page[at]! >> 1] = at;
	}

	/** The row that should come next, or -1. */
	get expectedRow(): number {
		return this.#expected < this.#modelEnd ? this.#model[this.#expected]! : -1;
	}

	/** The expected row came. */
	advance(): void {
		this.#expected++;
	}

	/** -1 for text that is no dump line. */
	idOf({bytes, start, end}: Entry, isDependency: boolean, mayBeNew: boolean): number {
		const guess = this.expectedRow >> 1;
		if (guess !== -1 && this.texts.is(guess, bytes, start, end)) {
			this.advance();
			return guess;
		}
		const id = this.texts.find(bytes, start, end);
		if (id === -1) return mayBeNew ? this.#define(bytes, start, end) : -1;
		this.#catchUp(id, isDependency);
		return id;
	}

	#catchUp(id: number, isDependency: boolean): void {
		if (!isDependency) {
			const position = this.#positions[id]!;
			if (position !== -1 && position < this.#modelEnd && this.#model[position] === id * 2) this.#expected = position + 1;
			return;
		}
		const end = Math.min(this.#modelEnd, this.#expected + mostSkipped);
		for (let at = this.#expected; at < end && this.#model[at]! & 1; at++) if (this.#model[at]! >> 1 === id) this.#expected = at + 1;
	}

	#define(bytes: Bytes, start: number, end: number): number {
		const nameEnd = bytes.codes.lastIndexOf(32, end - 1) - 2;
		const type = nameEnd > start && bytes.has(nameEnd, dash) ? this.#typeOf(bytes, nameEnd + 3, end) : undefined;
		if (!type) {
			const text = bytes.text(start, end);
			if (text.length > limits.nameLength || !isNodeName(text)) return -1;
		}
		this.texts.add(bytes, start, end);
		this.#positions.push(-1);
		return this.#store.dumpLines.add(this.#store.nodes.internAt(bytes, start, type ? nameEnd : end), type);
	}

	/** The one copy of a Go type's name, or undefined for other text. */
	#typeOf(bytes: Bytes, start: number, end: number): string | undefined {
		const known = this.#typeTexts.find(bytes, start, end);
		if (known !== -1) return this.#types[known];
		const type = bytes.text(start, end);
		if (!goType.test(type)) return undefined;
		this.#types[this.#typeTexts.add(bytes, start, end)] = type;
		return type;
	}
}
