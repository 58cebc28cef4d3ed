import {Bytes} from '../log/bytes.ts';
import {colon, isCapital, space} from '../log/codes.ts';
import {type Entry, Level} from '../log/entry.ts';

/**
 * Handlers by the text that a message starts with. A handler is told where the rest of the message starts.
 * A message that starts with an address has no fixed start. Its key is `…` and the text that it ends with, or, above
 * trace level, `…: TEXT…` for the text after the address.
 */
export type Rules = Record<string, (entry: Entry, rest: number) => void>;

/** Several sets of rules. Lists cost each run far less than spreading the sets into one object. */
export type RuleSets = Rules | RuleSets[];

/** `lastCode` is tested first, since texts in one slot mostly start alike. `next` is a shorter key in its slot. */
type Key = {text: Bytes; lastCode: number | undefined; index: number; next: Key | undefined};

/** Where the keys of a table are found. Each run has tables of its own, with the same keys, so they share this. */
type Layout = {keys: string[]; byStart: (Key | undefined)[]; byEnd?: Key; afterAddress?: Key};

enum Slots {
	shortestPrefix = 7,
	/** Two words of four bytes cover the shortest prefix. */
	secondWordAt = shortestPrefix - 4,
	bits = 10,
	multiplier = 0x2c1b3c6d,
}

/** The first characters dismiss most lines of a log. */
function slotOf({words}: Bytes, at: number): number {
	const start = words.getInt32(at, true) + words.getInt32(at + Slots.secondWordAt, true);
	return Math.imul(start, Slots.multiplier) >>> (32 - Slots.bits);
}

function check(key: string, isRepeat: boolean): void {
	if (key.length < Slots.shortestPrefix)
		throw new Error(`The prefix "${key}" is under ${Slots.shortestPrefix} characters.`);
	if (!/^(?:…?[^…]+|…: [^…]+…)$/.test(key)) throw new Error(`The key "${key}" is none of TEXT, …TEXT and …: TEXT…`);
	if (isRepeat) throw new Error(`Two rules have the prefix "${key}".`);
}

function layOut(keys: string[]): Layout {
	const layout: Layout = {
		keys,
		byStart: new Array(2 ** Slots.bits).fill(undefined),
		byEnd: undefined,
		afterAddress: undefined,
	};
	for (const [index, written] of [...keys.entries()].sort(([, a], [, b]) => a.length - b.length)) {
		check(written, keys.indexOf(written) !== index);
		const text = Bytes.of(written.replaceAll('…', ''));
		const keyBefore = (next: Key | undefined) => ({text, lastCode: text.codes.at(-1), index, next});
		if (written.endsWith('…')) layout.afterAddress = keyBefore(layout.afterAddress);
		else if (written.startsWith('…')) layout.byEnd = keyBefore(layout.byEnd);
		else layout.byStart[slotOf(text, 0)] = keyBefore(layout.byStart[slotOf(text, 0)]);
	}
	return layout;
}

const layouts: Layout[] = [];

export class RuleTable {
	readonly #layout: Layout;
	readonly #handlers: Rules[string][] = [];

	/** The longest key that fits wins. Throws for a key that is too short, malformed or given twice. */
	constructor(...sets: RuleSets[]) {
		const keys: string[] = [];
		this.#add(sets, keys);
		let layout = layouts.find(
			known => known.keys.length === keys.length && keys.every((key, at) => key === known.keys[at]),
		);
		if (!layout) {
			layout = layOut(keys);
			layouts.push(layout);
		}
		this.#layout = layout;
	}

	#add(sets: RuleSets, keys: string[]): void {
		if (Array.isArray(sets)) for (const set of sets) this.#add(set, keys);
		else {
			keys.push(...Object.keys(sets));
			this.#handlers.push(...Object.values(sets));
		}
	}

	/** Returns whether a rule took the message. */
	apply(entry: Entry): boolean {
		const {bytes, start, end} = entry;
		if (end - start < Slots.shortestPrefix) return false;
		const {codes} = bytes;
		const {byStart, byEnd, afterAddress} = this.#layout;
		for (let key = byStart[slotOf(bytes, start)]; key !== undefined; key = key.next) {
			const rest = start + key.text.length;
			if (rest <= end && codes[rest - 1] === key.lastCode && entry.startsWith(key.text))
				return this.#run(key, entry, rest);
		}
		for (let key = byEnd; key !== undefined; key = key.next)
			if (codes[end - 1] === key.lastCode && entry.endsWith(key.text)) return this.#run(key, entry, start);
		return entry.level > Level.trace && afterAddress !== undefined && this.#applyAfterAddress(entry, afterAddress);
	}

	#applyAfterAddress(entry: Entry, first: Key): boolean {
		const {bytes, end} = entry;
		const {codes} = bytes;
		let at = entry.start;
		// Most messages start with a capital, and no address does.
		if (isCapital(codes[at])) return false;
		// An instance key may hold colons of its own.
		while (at < end && (codes[at] !== colon || codes[at + 1] !== space)) at++;
		for (let key: Key | undefined = first; key !== undefined; key = key.next)
			if (at + key.text.length <= end && bytes.has(at, key.text)) return this.#run(key, entry, at + key.text.length);
		return false;
	}

	#run({index}: Key, entry: Entry, rest: number): true {
		this.#handlers[index]?.(entry, rest);
		return true;
	}
}

export function restOf(entry: Entry, rest: number): string {
	return entry.bytes.text(rest, entry.end);
}
