import {Bytes} from '../log/bytes.ts';
import {type Entry, Level} from '../log/entry.ts';

/**
 * Handlers by the text that a message starts with. A handler is told where the rest of the message starts.
 * A message that starts with an address has no fixed start. Its key is `…` and the text that it ends with, or, above
 * trace level, `…: TEXT…` for the text after the address.
 */
export type Rules = Record<string, (entry: Entry, rest: number) => void>;

type Rule = {text: Bytes; handle: Rules[string]};

const anyText = '…';
const shortestPrefix = 7;
const slotCount = 512;

/** Three of the first seven characters dismiss most lines of a log. */
function slotOf(codes: Buffer, at: number): number {
	return ((codes[at] ?? 0) * 37 + (codes[at + 2] ?? 0) * 11 + (codes[at + shortestPrefix - 1] ?? 0)) % slotCount;
}

/** Each run has tables of its own, with the same texts. */
const encoded = new Map<string, Bytes>();

function bytesOf(text: string): Bytes {
	const bytes = encoded.get(text) ?? Bytes.of(text);
	encoded.set(text, bytes);
	return bytes;
}

export class RuleTable {
	readonly #byStart: (Rule[] | undefined)[] = new Array(slotCount).fill(undefined);
	readonly #byEnd: Rule[] = [];
	readonly #afterAddress: Rule[] = [];

	/** The longest prefix that fits wins. Throws for a prefix that is too short or is given twice. */
	constructor(...sets: Rules[]) {
		const rules = sets.flatMap(set => Object.entries(set)).sort(([a], [b]) => b.length - a.length);
		const seen = new Set<string>();
		for (const [key, handle] of rules) {
			if (seen.has(key)) throw new Error(`Two rules have the prefix "${key}".`);
			if (key.length < shortestPrefix) throw new Error(`The prefix "${key}" is under ${shortestPrefix} characters.`);
			seen.add(key);
			const rule = {text: bytesOf(key.replaceAll(anyText, '')), handle};
			if (!key.includes(anyText)) this.#add(rule);
			else if (/^…[^…]+$/.test(key)) this.#byEnd.push(rule);
			else if (/^…: [^…]+…$/.test(key)) this.#afterAddress.push(rule);
			else throw new Error(`The key "${key}" is none of TEXT, …TEXT and …: TEXT…`);
		}
	}

	#add(rule: Rule): void {
		const slot = slotOf(rule.text.codes, 0);
		this.#byStart[slot] = [...(this.#byStart[slot] ?? []), rule];
	}

	/** Returns whether a rule took the message. */
	apply(entry: Entry): boolean {
		const {bytes, start, end} = entry;
		if (end - start < shortestPrefix) return false;
		const rules = this.#byStart[slotOf(bytes.codes, start)];
		if (rules) {
			for (const {text, handle} of rules) {
				if (!entry.startsWith(text)) continue;
				handle(entry, start + text.codes.length);
				return true;
			}
		}
		for (const {text, handle} of this.#byEnd) {
			if (!entry.endsWith(text)) continue;
			handle(entry, start);
			return true;
		}
		return this.#afterAddress.length > 0 && entry.level > Level.trace && this.#applyAfterAddress(entry);
	}

	#applyAfterAddress(entry: Entry): boolean {
		const {bytes, start, end} = entry;
		// An instance key may hold colons of its own.
		for (let colon = bytes.indexOf(':', start); colon !== -1 && colon < end; colon = bytes.indexOf(':', colon + 1)) {
			if (bytes.charAt(colon + 1) !== ' ') continue;
			const rule = this.#afterAddress.find(({text}) => bytes.has(colon, text));
			rule?.handle(entry, colon + rule.text.codes.length);
			return rule !== undefined;
		}
		return false;
	}
}

export function restOf(entry: Entry, rest: number): string {
	return entry.bytes.text(rest, entry.end);
}
