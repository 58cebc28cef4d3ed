// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed within their bounds, in hot loops.

/** One character of a hint: itself, an escape or a class. */
const ATOM = /\[[^\]]+\]|\\.|./g;
const ASCII = String.fromCharCode(...new Array(128).keys());
const SHORTEST_HINT = 3;
const CHUNK = 4096;

/** An enum's values are put in place by the bundler, and a constant is not, which halves the speed. */
enum Window {
	/** The bytes that are read at once. */
	bytes = 4,
	/** Windows start on every second byte, so each hint has two that could meet it. */
	stride = 2,
	/** The bits of each byte that tell a letter, in either case. */
	fold = 0x1f1f1f1f,
	multiplier = 0x2c1b3c6d,
	otherMultiplier = 0x297a2d39,
	hashBits = 16,
}

/** What a window says of where a hint may start. */
const Start = {byteBefore: 1, here: 2, byteAfter: 4};

function hashOf(window: number): number {
	return Math.imul(window & Window.fold, Window.multiplier) >>> (32 - Window.hashBits);
}

function otherHashOf(window: number): number {
	return Math.imul(window & Window.fold, Window.otherMultiplier) >>> (32 - Window.hashBits);
}

const ANY_CHARACTER = codesOf('[a-z@[-_]');

/**
 * Finds any of some hints in a text, in any letter case. One regular expression would try every hint at every
 * character; this tries it only where four characters could be part of one, which is many times as fast.
 */
export class Hints {
	/** One for the hash of each window that is part of a hint, which dismisses nearly all others. */
	readonly #isMarked = new Uint8Array(2 ** Window.hashBits);
	/** By another hash, which dismisses the rest. */
	readonly #starts = new Uint8Array(2 ** Window.hashBits);
	readonly #pattern: RegExp;
	#isPrepared = false;
	readonly #chunk = Buffer.alloc(CHUNK + 4 * Window.bytes);
	readonly #windows = new DataView(this.#chunk.buffer, this.#chunk.byteOffset);

	/** A hint is a regular expression with no groups or repeats, and at least three characters in each alternative. */
	constructor(hints: readonly string[]) {
		this.#pattern = new RegExp(hints.join('|'), 'iy');
		const odd = this.#pattern.source.split('|').find(hint => !isPlain(atomsOf(hint)));
		if (odd !== undefined) throw new Error(`Not a plain hint: ${odd}`);
	}

	/** Left to the first search, since many commands make none. */
	#prepare(): void {
		this.#isPrepared = true;
		for (const hint of this.#pattern.source.split('|')) {
			const characters = atomsOf(hint)
				.slice(0, Window.bytes + 1)
				.map(codesOf);
			this.#mark([...characters, ANY_CHARACTER], Start.here);
			if (characters.length > Window.bytes) this.#mark(characters.slice(1), Start.byteBefore);
			else this.#mark([ANY_CHARACTER, ...characters], Start.byteAfter);
		}
	}

	/** Marks every window that these characters, from `index` on, can make of the `window` so far. */
	#mark(characters: number[][], start: number, index = 0, window = 0): void {
		if (index < Window.bytes) {
			for (const code of characters[index] ?? [])
				this.#mark(characters, start, index + 1, window | (code << (8 * index)));
		} else {
			this.#isMarked[hashOf(window)] = 1;
			this.#starts[otherHashOf(window)]! |= start;
		}
	}

	/** Where the first hint that `accepts` takes starts, or the length of the text. `accepts` must not call this. */
	find(text: string, from: number, accepts: (at: number) => boolean): number {
		if (!this.#isPrepared) this.#prepare();
		const isFound = (at: number) => {
			this.#pattern.lastIndex = at;
			return at >= from && this.#pattern.test(text) && accepts(at);
		};
		for (let offset = from; offset < text.length; offset += CHUNK) {
			// A byte for each character: they are quicker to read than the string.
			const length = Math.min(CHUNK, this.#chunk.write(text.slice(offset, offset + CHUNK + Window.bytes), 'latin1'));
			for (let index = 0; ; index += Window.stride) {
				index = nextMarked(this.#windows, index, length, this.#isMarked);
				if (index >= length) break;
				const starts = this.#starts[otherHashOf(this.#windows.getInt32(index, true))]!;
				const at = offset + index;
				if (starts & Start.byteBefore && isFound(at - 1)) return at - 1;
				if (starts & Start.here && isFound(at)) return at;
				if (starts & Start.byteAfter && isFound(at + 1)) return at + 1;
			}
		}
		return text.length;
	}
}

/** The next window whose hash is marked. It tests four at once, since a turn of the loop costs more than a test. */
function nextMarked(windows: DataView, from: number, end: number, isMarked: Uint8Array): number {
	let at = from;
	for (; at < end; at += 4 * Window.stride) {
		const marks =
			isMarked[hashOf(windows.getInt32(at, true))]! |
			isMarked[hashOf(windows.getInt32(at + Window.stride, true))]! |
			isMarked[hashOf(windows.getInt32(at + 2 * Window.stride, true))]! |
			isMarked[hashOf(windows.getInt32(at + 3 * Window.stride, true))]!;
		if (marks !== 0) break;
	}
	while (at < end && isMarked[hashOf(windows.getInt32(at, true))] === 0) at += Window.stride;
	return at;
}

const atomsOf = (hint: string): string[] => hint.match(ATOM) ?? [];

function isPlain(atoms: string[]): boolean {
	return atoms.length >= SHORTEST_HINT && !atoms.some(atom => '()?*+{.^$'.includes(atom));
}

/** The folded codes of the characters that an atom matches. */
function codesOf(atom: string): number[] {
	const characters = atom.length === 1 ? [atom] : (ASCII.match(new RegExp(atom, 'g')) ?? []);
	return [...new Set(characters.map(character => character.charCodeAt(0) & Window.fold))];
}
