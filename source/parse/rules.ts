import {Bytes} from '../log/bytes.ts';
import type {Entry} from '../log/entry.ts';

/** Handlers by the text that a message starts with. A handler is told where the rest of the message starts. */
export type Rules = Record<string, (entry: Entry, rest: number) => void>;

type Rule = {prefix: Bytes; handle: Rules[string]};

/** Three characters dismiss most lines of a log. */
const slotOf = (codes: Buffer, at: number) => (codes[at]! * 37 + codes[at + 2]! * 11 + codes[at + 6]!) & 511;

/** Each run has tables of its own, with the same prefixes. */
const encoded = new Map<string, Bytes>();

export class RuleTable {
	readonly #slots: (Rule[] | undefined)[] = new Array(512).fill(undefined);

	/** Prefixes are at least seven characters long. The longest one that fits wins. */
	constructor(...sets: Rules[]) {
		const rules = sets.flatMap(set => Object.entries(set)).sort(([a], [b]) => b.length - a.length);
		for (const [text, handle] of rules) {
			const prefix = encoded.get(text) ?? Bytes.of(text);
			encoded.set(text, prefix);
			const slot = slotOf(prefix.codes, 0);
			this.#slots[slot] = [...(this.#slots[slot] ?? []), {prefix, handle}];
		}
	}

	apply(entry: Entry): boolean {
		const {bytes, start, end} = entry;
		const rules = end - start < 7 ? undefined : this.#slots[slotOf(bytes.codes, start)];
		if (!rules) return false;
		for (let index = 0; index < rules.length; index++) {
			const {prefix, handle} = rules[index]!;
			if (!entry.startsWith(prefix)) continue;
			handle(entry, start + prefix.codes.length);
			return true;
		}
		return false;
	}
}

export function restOf(entry: Entry, rest: number): string {
	return entry.bytes.text(rest, entry.end);
}
