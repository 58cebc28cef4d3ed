import {Bytes} from '../log/bytes.ts';
import type {Entry} from '../log/entry.ts';

/**
 * Handlers by the text that a message starts with. A handler is told where the rest of the message starts.
 * A message that starts with an address has no fixed start: its key is `…` and the text that it ends with.
 */
export type Rules = Record<string, (entry: Entry, rest: number) => void>;

type Rule = {text: Bytes; handle: Rules[string]};

const anyStart = '…';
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

	/** The longest prefix that fits wins. Throws for a prefix that is too short or is given twice. */
	constructor(...sets: Rules[]) {
		const rules = sets.flatMap(set => Object.entries(set)).sort(([a], [b]) => b.length - a.length);
		const seen = new Set<string>();
		for (const [key, handle] of rules) {
			if (seen.has(key)) throw new Error(`Two rules have the prefix "${key}".`);
			if (key.length < shortestPrefix) throw new Error(`The prefix "${key}" is under ${shortestPrefix} characters.`);
			seen.add(key);
			if (key.startsWith(anyStart)) this.#byEnd.push({text: bytesOf(key.slice(anyStart.length)), handle});
			else this.#add({text: bytesOf(key), handle});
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
		return false;
	}
}

export function restOf(entry: Entry, rest: number): string {
	return entry.bytes.text(rest, entry.end);
}
