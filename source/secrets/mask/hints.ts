// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed within their bounds, in hot loops.
import {CHUNK_LENGTH, Chunk} from './chunk.ts';

/** One character of a hint: itself, an escape or a class. */
const ATOM = /\[[^\]]+\]|\\.|./g;
const ASCII = String.fromCharCode(...new Array(128).keys());
const SHORTEST_HINT = 3;

/** An enum's values are put in place by the bundler, and a constant is not, which halves the speed. */
enum Window {
	/** The bytes that are read at once. */
	bytes = 4,
	/** Windows start on every second byte, so each hint has two that could meet it. */
	stride = 2,
	/** The bits of each byte that tell a letter, in either case. */
	fold = 0x1f1f1f1f,
	multiplier = 0x2c1b3c6d,
	hashBits = 18,
}

/** What a window says of where a hint may start. */
const Start = {byteBefore: 1, here: 2, byteAfter: 4};

function hashOf(window: number): number {
	return Math.imul(window & Window.fold, Window.multiplier) >>> (32 - Window.hashBits);
}

const ANY_CHARACTER = '[a-z@[-_]';

type Hint = {
	/** For each of its characters, a one at every code that it matches. */
	characters: Uint8Array[];
	/** The bit of the list that it is in. */
	list: number;
	/** Another that the same two characters can open. */
	next: Hint | undefined;
};

/** The five bits that tell each of two letters. */
const PAIRS = 2 ** 10;
const pairOf = (first: number, second: number) => ((first & 0x1f) << 5) | (second & 0x1f);

/**
 * Finds any of some hints in a text, in any letter case. One regular expression would try every hint at every
 * character; this tries a few, and only where four characters could be part of one, which is many times as fast.
 */
export class Hints {
	/** By the hash of a window. It is zero for nearly all that are part of no hint. */
	readonly #starts = new Uint8Array(2 ** Window.hashBits);
	readonly #byOpening = new Array<Hint | undefined>(PAIRS).fill(undefined);
	#isPrepared = false;
	readonly #lists: string[][][];
	readonly #chunk = new Chunk();

	/** A hint is a regular expression with no groups or repeats, and at least three characters in each alternative. */
	constructor(...lists: (readonly string[])[]) {
		this.#lists = lists.map(hints => hints.flatMap(hint => hint.split('|')).map(atomsOf));
		const odd = this.#lists.flat().find(atoms => !isPlain(atoms));
		if (odd) throw new Error(`Not a plain hint: ${odd.join('')}`);
	}

	/** Left to the first search, since many commands make none. */
	#prepare(): void {
		this.#isPrepared = true;
		for (const [index, hints] of this.#lists.entries()) for (const atoms of hints) this.#add(atoms, 1 << index);
	}

	#add(atoms: string[], list: number): void {
		const characters = atoms.map(atom => characterOf(atom).folded);
		this.#mark([...characters, characterOf(ANY_CHARACTER).folded], Start.here);
		if (characters.length > Window.bytes) this.#mark(characters.slice(1), Start.byteBefore);
		else this.#mark([characterOf(ANY_CHARACTER).folded, ...characters], Start.byteAfter);
		const matches = atoms.map(atom => characterOf(atom).matches);
		const [firsts = [], seconds = []] = characters;
		for (const pair of firsts.flatMap(first => seconds.map(second => pairOf(first, second))))
			this.#byOpening[pair] = {characters: matches, list, next: this.#byOpening[pair]};
	}

	/** Marks every window that these characters, from `index` on, can make of the `window` so far. */
	#mark(characters: number[][], start: number, index = 0, window = 0): void {
		if (index < Window.bytes) {
			for (const code of characters[index] ?? [])
				this.#mark(characters, start, index + 1, window | (code << (8 * index)));
		} else {
			this.#starts[hashOf(window)]! |= start;
		}
	}

	/**
	 * Where the first hint that `accepts` takes starts, or the length of the text. `accepts` is given a bit for each of
	 * the constructor's lists that has a hint there, and must not call this.
	 */
	find(text: string, from: number, accepts: (at: number, lists: number) => boolean): number {
		if (!this.#isPrepared) this.#prepare();
		const isFound = (at: number) => {
			const lists = at < from ? 0 : this.#listsAt(text, at);
			return lists !== 0 && accepts(at, lists);
		};
		const {words} = this.#chunk;
		for (let offset = from; offset < text.length; offset += CHUNK_LENGTH) {
			const length = this.#chunk.hold(text, offset);
			for (let index = 0; ; index += Window.stride) {
				index = nextMarked(words, index, length, this.#starts);
				if (index >= length) break;
				const starts = this.#starts[hashOf(words.getInt32(index, true))]!;
				const at = offset + index;
				if (starts & Start.byteBefore && isFound(at - 1)) return at - 1;
				if (starts & Start.here && isFound(at)) return at;
				if (starts & Start.byteAfter && isFound(at + 1)) return at + 1;
			}
		}
		return text.length;
	}

	#listsAt(text: string, at: number): number {
		if (at + SHORTEST_HINT > text.length) return 0;
		let lists = 0;
		for (let hint = this.#byOpening[pairOf(text.charCodeAt(at), text.charCodeAt(at + 1))]; hint; hint = hint.next) {
			const {characters, list} = hint;
			if (at + characters.length > text.length) continue;
			// Hints that open alike differ most at their ends.
			let index = characters.length - 1;
			while (index >= 0 && characters[index]?.[text.charCodeAt(at + index)] === 1) index--;
			if (index < 0) lists |= list;
		}
		return lists;
	}
}

/** The next window whose hash is marked. It tests four at once, since a turn of the loop costs more than a test. */
function nextMarked(windows: DataView, from: number, end: number, starts: Uint8Array): number {
	let at = from;
	for (; at < end; at += 4 * Window.stride) {
		const marks =
			starts[hashOf(windows.getInt32(at, true))]! |
			starts[hashOf(windows.getInt32(at + Window.stride, true))]! |
			starts[hashOf(windows.getInt32(at + 2 * Window.stride, true))]! |
			starts[hashOf(windows.getInt32(at + 3 * Window.stride, true))]!;
		if (marks !== 0) break;
	}
	while (at < end && starts[hashOf(windows.getInt32(at, true))] === 0) at += Window.stride;
	return at;
}

const atomsOf = (hint: string): string[] => hint.match(ATOM) ?? [];

function isPlain(atoms: string[]): boolean {
	return atoms.length >= SHORTEST_HINT && !atoms.some(atom => '()?*+{.^$'.includes(atom));
}

/** What an atom matches: as a one at each such code, and as those codes folded. */
type Character = {matches: Uint8Array; folded: number[]};

const charactersByAtom = new Map<string, Character>();

function characterOf(atom: string): Character {
	let character = charactersByAtom.get(atom);
	if (!character) {
		const codes = Array.from(ASCII.matchAll(new RegExp(atom, 'gi')), ({index}) => index);
		character = {matches: new Uint8Array(ASCII.length), folded: [...new Set(codes.map(code => code & Window.fold))]};
		for (const code of codes) character.matches[code] = 1;
		charactersByAtom.set(atom, character);
	}
	return character;
}
