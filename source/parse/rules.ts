import {Bytes} from '../log/bytes.ts';
import {colon, space} from '../log/codes.ts';
import {type Entry, Level} from '../log/entry.ts';

/**
 * Handlers by the text that a message starts with. A handler is told where the rest of the message starts.
 * A message that starts with an address has no fixed start. Its key is `…` and the text that it ends with, or, above
 * trace level, `…: TEXT…` for the text after the address.
 */
export type Rules = Record<string, (entry: Entry, rest: number) => void>;

/** `lastCode` is tested first, since texts in one slot mostly start alike. */
type Key = {form: 'start' | 'end' | 'afterAddress'; text: Bytes; length: number; lastCode: number | undefined};
type Rule = {key: Key; handle: Rules[string]};

const shortestPrefix = 7;
const slotCount = 512;

/** Three of the first seven characters dismiss most lines of a log. */
function slotOf(codes: Buffer, at: number): number {
	return ((codes[at] ?? 0) * 37 + (codes[at + 2] ?? 0) * 11 + (codes[at + shortestPrefix - 1] ?? 0)) % slotCount;
}

function formOf(key: string): Key['form'] {
	if (key.length < shortestPrefix) throw new Error(`The prefix "${key}" is under ${shortestPrefix} characters.`);
	if (!key.includes('…')) return 'start';
	if (/^…[^…]+$/.test(key)) return 'end';
	if (/^…: [^…]+…$/.test(key)) return 'afterAddress';
	throw new Error(`The key "${key}" is none of TEXT, …TEXT and …: TEXT…`);
}

/** Each run has tables of its own, with the same keys. */
const knownKeys = new Map<string, Key>();

function keyOf(written: string): Key {
	let key = knownKeys.get(written);
	if (!key) {
		const text = Bytes.of(written.replaceAll('…', ''));
		key = {form: formOf(written), text, length: text.codes.length, lastCode: text.codes.at(-1)};
		knownKeys.set(written, key);
	}
	return key;
}

/** Keeps the longest first. */
function insert(rules: Rule[], rule: Rule): void {
	const shorter = rules.findIndex(({key}) => key.length < rule.key.length);
	rules.splice(shorter === -1 ? rules.length : shorter, 0, rule);
}

export class RuleTable {
	readonly #byStart: (Rule[] | undefined)[] = new Array(slotCount).fill(undefined);
	readonly #byEnd: Rule[] = [];
	readonly #afterAddress: Rule[] = [];

	/** The longest key that fits wins. Throws for a key that is too short, malformed or given twice. */
	constructor(...sets: Rules[]) {
		for (const [written, handle] of sets.flatMap(set => Object.entries(set))) {
			const key = keyOf(written);
			const rules = this.#listFor(key);
			if (rules.some(rule => rule.key === key)) throw new Error(`Two rules have the prefix "${written}".`);
			insert(rules, {key, handle});
		}
	}

	#listFor({form, text}: Key): Rule[] {
		if (form !== 'start') return form === 'end' ? this.#byEnd : this.#afterAddress;
		const slot = slotOf(text.codes, 0);
		this.#byStart[slot] ??= [];
		return this.#byStart[slot];
	}

	/** Returns whether a rule took the message. */
	apply(entry: Entry): boolean {
		const {start, end} = entry;
		const {codes} = entry.bytes;
		if (end - start < shortestPrefix) return false;
		const rules = this.#byStart[slotOf(codes, start)];
		if (rules) {
			for (const {key, handle} of rules) {
				if (codes[start + key.length - 1] !== key.lastCode || !entry.startsWith(key.text)) continue;
				handle(entry, start + key.length);
				return true;
			}
		}
		const lastCode = codes[end - 1];
		for (const {key, handle} of this.#byEnd) {
			if (key.lastCode !== lastCode || !entry.endsWith(key.text)) continue;
			handle(entry, start);
			return true;
		}
		return entry.level > Level.trace && this.#afterAddress.length > 0 && this.#applyAfterAddress(entry);
	}

	#applyAfterAddress(entry: Entry): boolean {
		const {bytes, end} = entry;
		const {codes} = bytes;
		let at = entry.start;
		// An instance key may hold colons of its own.
		while (at < end && (codes[at] !== colon || codes[at + 1] !== space)) at++;
		for (const {key, handle} of this.#afterAddress) {
			if (at + key.length > end || !bytes.has(at, key.text)) continue;
			handle(entry, at + key.length);
			return true;
		}
		return false;
	}
}

export function restOf(entry: Entry, rest: number): string {
	return entry.bytes.text(rest, entry.end);
}
