import type {Span} from './span.ts';

const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/nrt])/g;
const CONTROLS: Record<string, string> = {n: '\n', r: '\r', t: '\t'};
const BACKSLASH = 0x5c;

/** The index of the next `quote` that no backslash escapes, or the length of the text. */
export function nextQuote(text: string, from: number, quote = '"'): number {
	for (let index = text.indexOf(quote, from); index !== -1; index = text.indexOf(quote, index + 1)) {
		let before = index;
		while (before > from && text.charCodeAt(before - 1) === BACKSLASH) before--;
		if ((index - before) % 2 === 0) return index;
	}
	return text.length;
}

/** Returns a function that, for positions in rising order, gives the closing quote of the string that holds each, or -1. */
export function quoteTracker(text: string): (position: number) => number {
	let quote = -1;
	let closes = true;
	return position => {
		for (; quote < position; closes = !closes) quote = nextQuote(text, quote + 1);
		return closes && quote < text.length ? quote : -1;
	};
}

/** Removes one layer of JSON or Go escapes. Any other backslash stays, because hclog does not escape its own. */
export function decodeEscapes(escaped: string): string {
	if (!escaped.includes('\\')) return escaped;
	return escaped.replace(ESCAPE, sequence => {
		const letter = sequence[1]!;
		return letter === 'u' ? String.fromCharCode(Number.parseInt(sequence.slice(2), 16)) : (CONTROLS[letter] ?? letter);
	});
}

/** Moves merged spans of `decodeEscapes(escaped)` onto the text that holds `escaped` at `offset`. No escape is cut in half. */
export function encodeSpans(spans: readonly Span[], escaped: string, offset: number): Span[] {
	if (spans.length === 0) return [];
	ESCAPE.lastIndex = 0;
	let sequence = ESCAPE.exec(escaped);
	let growth = 0;
	const locate = (decodedIndex: number) => {
		while (sequence && sequence.index < decodedIndex + growth) {
			growth += sequence[0].length - 1;
			sequence = ESCAPE.exec(escaped);
		}
		return offset + decodedIndex + growth;
	};
	return spans.map(({start, end, kind, standIn}) => ({
		start: locate(start),
		end: locate(end),
		kind,
		standIn: standIn.replace(/["\\]/g, '\\$&'),
	}));
}
