// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, indexed within their bounds
import {IntList} from '../../store/int-list.ts';
import {ceilings, isBreak, type Term} from './fuzzy.ts';

/** A feature is a character that starts a word, or a pair of neighbours. Some share a number. */
const initials = 64;
const pairs = 512;
const features = initials + pairs;

const initialOf = (text: string, at: number) => text.charCodeAt(at) % initials;
const pairOf = (text: string, at: number) => initials + ((text.charCodeAt(at - 1) * 37 + text.charCodeAt(at)) % pairs);

/** Names are sifted this many at a time, one to a bit. */
export const batchSize = 32;

/** Which names have each feature. That rules most out of a search, and caps the rest, with no look at their text. */
export class Signatures {
	readonly bits = new IntList();
	#count = 0;

	add(name: string): void {
		const bit = 1 << (this.#count % batchSize);
		if (this.#count++ % batchSize === 0) for (let feature = 0; feature < features; feature++) this.bits.push(0);
		const {values, length} = this.bits;
		for (let at = 0; at < name.length; at++) {
			if (isBreak(name, at)) values[length - features + initialOf(name, at)]! |= bit;
			if (at > 0) values[length - features + pairOf(name, at)]! |= bit;
		}
	}
}

/** Holds one term against a batch of names. */
export class Sieve {
	readonly term: Term;
	readonly isLoose: boolean;
	readonly #bits: Int32Array;
	// The names that may have the term in each way.
	#literal = 0;
	#atWordStart = 0;
	#inTwoPieces = 0;
	#abbreviated = 0;

	constructor(signatures: Signatures, term: Term, isLoose: boolean) {
		this.term = term;
		this.#bits = signatures.bits.values;
		this.isLoose = isLoose;
	}

	/** The names of a batch that the term may fit. */
	sift(batch: number): number {
		const base = batch * features;
		const {text, corrections} = this.term;
		this.#literal = this.#containing(base, text);
		this.#atWordStart = this.#bits[base + initialOf(text, 0)]!;
		if (!this.isLoose) return this.#literal;
		this.#siftAbbreviations(base, text);
		let fitting = this.#literal | this.#abbreviated;
		for (const correction of corrections) fitting |= this.#containing(base, correction);
		return fitting;
	}

	/** The most that the term can score in a name that `sift` has just let through. */
	ceilingOf(bit: number): number {
		if (this.#literal & bit) return this.#atWordStart & bit ? ceilings.atWordStart : ceilings.inWord;
		if (this.#inTwoPieces & bit) return ceilings.inTwoPieces;
		return this.#abbreviated & bit ? ceilings.abbreviated : ceilings.corrected;
	}

	#containing(base: number, text: string): number {
		let names = -1;
		for (let at = 1; at < text.length; at++) names &= this.#bits[base + pairOf(text, at)]!;
		return names;
	}

	/** Each character has to start a word, or follow the one before. */
	#siftAbbreviations(base: number, text: string): void {
		let inAnyPiece = this.#atWordStart;
		let inFirst = this.#atWordStart;
		let atSecond = 0;
		let inSecond = 0;
		for (let at = 1; at < text.length; at++) {
			const starts = this.#bits[base + initialOf(text, at)]!;
			const follows = this.#bits[base + pairOf(text, at)]!;
			inAnyPiece &= starts | follows;
			inSecond = (inSecond | atSecond) & follows;
			atSecond = at < 2 ? 0 : inFirst & starts;
			inFirst &= follows;
		}
		this.#abbreviated = inAnyPiece;
		this.#inTwoPieces = inSecond;
	}
}
