import {detached} from '../../../store/node.ts';
import type {Learner} from '../scanner.ts';
import {limited, MASK, type Span} from '../span.ts';
import {base64Forms, SHORTEST_VALUE, secretsIn, textForms} from './forms.ts';
import {TextSet} from './text-set.ts';

/** About 50,000 short values, or 5,000 long tokens. Later ones are masked only where a rule finds them. */
const MOST_FORMS = 400_000;

const BASE64_REST = /(?:[\w+/-]|%2[BF])*(?:=|%3D){0,2}/y;
/** An escape that starts before a position and reaches it. */
const OPEN_ESCAPE = /(?<!\\)(?:\\\\)*\\(u[\da-f]{0,3})?$/i;
const UNICODE_ESCAPE = 'u0000';

/** The values that are known to be secret, to be masked wherever they appear and however they are encoded. */
export class KnownValues {
	readonly #seen = new Set<string>();
	readonly #secrets = new Set<string>();
	readonly #forms = new TextSet<{standIn: string; isBase64: boolean}>();

	get count(): number {
		return this.#secrets.size;
	}

	readonly learn: Learner = (value, spread) => {
		if (value.length < SHORTEST_VALUE || this.#forms.size >= MOST_FORMS || this.#seen.has(value)) return;
		const secrets = secretsIn(value, spread);
		if (secrets.includes(value)) this.#seen.add(detached(value));
		for (const secret of secrets) if (!this.#secrets.has(secret)) this.#add(detached(secret));
	};

	#add(secret: string): void {
		this.#secrets.add(secret);
		// A number keeps names apart and, unlike a hash, lets nobody check guesses at a password.
		const standIn = `${MASK}-${this.count}`;
		for (const form of textForms(secret)) this.#forms.add(form, {standIn, isBase64: false});
		for (const form of base64Forms(secret)) this.#forms.add(form, {standIn, isBase64: true});
	}

	/** Where the next known value starts, or the length of the text. */
	next(text: string, from: number): number {
		return this.#forms.find(text, from)?.start ?? text.length;
	}

	spansIn(text: string): Span[] {
		return this.count === 0 ? [] : limited(this.#spans(text), text);
	}

	*#spans(text: string): Generator<Span> {
		let reached = 0;
		for (let found = this.#forms.find(text, 0); found; ) {
			let {start, end} = found;
			const {standIn, isBase64} = found.value;
			// The rest of the encoded text holds the secret's first and last bytes, and perhaps other secrets.
			if (isBase64) {
				while (start > reached && /[\w+/]/.test(text.charAt(start - 1))) start--;
				BASE64_REST.lastIndex = end;
				end += BASE64_REST.exec(text)?.[0].length ?? 0;
			}
			yield {start: pastEscape(text, start), end, kind: 'repeated value', standIn};
			reached = end;
			// The next piece of a long value starts inside this one.
			found = this.#forms.find(text, isBase64 ? end : found.start + 1);
		}
	}
}

/** The letter of an escape such as `\n` can look like the start of a value. */
function pastEscape(text: string, at: number): number {
	const open = OPEN_ESCAPE.exec(text.slice(Math.max(0, at - 32), at));
	if (!open) return at;
	const read = open[1]?.length ?? 0;
	return read > 0 || text[at] === 'u' ? at + UNICODE_ESCAPE.length - read : at + 1;
}
