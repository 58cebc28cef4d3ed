import {IntList} from '../store/int-list.ts';
import {isBreak} from './fuzzy.ts';

/** One word of initials, and four of letter pairs. */
const words = 5;

/** For each character of a term: its bit among the initials, and the word and bit of the pair that it ends. */
export type Probe = {initials: number[]; pairWords: number[]; pairBits: number[]};

const initialBit = (code: number) => 1 << (code >= 97 ? (code - 97) % 26 : 26 + (code & 3));
const pairSlot = (before: number, after: number) => (before * 37 + after) & 127;

export function probeOf(text: string): Probe {
	const codes = Array.from({length: text.length}, (_, at) => text.charCodeAt(at));
	const slots = codes.map((code, at) => pairSlot(codes[at - 1] ?? 0, code));
	return {initials: codes.map(initialBit), pairWords: slots.map(slot => 1 + (slot >> 5)), pairBits: slots.map(slot => 1 << (slot & 31))};
}

/** Twenty bytes for each name, which rule most names out of a search without a look at their text. */
export class Signatures {
	readonly #bits = new IntList();

	add(name: string): void {
		const start = this.#bits.length;
		for (let word = 0; word < words; word++) this.#bits.push(0);
		const {values} = this.#bits;
		for (let at = 0; at < name.length; at++) {
			const code = name.charCodeAt(at);
			const slot = pairSlot(at === 0 ? 0 : name.charCodeAt(at - 1), code);
			if (isBreak(name, at) && code !== 46 && code !== 95) values[start]! |= initialBit(code);
			values[start + 1 + (slot >> 5)]! |= 1 << (slot & 31);
		}
	}

	/** False if the name cannot hold the text as it stands. */
	mayContain(index: number, {pairWords, pairBits}: Probe): boolean {
		const {values} = this.#bits;
		for (let at = 1; at < pairBits.length; at++) if (!(values[index * words + pairWords[at]!]! & pairBits[at]!)) return false;
		return true;
	}

	/** False if the text cannot abbreviate the name: each character has to start a word, or follow the one before. */
	mayAbbreviate(index: number, {initials, pairWords, pairBits}: Probe): boolean {
		const {values} = this.#bits;
		const starts = values[index * words]!;
		for (let at = 0; at < initials.length; at++) {
			if (!(starts & initials[at]!) && (at === 0 || !(values[index * words + pairWords[at]!]! & pairBits[at]!))) return false;
		}
		return true;
	}
}
