import {type OpenValue, OVER, piece} from '../continuations.ts';
import {quoteTracker} from '../escapes.ts';
import {MASK, type Match} from '../span.ts';
import {matchesOf} from './sticky.ts';

/** In decimal, most lower-case letters are between 100 and 119. */
export const BINARY_HINTS = [String.raw`\\x[01]`, String.raw`\\u00[01]`, String.raw`\{0x`, String.raw` 1[01]\d `];

/** Bytes that no text holds, which a binary body nearly always does. They are too short to be hints. */
export const RAW_BINARY_MARKS = ['\0', '\x12'];

/** A control character, raw or escaped, other than white space, a bell, a backspace or an escape. */
const CONTROL = String.raw`\\(?:x|u00)(?:0[0-6ef]|1[0-9ac-f])|[\0-\x06\x0e-\x1a]`;
const GO_BYTES = String.raw`\{0x[\da-f]{1,2}, 0x`;
/** As `%v` prints them. A shorter list is more likely one of numbers. */
const DECIMAL_BYTES = String.raw`\[\d\d\d? (?:\d{1,3} ){11}`;

export const BINARY_CUES = [CONTROL, GO_BYTES, String.raw`(?<=\d) 1[01]\d \d`];

const CONTROLS = new RegExp(CONTROL, 'g');
const BYTE_LISTS = new RegExp(String.raw`${GO_BYTES}[\da-fx, ]*|${DECIMAL_BYTES}[\d ]*`, 'g');

/** Finds the lists of numbers as which Go prints a `[]byte`. */
export function* findByteLists(text: string): Generator<Match> {
	for (const {0: list, index} of matchesOf(BYTE_LISTS, text))
		yield {start: index + 1, end: index + list.length, evidenceAt: index, kind: 'byte list', standIn: MASK};
}

/** Finds a binary body, such as Kubernetes's protobuf, in which values stand with nothing to mark them. */
export function* findBinary(text: string, opened: OpenValue[]): Generator<Match> {
	const closingQuoteAround = quoteTracker(text);
	let first: number | undefined;
	for (let position = 0; ; ) {
		CONTROLS.lastIndex = position;
		const at = CONTROLS.exec(text)?.index;
		if (at === undefined) return;
		const quote = closingQuoteAround(at);
		// A field's string is scanned on its own. In a body's own line, quotes are bytes like any other.
		const isInField = quote !== -1 && /^(?:[ ,}\]]|$)/.test(text.slice(quote + 1, quote + 2));
		position = isInField ? quote : at + 1;
		if (isInField) continue;
		if (first === undefined) {
			first = at;
			continue;
		}
		const start = text.lastIndexOf(': ', first) + 1;
		const end = text.length;
		// The evidence is put at the end, where it is inside no string.
		yield {start: start === 0 ? 0 : start + 1, end, evidenceAt: end, kind: 'binary body', standIn: MASK};
		opened.push(restOfBody());
		return;
	}
}

/** A binary body has line breaks wherever a byte happens to be one. */
function restOfBody(): OpenValue {
	return {
		kind: undefined,
		read({text, bars, logger}, opening) {
			const hasEnded = opening.bars > 0 ? bars < opening.bars : logger !== undefined || /^-{5}/.test(text);
			return hasEnded ? OVER : piece(0, text.length);
		},
	};
}
