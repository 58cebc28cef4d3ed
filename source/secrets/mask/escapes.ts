import {closingQuote} from '../../log/quotes.ts';
import type {Span} from './span.ts';

const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/nrt])/g;
const PIECE_LENGTH = 2 ** 16;
/** The start of a run of backslashes is inside no escape. */
const PIECE_END = /(?<!\\)\\/g;
/** What `JSON.parse` would refuse, or read otherwise than `ESCAPE` does. It errs towards finding something. */
const NOT_ONLY_JSON = /\\(?!u[\da-fA-F]{4}|["\\/nrt])|[\0-\x1f]/;
const CONTROLS: Record<string, string> = {n: '\n', r: '\r', t: '\t'};

/** Where a string whose content starts at `from` ends: at its closing quote, or with the text. */
export function stringEnd(text: string, from: number, quote = '"'): number {
	const end = closingQuote(text, from - 1, text.length, quote);
	return end === -1 ? text.length : end;
}

/** Returns a function that gives the closing quote of the string around each of some rising positions, or -1. */
export function quoteTracker(text: string): (position: number) => number {
	let quote = -1;
	let closes = true;
	return position => {
		for (; quote < position; closes = !closes) quote = stringEnd(text, quote + 1);
		return closes && quote < text.length ? quote : -1;
	};
}

/** Removes one layer of JSON or Go escapes. Any other backslash stays, because hclog does not escape its own. */
export function decodeEscapes(escaped: string): string {
	if (!escaped.includes('\\')) return escaped;
	const isLongJson =
		escaped.length > PIECE_LENGTH && !NOT_ONLY_JSON.test(escaped) && stringEnd(escaped, 0) === escaped.length;
	if (isLongJson) return JSON.parse(`"${escaped}"`) as string;
	// `replace` lists every match before it starts, which for a huge string takes many times its size.
	if (escaped.length > PIECE_LENGTH) {
		PIECE_END.lastIndex = escaped.length >> 1;
		const cut = PIECE_END.exec(escaped)?.index;
		if (cut !== undefined) return decodeEscapes(escaped.slice(0, cut)) + decodeEscapes(escaped.slice(cut));
	}
	return escaped.replace(ESCAPE, sequence => {
		const letter = sequence.charAt(1);
		return letter === 'u' ? String.fromCharCode(Number.parseInt(sequence.slice(2), 16)) : (CONTROLS[letter] ?? letter);
	});
}

/** Moves merged spans of `decodeEscapes(escaped)` onto the text that holds `escaped` at `offset`, cutting no escape. */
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
