// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../log/bytes.ts';

const sampleBytes = 4;
const slotBits = 14;
const multiplier = 0x2c1b3c6d;
const shift = 32 - slotBits;
const slotOf = (sample: number) => Math.imul(sample, multiplier) >>> shift;

/** A key, and how far into it a sample lies. */
type Place<Value> = {key: Bytes; length: number; offset: number; value: Value};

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
				this.#places[this.#slots[slot]! - 1]!.push({key, length: text.length, offset, value});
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
		const step = this.#step;
		const last = end - sampleBytes;
		for (let at = nextHit(view, this.#slots, start, last, step); at <= last; ) {
			const places = this.#places[this.#slots[slotOf(view.getInt32(at, true))]! - 1]!;
			for (let index = 0; index < places.length; index++) {
				const {key, length, offset, value} = places[index]!;
				const first = at - offset;
				if (first >= start && first + length <= end && bytes.equals(first, key, 0, length))
					taker.take(value, first + length);
			}
			at = nextHit(view, this.#slots, at + step, last, step);
		}
	}
}

/** A loop of its own, with no call in it, stays in the processor's registers. */
function nextHit(words: DataView, slots: Uint8Array, from: number, last: number, step: number): number {
	let at = from;
	while (at <= last && slots[Math.imul(words.getInt32(at, true), multiplier) >>> shift] === 0) at += step;
	return at;
}
