// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed within their bounds, in hot loops.
import {Bytes} from '../log/bytes.ts';
import {InputError} from '../log/input-error.ts';
import {limits} from '../log/limits.ts';
import {IntList} from './int-list.ts';

/** Numbers distinct texts from zero, and finds them by their bytes. A Map would need a string for each lookup. */
export class TextTable {
	/** All the texts, end to end. */
	#bytes = new Bytes(Buffer.allocUnsafe(2 ** 10));
	/** Where each text starts, and where the last one ends. */
	readonly #starts = new IntList();
	/** Pairs of a hash and its text's id, plus one. */
	#slots = new Int32Array(2 ** 7);

	constructor() {
		this.#starts.push(0);
	}

	get size(): number {
		return this.#starts.length - 1;
	}

	lengthOf(id: number): number {
		const starts = this.#starts.values;
		return starts[id + 1]! - starts[id]!;
	}

	is(id: number, bytes: Bytes, start: number, end: number): boolean {
		const starts = this.#starts.values;
		const own = starts[id]!;
		return starts[id + 1]! - own === end - start && this.#bytes.equals(own, bytes, start, end - start);
	}

	/** The text's id, or -1. */
	find(bytes: Bytes, start: number, end: number): number {
		const hash = bytes.hash(start, end);
		const slots = this.#slots;
		for (let slot = (hash * 2) & (slots.length - 1); slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
			if (slots[slot] === hash && this.is(slots[slot + 1]! - 1, bytes, start, end)) return slots[slot + 1]! - 1;
		}
		return -1;
	}

	/** `find`, for a text that is likely to be the one with the id `near`, or the next. That saves hashing it. */
	findNear(near: number, bytes: Bytes, start: number, end: number): number {
		const last = Math.min(near + 1, this.size - 1);
		for (let id = near; id <= last; id++) if (this.is(id, bytes, start, end)) return id;
		return this.find(bytes, start, end);
	}

	/** Takes a text that `find` did not, and returns its id. */
	add(bytes: Bytes, start: number, end: number): number {
		const used = this.#starts.values[this.size]!;
		if (used + end - start > this.#bytes.codes.length) this.#growBytes(used, used + end - start);
		bytes.copyTo(this.#bytes, used, start, end);
		this.#starts.push(used + end - start);
		if (this.size * 4 > this.#slots.length) this.#growSlots();
		this.#place(bytes.hash(start, end), this.size);
		return this.size - 1;
	}

	#place(hash: number, idPlusOne: number): void {
		const slots = this.#slots;
		let slot = (hash * 2) & (slots.length - 1);
		while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
		slots[slot] = hash;
		slots[slot + 1] = idPlusOne;
	}

	#growSlots(): void {
		const old = this.#slots;
		this.#slots = new Int32Array(old.length * 4);
		for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.#place(old[slot]!, old[slot + 1]!);
	}

	#growBytes(used: number, needed: number): void {
		if (needed > limits.nameBytes) {
			throw new InputError(
				`The log's names take more than ${limits.nameBytes / 2 ** 30} GiB; split it, or plan a part with -target.`,
			);
		}
		// Room that is never written takes no memory.
		const larger = Buffer.allocUnsafeSlow(Math.min(needed * 4, limits.nameBytes));
		this.#bytes.codes.copy(larger, 0, 0, used);
		this.#bytes = new Bytes(larger);
	}
}
