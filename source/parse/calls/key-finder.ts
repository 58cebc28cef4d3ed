// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../log/bytes.ts';

enum Sample {
	bytes = 4,
	slotBits = 14,
	multiplier = 0x2c1b3c6d,
}

const slotOf = (sample: number) => Math.imul(sample, Sample.multiplier) >>> (32 - Sample.slotBits);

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
			const count = gatherHits(words, this.#isUsed, hits, from, last, this.#step);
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

/** Returns how many samples may be part of a key. The loop has no call and no branch, so nothing stalls it. */
function gatherHits(
	words: DataView,
	isUsed: Uint8Array,
	found: Int32Array,
	from: number,
	last: number,
	step: number,
): number {
	let count = 0;
	for (let at = from; at <= last; at += step) {
		found[count] = at;
		count += isUsed[Math.imul(words.getInt32(at, true), Sample.multiplier) >>> (32 - Sample.slotBits)]!;
	}
	return count;
}
