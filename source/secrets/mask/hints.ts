/** One character of a hint: itself, an escape or a class. */
const ATOM = /\[[^\]]+\]|\\.|./g;
const ASCII = String.fromCharCode(...new Array(128).keys());
const SHORTEST_HINT = 3;
const CHUNK = 4096;

/** The bytes that are read at once. Windows start on every second byte, so each hint has two that could meet it. */
const WINDOW = 4;
const STRIDE = 2;
/** The bits of each byte that are the same in both letter cases. */
const FOLD = 0x5f5f5f5f;
const ANY_CHARACTER = codesOf('[^a-z]');
const HASH_BITS = 16;

/** What a window says of where a hint may start. */
const Start = {byteBefore: 1, here: 2, byteAfter: 4};

/** `FOLD` and `HASH_BITS` are written out: a bundle's constants are variables, which halves the speed. */
function hashOf(window: number): number {
	return Math.imul(window & 0x5f5f5f5f, 0x2c1b3c6d) >>> 16;
}

/**
 * Finds any of some hints in a text, in any letter case. One regular expression would try every hint at every
 * character; this tries it only where four characters could be part of one, which is many times as fast.
 */
export class Hints {
	/** Nearly every window is dismissed by its hash. */
	readonly #hashes = new Uint8Array(2 ** HASH_BITS);
	readonly #starts = new Map<number, number>();
	readonly #pattern: RegExp;
	readonly #chunk = Buffer.alloc(CHUNK + WINDOW);
	readonly #windows = new DataView(this.#chunk.buffer, this.#chunk.byteOffset);

	/** A hint is a regular expression with no groups or repeats, and at least three characters in each alternative. */
	constructor(hints: readonly string[]) {
		this.#pattern = new RegExp(hints.join('|'), 'iy');
		for (const hint of this.#pattern.source.split('|')) {
			const atoms = hint.match(ATOM) ?? [];
			if (atoms.length < SHORTEST_HINT || atoms.some(atom => '()?*+{.^$'.includes(atom)))
				throw new Error(`Not a plain hint: ${hint}`);
			const characters = atoms.slice(0, WINDOW + 1).map(codesOf);
			this.#mark([...characters, ANY_CHARACTER], Start.here);
			if (characters.length > WINDOW) this.#mark(characters.slice(1), Start.byteBefore);
			else this.#mark([ANY_CHARACTER, ...characters], Start.byteAfter);
		}
	}

	#mark(characters: number[][], start: number): void {
		let windows = [0];
		for (const codes of characters.slice(0, WINDOW).reverse())
			windows = windows.flatMap(window => codes.map(code => (window << 8) | code));
		for (const window of windows) {
			this.#hashes[hashOf(window)] = 1;
			this.#starts.set(window & FOLD, (this.#starts.get(window & FOLD) ?? 0) | start);
		}
	}

	/** Where the first hint that `accepts` takes starts, or the length of the text. `accepts` must not call this. */
	find(text: string, from: number, accepts: (at: number) => boolean): number {
		const isFound = (at: number) => {
			this.#pattern.lastIndex = at;
			return at >= from && this.#pattern.test(text) && accepts(at);
		};
		for (let offset = from; offset < text.length; offset += CHUNK) {
			// A byte for each character: they are quicker to read than the string.
			const length = Math.min(CHUNK, this.#chunk.write(text.slice(offset, offset + CHUNK + WINDOW), 'latin1'));
			for (let index = 0; ; index += STRIDE) {
				index = nextMarked(this.#windows, index, length, this.#hashes);
				if (index >= length) break;
				const starts = this.#starts.get(this.#windows.getInt32(index, true) & FOLD) ?? 0;
				const at = offset + index;
				if (starts & Start.byteBefore && isFound(at - 1)) return at - 1;
				if (starts & Start.here && isFound(at)) return at;
				if (starts & Start.byteAfter && isFound(at + 1)) return at + 1;
			}
		}
		return text.length;
	}
}

/** The next window whose hash is marked. */
function nextMarked(windows: DataView, from: number, end: number, hashes: Uint8Array): number {
	let index = from;
	while (index < end && hashes[hashOf(windows.getInt32(index, true))] === 0) index += STRIDE;
	return index;
}

function codesOf(atom: string): number[] {
	const characters = atom.length === 1 ? [atom] : (ASCII.match(new RegExp(atom, 'g')) ?? []);
	return characters.map(character => character.charCodeAt(0));
}
