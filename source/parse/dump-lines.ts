import {limits} from '../log/limits.ts';
import {detached} from '../store/node.ts';
import type {Store} from '../store/store.ts';
import {isNodeName} from '../terraform/address.ts';

const goType = /^\*?\w{1,100}\.\w{1,200}$/;
/** How far to look for a dependency, past those that a step removed. */
const mostSkipped = 32;

/**
 * Gives each distinct dump line an id. A dump mostly repeats the one before, and comparing a line with the expected one
 * takes a fifth of the time that hashing it does. A wrong guess costs only that time.
 */
export class DumpLineIds {
	readonly #ids = new Map<string, number>();
	readonly #texts: string[] = [];
	readonly #types = new Map<string, string>();
	readonly #store: Store;
	/** For each line, where it last stood as a node's own row. */
	readonly #positions: number[] = [];
	#model: Int32Array = new Int32Array(0);
	#expected = 0;
	#modelEnd = 0;
	/** A step often gives many nodes the same new edge. */
	#lastSurprise = -1;
	/** For each line, the surprise that last followed it: each build adds the same edges in the same order. */
	readonly #successors: number[] = [];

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

	textOf(id: number): string {
		return this.#texts[id]!;
	}

	/** The expected row came. */
	advance(): void {
		this.#expected++;
	}

	/** -1 for text that is no dump line. */
	idOf(text: string, isDependency: boolean, mayBeNew: boolean): number {
		const guess = this.expectedRow >> 1;
		if (guess !== -1 && this.#texts[guess] === text) {
			this.advance();
			return guess;
		}
		const id = this.#nearLastSurprise(text) ?? this.#ids.get(text) ?? (mayBeNew ? this.#define(text) : -1);
		if (id !== -1) this.#catchUp(id, isDependency);
		return id;
	}

	#nearLastSurprise(text: string): number | undefined {
		const last = this.#lastSurprise;
		if (last === -1) return undefined;
		if (this.#texts[last] === text) return last;
		const next = this.#successors[last]!;
		return next < this.#texts.length && this.#texts[next] === text ? next : undefined;
	}

	#catchUp(id: number, isDependency: boolean): void {
		if (!isDependency) {
			const position = this.#positions[id]!;
			if (position !== -1 && position < this.#modelEnd && this.#model[position] === id * 2) this.#expected = position + 1;
			return;
		}
		if (this.#lastSurprise !== -1 && this.#lastSurprise !== id) this.#successors[this.#lastSurprise] = id;
		this.#lastSurprise = id;
		const end = Math.min(this.#modelEnd, this.#expected + mostSkipped);
		for (let at = this.#expected; at < end && this.#model[at]! & 1; at++) if (this.#model[at]! >> 1 === id) this.#expected = at + 1;
	}

	#define(text: string): number {
		const dash = text.lastIndexOf(' - ');
		const type = dash > 0 ? this.#typeOf(text.slice(dash + 3)) : undefined;
		if (!type && (text.length > limits.nameLength || !isNodeName(text))) return -1;
		const own = detached(text);
		const id = this.#store.dumpLines.add(this.#store.nodes.intern(type ? own.slice(0, dash) : own), type);
		this.#ids.set(own, id);
		this.#texts.push(own);
		this.#positions.push(-1);
		this.#successors.push(id + 1);
		return id;
	}

	/** The one copy of a Go type's name, or undefined for other text. */
	#typeOf(text: string): string | undefined {
		const known = this.#types.get(text);
		if (known || !goType.test(text)) return known;
		const type = detached(text);
		this.#types.set(type, type);
		return type;
	}
}
