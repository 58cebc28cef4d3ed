import {Bytes} from '../../log/bytes.ts';
import {space} from '../../log/codes.ts';
import {limits} from '../../log/limits.ts';
import type {Store} from '../../store/store.ts';
import {TextMap} from '../../store/text-map.ts';
import {TextTable} from '../../store/text-table.ts';
import {isNodeName} from '../../terraform/address.ts';
import {withheld} from '../sharing.ts';

const dash = Bytes.of(' - ');
const goType = /^\*?\w{1,100}\.\w{1,200}(?:\[\S{1,300}\])?$/;
const quoted = /"(?:[^"\\]|\\.)*"/g;
/** What the console's sentences and boxes have, and no node's name. */
const signOfProse = /: | = |[.:!?]$|^[^\w(<]/;

function mayBeAnyNode(text: string): boolean {
	return !signOfProse.test(text.replace(quoted, '')) && !text.includes(withheld);
}

/** Gives each distinct dump line an id. A line is a node's name and, in most versions, its Go type. */
export class DumpLineIds {
	/** A line has the same id here as in the store. */
	readonly texts = new TextTable();
	readonly #store: Store;
	readonly #types = new TextMap<string>();

	constructor(store: Store) {
		this.#store = store;
	}

	/**
	 * Takes a text that has no id yet. Returns -1 if it is no dump line. A line with no type needs the shape of an
	 * address, unless `isSurelyInside` says that the dump has neither ended nor been interrupted.
	 */
	define(bytes: Bytes, start: number, end: number, isSurelyInside: boolean): number {
		let typeStart = end;
		while (typeStart > start && bytes.codes[typeStart - 1] !== space) typeStart--;
		const nameEnd = typeStart - dash.codes.length;
		const type = nameEnd > start && bytes.has(nameEnd, dash) ? this.#typeOf(bytes, typeStart, end) : undefined;
		if (!type) {
			const text = bytes.text(start, end);
			if (text.length > limits.nameLength || !(isSurelyInside ? mayBeAnyNode(text) : isNodeName(text))) return -1;
		}
		const node = this.#store.nodes.internAt(bytes, start, type ? nameEnd : end);
		this.texts.add(bytes, start, end);
		return this.#store.dumpLines.add(node, type);
	}

	/** The one copy of a Go type's name, or undefined for other text. */
	#typeOf(bytes: Bytes, start: number, end: number): string | undefined {
		const known = this.#types.get(bytes, start, end);
		if (known !== undefined) return known;
		const type = bytes.text(start, end);
		return goType.test(type) ? this.#types.add(bytes, start, end, type) : undefined;
	}
}
