// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../log/bytes.ts';

const sampleBytes = 4;
const slotBits = 14;
const slotOf = (sample: number) => Math.imul(sample, 0x9e3779b1) >>> (32 - slotBits);

/** A key, and how far into it a sample lies. */
type Place<Value> = {key: Bytes; offset: number; value: Value};

let viewed: Buffer | undefined;
let view: DataView = new DataView(new ArrayBuffer(0));

/**
 * Finds any of several keys in a line without looking at every byte. It takes a sample at steps so short that one
 * must fall within each key, and nearly all samples are part of no key.
 */
export class KeyFinder<Value> {
	readonly #step: number;
	/** One more than the index of a sample's places, or zero. */
	readonly #slots = new Uint8Array(2 ** slotBits);
	readonly #places: Place<Value>[][] = [];

	constructor(keys: [text: string, value: Value][]) {
		this.#step = Math.min(...keys.map(([text]) => text.length)) - sampleBytes + 1;
		for (const [text, value] of keys) {
			const key = Bytes.of(text);
			// Keys differ most at their ends.
			for (let offset = text.length - sampleBytes, left = this.#step; left > 0; offset--, left--) {
				const slot = slotOf(key.codes.readInt32LE(offset));
				this.#slots[slot] ||= this.#places.push([]);
				this.#places[this.#slots[slot]! - 1]!.push({key, offset, value});
			}
		}
	}

	/** Tells `taker` of each key between `start` and `end`, and where the text after it starts. */
	find(bytes: Bytes, start: number, end: number, taker: {take(value: Value, at: number): void}): void {
		const {codes} = bytes;
		if (codes !== viewed) {
			viewed = codes;
			view = new DataView(codes.buffer, codes.byteOffset, codes.length);
		}
		const words = view;
		const slots = this.#slots;
		const step = this.#step;
		for (let at = start; at <= end - sampleBytes; at += step) {
			const found = slots[slotOf(words.getInt32(at, true))]!;
			if (found === 0) continue;
			for (const {key, offset, value} of this.#places[found - 1]!) {
				const after = at - offset + key.codes.length;
				if (after <= end && at - offset >= start && bytes.equals(at - offset, key, 0, key.codes.length))
					taker.take(value, after);
			}
		}
	}
}
