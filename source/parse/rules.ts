import type {Entry} from '../log/entry.ts';

/** Handlers by the text that a message starts with. A handler is told where the rest of the message starts. */
export type Rules = Record<string, (entry: Entry, rest: number) => void>;

type Rule = {prefix: string; handle: Rules[string]};

/** Three characters dismiss most lines of a log. */
const slotOf = (text: string, at: number) => (text.charCodeAt(at) * 37 + text.charCodeAt(at + 2) * 11 + text.charCodeAt(at + 6)) & 511;

export class RuleTable {
	readonly #slots: (Rule[] | undefined)[] = new Array(512).fill(undefined);

	/** Prefixes are at least seven characters long. The longest one that fits wins. */
	constructor(...sets: Rules[]) {
		const rules = sets.flatMap(set => Object.entries(set)).sort(([a], [b]) => b.length - a.length);
		for (const [prefix, handle] of rules) {
			const slot = slotOf(prefix, 0);
			this.#slots[slot] = [...(this.#slots[slot] ?? []), {prefix, handle}];
		}
	}

	apply(entry: Entry): boolean {
		const {text, start, end} = entry;
		const rules = end - start < 7 ? undefined : this.#slots[slotOf(text, start)];
		if (!rules) return false;
		for (const {prefix, handle} of rules) {
			const rest = start + prefix.length;
			if (rest > end || text.charCodeAt(rest - 1) !== prefix.charCodeAt(prefix.length - 1) || !hasAt(text, start, prefix)) continue;
			handle(entry, rest);
			return true;
		}
		return false;
	}
}

/** `startsWith`, several times faster on a long prefix: V8 compares strings natively but runs `startsWith` a character at a time. */
export function hasAt(text: string, at: number, prefix: string): boolean {
	return text.substring(at, at + prefix.length) === prefix;
}

export function restOf(entry: Entry, rest: number): string {
	return entry.text.slice(rest, entry.end);
}
