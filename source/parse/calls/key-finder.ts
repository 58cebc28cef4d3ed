// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../log/bytes.ts';

enum Window {
	bytes = 8,
	half = 4,
	/** The lowest and the highest bit of each byte in a half. */
	lowBits = 0x01010101,
	topBits = 0x80808080 | 0,
}

enum Slots {
	bits = 12,
	multiplier = 0x2c1b3c6d,
}

/** By the eight bytes before `end`. */
function slotOf(words: DataView, end: number): number {
	const tail = words.getInt32(end - Window.bytes, true) + words.getInt32(end - Window.half, true);
	return Math.imul(tail, Slots.multiplier) >>> (32 - Slots.bits);
}

/** Zero if none of four bytes is the sign. Otherwise its lowest set bit is in the first byte that is. */
function signsIn(four: number, signs: number): number {
	const difference = four ^ signs;
	return (difference - Window.lowBits) & ~difference & Window.topBits;
}

/** -1 for no bit. */
function firstByteOf(bits: number): number {
	return (31 - Math.clz32(bits & (0 - bits))) >> 3;
}

/** `next` has the same slot. */
type Key<Value> = {text: Bytes; value: Value; next: Key<Value> | undefined};

const windowsPerBatch = 1024;
const batch = new Int32Array(windowsPerBatch);

/**
 * Finds any of several keys in a line. All end in one sign, such as `=`, which they hold nowhere else, and have eight
 * bytes or more. So in any eight bytes of the line, only the first sign can end a key.
 * It sifts in stages that do not branch on the text, since the processor would often guess wrong.
 */
export class KeyFinder<Value> {
	/** The sign, in each of four bytes. */
	readonly #signs: number;
	/** One for a slot that has keys, and else zero. */
	readonly #isUsed = new Uint8Array(2 ** Slots.bits);
	readonly #keys: (Key<Value> | undefined)[] = new Array(2 ** Slots.bits);

	constructor(sign: string, keys: [beforeSign: string, value: Value][]) {
		this.#signs = sign.charCodeAt(0) * Window.lowBits;
		for (const [name, value] of keys) {
			const text = Bytes.of(name + sign);
			const slot = slotOf(text.words, text.length);
			this.#isUsed[slot] = 1;
			this.#keys[slot] = {text, value, next: this.#keys[slot]};
		}
	}

	/** Tells `taker` of each key between `start` and `end`, and where the text after it starts. */
	find(bytes: Bytes, start: number, end: number, taker: {take(value: Value, at: number): void}): void {
		const {words} = bytes;
		const batchBytes = windowsPerBatch * Window.bytes;
		// The odd bytes at the start are too few to end a key.
		for (let from = start + ((end - start) % Window.bytes); from < end; from += batchBytes) {
			const windows = gatherWindows(words, this.#signs, from, Math.min(from + batchBytes, end), batch);
			const candidates = narrowToKeyEnds(words, this.#signs, this.#isUsed, batch, windows);
			for (let index = 0; index < candidates; index++) {
				const after = batch[index]!;
				if (after - start < Window.bytes) continue;
				for (let key = this.#keys[slotOf(words, after)]; key !== undefined; key = key.next) {
					const {length} = key.text;
					if (after - start >= length && bytes.equals(after - length, key.text, 0, length))
						taker.take(key.value, after);
				}
			}
		}
	}
}

/** Lists where each window starts that holds a sign, and returns how many do. `| 0` spares a test for overflow. */
function gatherWindows(words: DataView, signs: number, from: number, end: number, list: Int32Array): number {
	let count = 0;
	for (let at = from; at < end; at = (at + Window.bytes) | 0) {
		const early = signsIn(words.getInt32(at, true), signs);
		const found = early | signsIn(words.getInt32((at + Window.half) | 0, true), signs);
		list[count] = at;
		count = (count + ((found | (0 - found)) >>> 31)) | 0;
	}
	return count;
}

/** Turns a list of windows into one of the places after those first signs that may end a key. Returns its length. */
function narrowToKeyEnds(words: DataView, signs: number, isUsed: Uint8Array, list: Int32Array, length: number): number {
	let count = 0;
	for (let index = 0; index < length; index++) {
		const window = list[index]!;
		const early = firstByteOf(signsIn(words.getInt32(window, true), signs));
		const late = Window.half + firstByteOf(signsIn(words.getInt32(window + Window.half, true), signs));
		const lacksEarly = early >> 31;
		const after = window + ((early & ~lacksEarly) | (late & lacksEarly)) + 1;
		list[count] = after;
		if (after >= Window.bytes) count += isUsed[slotOf(words, after)]!;
	}
	return count;
}
