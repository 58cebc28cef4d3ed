import {Bytes} from '../log/bytes.ts';
import {TextTable} from './text-table.ts';

/** A value for each distinct text, found by its bytes. */
export class TextMap<Value> {
	/** In the order that they were added. */
	readonly values: Value[] = [];
	readonly #texts = new TextTable();
	/** Lines in a row mostly ask for one text, or for texts in the order in which they first came. */
	#latest = 0;

	static of<Value>(entries: [text: string, value: Value][]): TextMap<Value> {
		const map = new TextMap<Value>();
		for (const [text, value] of entries) map.add(Bytes.of(text), 0, Buffer.byteLength(text), value);
		return map;
	}

	get(bytes: Bytes, start: number, end: number): Value | undefined {
		const id = this.#texts.findNear(this.#latest, bytes, start, end);
		if (id === -1) return undefined;
		this.#latest = id;
		return this.values[id];
	}

	/** Takes a text that `get` did not find, and returns the value. */
	add(bytes: Bytes, start: number, end: number, value: Value): Value {
		this.#latest = this.#texts.add(bytes, start, end);
		this.values.push(value);
		return value;
	}
}
