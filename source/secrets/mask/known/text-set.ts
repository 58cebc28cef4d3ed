import {Chunk} from '../chunk.ts';

enum Gram {
	/** The length of the shortest text in a set. */
	opening = 12,
	length = 4,
	/** Wherever a text stands, one of the grams in its opening starts on a multiple of this. */
	stride = opening - length + 1,
	hashBits = 18,
}

const chunk = new Chunk();

const hashAt = (words: DataView, at: number) =>
	Math.imul(words.getInt32(at, true), 0x2c1b3c6d) >>> (32 - Gram.hashBits);

export type Occurrence<Value> = {start: number; end: number; value: Value};

/**
 * Finds any of many texts, each of 12 characters or more, in time that does not grow with their number.
 * It reads four characters in every nine, and looks closer only where those could be part of a text's opening.
 */
export class TextSet<Value> {
	readonly #values = new Map<string, Value>();
	/** The lengths of the texts with each opening, longest first. */
	readonly #lengths = new Map<string, number[]>();
	/** For the hash of each gram, a bit for each distance from the start of a text at which it stands. */
	readonly #distances = new Uint16Array(2 ** Gram.hashBits);

	get size(): number {
		return this.#values.size;
	}

	add(text: string, value: Value): void {
		if (text.length < Gram.opening || this.#values.has(text)) return;
		this.#values.set(text, value);
		const opening = text.slice(0, Gram.opening);
		const lengths = new Set(this.#lengths.get(opening)).add(text.length);
		this.#lengths.set(
			opening,
			[...lengths].sort((a, b) => b - a),
		);
		chunk.hold(opening, 0);
		for (let distance = 0; distance < Gram.stride; distance++) {
			const hash = hashAt(chunk.words, distance);
			this.#distances[hash] = (this.#distances[hash] ?? 0) | (1 << distance);
		}
	}

	/** The first occurrence that starts at `from` or later, and the longest of those that start there. */
	find(text: string, from: number): Occurrence<Value> | undefined {
		if (this.size === 0) return undefined;
		const table = this.#distances;
		const {words} = chunk;
		for (let offset = from + Gram.stride - 1; offset + Gram.length <= text.length; ) {
			const length = chunk.hold(text, offset);
			let at = 0;
			for (; at < length; at += Gram.stride) {
				for (let distances = table[hashAt(words, at)] ?? 0; distances !== 0; ) {
					const farthest = 31 - Math.clz32(distances);
					distances ^= 1 << farthest;
					const found = this.#startingAt(text, offset + at - farthest);
					if (found) return found;
				}
			}
			offset += at;
		}
		return undefined;
	}

	#startingAt(text: string, start: number): Occurrence<Value> | undefined {
		for (const length of this.#lengths.get(text.slice(start, start + Gram.opening)) ?? []) {
			const value = start + length <= text.length ? this.#values.get(text.slice(start, start + length)) : undefined;
			if (value !== undefined) return {start, end: start + length, value};
		}
		return undefined;
	}
}
