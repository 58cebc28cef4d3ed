/** One character of a hint: itself, an escape or a class. */
const ATOM = /\[[^\]]+\]|\\.|./g;
const ASCII = String.fromCharCode(...new Array(128).keys());
const CHUNK = 4096;
const OPENING_LENGTH = 3;
const BITS = 5;
const OPENING_MASK = 2 ** (BITS * OPENING_LENGTH) - 1;

/** Five bits of a character, which are the same in both letter cases. */
const folded = (code: number) => code & (2 ** BITS - 1);

/**
 * Finds any of some hints in a text, in any letter case. One regular expression would try every hint at every
 * character; this tries it only where three characters could open one, which is four times as fast.
 */
export class Hints {
	readonly #openings = new Uint8Array(OPENING_MASK + 1);
	readonly #pattern: RegExp;
	readonly #chunk = Buffer.alloc(CHUNK);

	/** A hint is a regular expression with no groups or repeats, and at least three characters in each alternative. */
	constructor(hints: readonly string[]) {
		this.#pattern = new RegExp(hints.join('|'), 'iy');
		for (const hint of this.#pattern.source.split('|')) {
			const atoms = hint.match(ATOM) ?? [];
			if (atoms.length < OPENING_LENGTH || atoms.some(atom => '()?*+{.^$'.includes(atom)))
				throw new Error(`Not a plain hint: ${hint}`);
			let openings = [0];
			for (const atom of atoms.slice(0, OPENING_LENGTH))
				openings = openings.flatMap(opening => codesOf(atom).map(code => (opening << BITS) | code));
			for (const opening of openings) this.#openings[opening] = 1;
		}
	}

	/** Where the first hint that `accepts` takes starts, or the length of the text. `accepts` must not call this. */
	find(text: string, from: number, accepts: (at: number) => boolean): number {
		const chunk = this.#chunk;
		const openings = this.#openings;
		let latest = 0;
		for (let offset = from; offset < text.length; offset += CHUNK) {
			// A byte for each character: they are quicker to read than the string.
			const length = chunk.write(text.slice(offset, offset + CHUNK), 'latin1');
			for (let index = 0; index < length; index++) {
				latest = ((latest << BITS) | folded(chunk[index] ?? 0)) & OPENING_MASK;
				if (openings[latest] === 0) continue;
				const at = offset + index + 1 - OPENING_LENGTH;
				this.#pattern.lastIndex = at;
				if (at >= from && this.#pattern.test(text) && accepts(at)) return at;
			}
		}
		return text.length;
	}
}

function codesOf(atom: string): number[] {
	const characters = atom.length === 1 ? [atom] : (ASCII.match(new RegExp(atom, 'g')) ?? []);
	return characters.map(character => folded(character.charCodeAt(0)));
}
