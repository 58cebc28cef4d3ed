import {closingQuote} from '../log/quotes.ts';

const escapes: Record<string, string> = {a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v'};

/** Undoes Go's `%q`, given the text between the quotes. */
export function unquote(text: string): string {
	if (!text.includes('\\')) return text;
	return text.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5}|.)/g, (_, code: string) =>
		code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
	);
}

/** The quoted strings in a text, in order. */
export function quotedStrings(text: string): string[] {
	const strings: string[] = [];
	for (let open = text.indexOf('"'); open !== -1; ) {
		const close = closingQuote(text, open, text.length);
		if (close === -1) break;
		strings.push(unquote(text.slice(open + 1, close)));
		open = text.indexOf('"', close + 1);
	}
	return strings;
}
