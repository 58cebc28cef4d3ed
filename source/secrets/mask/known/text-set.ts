/** The length of the shortest text in a set. */
const OPENING = 12;
const GRAM = 4;
/** Wherever a text stands, one of the grams in its opening starts on a multiple of this. */
const STRIDE = OPENING - GRAM + 1;
const HASH_BITS = 18;

function hashAt(text: string, at: number): number {
	const gram =
		text.charCodeAt(at) |
		(text.charCodeAt(at + 1) << 8) |
		(text.charCodeAt(at + 2) << 16) |
		(text.charCodeAt(at + 3) << 24);
	return Math.imul(gram, 0x2c1b3c6d) >>> (32 - HASH_BITS);
}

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
	readonly #distances = new Uint16Array(2 ** HASH_BITS);

	get size(): number {
		return this.#values.size;
	}

	add(text: string, value: Value): void {
		if (text.length < OPENING || this.#values.has(text)) return;
		this.#values.set(text, value);
		const opening = text.slice(0, OPENING);
		const lengths = new Set(this.#lengths.get(opening)).add(text.length);
		this.#lengths.set(
			opening,
			[...lengths].sort((a, b) => b - a),
		);
		for (let distance = 0; distance < STRIDE; distance++) {
			const hash = hashAt(text, distance);
			this.#distances[hash] = (this.#distances[hash] ?? 0) | (1 << distance);
		}
	}

	/** The first occurrence that starts at `from` or later, and the longest of those that start there. */
	find(text: string, from: number): Occurrence<Value> | undefined {
		if (this.size === 0) return undefined;
		const table = this.#distances;
		for (let at = from + STRIDE - 1; at + GRAM <= text.length; at += STRIDE) {
			for (let distances = table[hashAt(text, at)] ?? 0; distances !== 0; ) {
				const farthest = 31 - Math.clz32(distances);
				distances ^= 1 << farthest;
				const found = this.#startingAt(text, at - farthest);
				if (found) return found;
			}
		}
		return undefined;
	}

	#startingAt(text: string, start: number): Occurrence<Value> | undefined {
		for (const length of this.#lengths.get(text.slice(start, start + OPENING)) ?? []) {
			const value = start + length <= text.length ? this.#values.get(text.slice(start, start + length)) : undefined;
			if (value !== undefined) return {start, end: start + length, value};
		}
		return undefined;
	}
}
