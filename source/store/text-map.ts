import type {Bytes} from '../log/bytes.ts';
import {TextTable} from './text-table.ts';

/** A value for each distinct text, found by its bytes. */
export class TextMap<Value> {
	/** In the order that they were added. */
	readonly values: Value[] = [];
	readonly #texts = new TextTable();

	get(bytes: Bytes, start: number, end: number): Value | undefined {
		const id = this.#texts.find(bytes, start, end);
		return id === -1 ? undefined : this.values[id];
	}

	/** Takes a text that `get` did not find, and returns the value. */
	add(bytes: Bytes, start: number, end: number, value: Value): Value {
		this.#texts.add(bytes, start, end);
		this.values.push(value);
		return value;
	}
}
