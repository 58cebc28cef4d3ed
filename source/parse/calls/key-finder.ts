// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../log/bytes.ts';

enum Sample {
	bytes = 4,
	slotBits = 14,
	multiplier = 0x2c1b3c6d,
}

function slotOf(sample: number): number {
	return Math.imul(sample, Sample.multiplier) >>> (32 - Sample.slotBits);
}

/** A key, and how far into it a sample lies. `head` is its first eight bytes; `next` has the same slot. */
type Place<Value> = {key: Bytes; head: number; offset: number; value: Value; next: Place<Value> | undefined};

const samplesPerBatch = 1024;
const hits = new Int32Array(samplesPerBatch);

/**
 * Finds any of several keys, of eight bytes or more, in a line without looking at every byte. It takes a sample at
 * steps so short that one must fall within each key, and nearly all samples are part of no key.
 */
export class KeyFinder<Value> {
	readonly #step: number;
	/** One for a slot that has places, and else zero. */
	readonly #isUsed = new Uint8Array(2 ** Sample.slotBits);
	readonly #places: (Place<Value> | undefined)[] = new Array(2 ** Sample.slotBits);

	constructor(keys: [text: string, value: Value][]) {
		this.#step = Math.min(...keys.map(([text]) => text.length)) - Sample.bytes + 1;
		for (const [text, value] of keys) {
			const key = Bytes.of(text);
			const head = key.words.getFloat64(0, true);
			// Keys differ most at their ends.
			for (let offset = key.length - Sample.bytes, left = this.#step; left > 0; offset--, left--) {
				const slot = slotOf(key.words.getInt32(offset, true));
				this.#isUsed[slot] = 1;
				this.#places[slot] = {key, head, offset, value, next: this.#places[slot]};
			}
		}
	}

	/** Tells `taker` of each key between `start` and `end`, and where the text after it starts. */
	find(bytes: Bytes, start: number, end: number, taker: {take(value: Value, at: number): void}): void {
		const {words} = bytes;
		const batchBytes = samplesPerBatch * this.#step;
		for (let from = start; from < end; from += batchBytes) {
			const last = Math.min(from + batchBytes - 1, end - Sample.bytes);
			const count = gatherHits(words, this.#isUsed, from, last, this.#step);
			for (let hit = 0; hit < count; hit++) {
				const at = hits[hit]!;
				for (let place = this.#places[slotOf(words.getInt32(at, true))]; place !== undefined; place = place.next) {
					const {key} = place;
					const first = at - place.offset;
					if (first < start || first + key.length > end || words.getFloat64(first, true) !== place.head) continue;
					if (bytes.equals(first, key, 0, key.length)) taker.take(place.value, first + key.length);
				}
			}
		}
	}
}

/** Returns how many samples may be part of a key. It takes four at a turn, since a turn costs as much as a sample. */
function gatherHits(words: DataView, isUsed: Uint8Array, from: number, last: number, step: number): number {
	let count = 0;
	let at = from;
	for (; at + 3 * step <= last; at += 4 * step) {
		const first = isUsed[slotOf(words.getInt32(at, true))]!;
		const second = isUsed[slotOf(words.getInt32(at + step, true))]!;
		const third = isUsed[slotOf(words.getInt32(at + 2 * step, true))]!;
		const fourth = isUsed[slotOf(words.getInt32(at + 3 * step, true))]!;
		if ((first | second | third | fourth) === 0) continue;
		hits[count] = at;
		hits[count + first] = at + step;
		hits[count + first + second] = at + 2 * step;
		hits[count + first + second + third] = at + 3 * step;
		count += first + second + third + fourth;
	}
	for (; at <= last; at += step) if (isUsed[slotOf(words.getInt32(at, true))] === 1) hits[count++] = at;
	return count;
}
