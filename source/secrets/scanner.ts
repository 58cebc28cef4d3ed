import {ARGUMENT_HINTS, findAssignments} from './arguments.ts';
import {type OpenValue, wrappedToken} from './continuations.ts';
import {type Message, messageOf} from './envelope.ts';
import {NAME_HINTS} from './field-names.ts';
import {findBearerTokens, findFields} from './fields.ts';
import {Hints} from './hints.ts';
import {findPrivateKeys} from './private-keys.ts';
import {decodeEscapes, encodeSpans, nextQuote} from './quoting.ts';
import {isStandIn, MASK, type Match, mergeSpans, type Span} from './span.ts';
import {findTokens, TOKEN_HINTS} from './tokens.ts';

/** How many lines after its first a value can reach. An 8192-bit RSA key has about 100. */
export const LONGEST_VALUE_LINES = 200;

const MOST_OPEN_VALUES = 8;
const SHORTEST_WRAPPED_TOKEN = 32;

/** Terragrunt's JSON holds Terraform's, which holds a body, which holds a document, which holds a string. */
const DEEPEST_QUOTING = 6;

/** No rule matches a line without one of these, so most lines cost this one test. */
const HINTS = new Hints([...NAME_HINTS, ...TOKEN_HINTS, ...ARGUMENT_HINTS, 'Bearer ', 'SecureString']);

const NOTHING: readonly Span[] = [];

/**
 * Finds the secrets in consecutive lines.
 *
 * The rules know nothing of escapes. Each quoted string is decoded and scanned as a text of its own, and what is found there is
 * mapped back, so a replacement never crosses a quote or splits an escape.
 */
export class Scanner {
	readonly #depth: number;
	#open: Array<{value: OpenValue; opening: Message; lastLine: number}> = [];
	#lineNumber = 0;

	constructor(depth = 0) {
		this.#depth = depth;
	}

	/** The merged spans to replace in the next line. */
	next(line: string): readonly Span[] {
		this.#lineNumber++;
		return this.#scanLine(line, this.#depth);
	}

	#scanLine(line: string, depth: number, recordLogger?: string): readonly Span[] {
		if (this.#open.length === 0 && !HINTS.areIn(line)) return NOTHING;
		this.#open = this.#open.filter(({lastLine}) => lastLine >= this.#lineNumber);
		const message = messageOf(line);
		if (recordLogger !== undefined) message.logger ||= recordLogger;
		const spans = isJsonRecord(message.text)
			? this.#scanRecord(message.text, depth)
			: this.#scanMessage(message, depth);
		return mergeSpans(spans.filter(({start, end}) => !isStandIn(message.text.slice(start, end)))).map(span =>
			shift(span, message.offset),
		);
	}

	#scanMessage(message: Message, depth: number): Span[] {
		const {text} = message;
		const valueIsSecret = this.#open.some(({value}) => value.marksValue);
		const pieces = this.#continueValues(message);
		// What a line opens must not depend on earlier lines, or a reader that starts in the middle could disagree for ever.
		const opened: OpenValue[] = [];
		if (!HINTS.areIn(text)) return valueIsSecret ? [...pieces, ...findAll(text, true, [])] : pieces;

		const matches = findAll(text, false, opened);
		const isCutOff = ({start, end}: Span) => end === text.length && end - start >= SHORTEST_WRAPPED_TOKEN;
		if (opened.length === 0 && matches.some(isCutOff)) opened.push(wrappedToken());
		for (const value of opened)
			this.#open.push({value, opening: message, lastLine: this.#lineNumber + LONGEST_VALUE_LINES});
		this.#open = this.#open.slice(-MOST_OPEN_VALUES);
		return [...pieces, ...withQuotedText(text, valueIsSecret ? findAll(text, true, []) : matches, depth)];
	}

	/** A JSON log relays a plugin's output as one record for each line, so its messages continue one another. */
	#scanRecord(text: string, depth: number): Span[] {
		const logger = /"@module": ?"([^"]{0,200})"/.exec(text)?.[1] ?? '';
		return withQuotedText(text, findAll(text, false, []), depth, message =>
			scanLines(message, (line, index) => this.#scanLine(line, depth + 1, index === 0 ? logger : undefined)),
		);
	}

	#continueValues(message: Message): Span[] {
		const spans: Span[] = [];
		this.#open = this.#open.filter(({value, opening}) => {
			if (isFromAnotherWriter(message, opening)) return true;
			const {start = 0, end, isLast} = value.read(message, opening);
			if (end > start) {
				spans.push({start, end, kind: value.kind, standIn: MASK});
				value.kind = undefined;
			}
			return !isLast;
		});
		return spans;
	}
}

/** The token-shaped secrets in a node's name, with the stand-ins that they get in a line of the log. */
export function scanName(name: string, depth = 0): Span[] {
	const matches: Match[] = [];
	findTokens(name, matches);
	if (depth >= DEEPEST_QUOTING || !name.includes('\\')) return mergeSpans(matches);
	return mergeSpans(encodeSpans(scanName(decodeEscapes(name), depth + 1), name, 0));
}

function findAll(text: string, valueIsSecret: boolean, opened: OpenValue[]): Match[] {
	const matches: Match[] = [];
	findTokens(text, matches);
	findPrivateKeys(text, matches, opened);
	findAssignments(text, matches);
	findFields(text, valueIsSecret, matches, opened);
	findBearerTokens(text, matches);
	return matches;
}

/**
 * Adds what the quoted strings of `text` hold to its own matches, and drops the matches that read those strings undecoded.
 * `scanRecordMessage` is given when the text is a JSON record.
 */
function withQuotedText(
	text: string,
	matches: Match[],
	depth: number,
	scanRecordMessage?: (message: string) => Span[],
): Span[] {
	if (depth >= DEEPEST_QUOTING) return matches;
	matches.sort((a, b) => a.evidenceAt - b.evidenceAt);
	const spans: Span[] = [];
	let nextMatch = 0;
	for (let start = 0, isQuoted = false; start <= text.length; isQuoted = !isQuoted) {
		const end = nextQuote(text, start);
		const stretch = text.slice(start, end);
		const before = text.slice(Math.max(0, start - 14), start);
		const isInstanceKey = text[end + 1] === ']' && /[\w-]\["$/.test(before);

		for (; nextMatch < matches.length && matches[nextMatch]!.evidenceAt <= end; nextMatch++) {
			const match = matches[nextMatch]!;
			const isInside = match.evidenceAt < end && (isQuoted || isInstanceKey);
			// Older hclog does not escape quotes, so in plain text `name=` can seem to be inside a string and its value outside.
			if (!isInside || (match.start > end && !isInstanceKey && !scanRecordMessage)) spans.push(match);
		}

		let inner: Span[] = [];
		if (isInstanceKey) {
			inner = scanName(decodeEscapes(stretch));
		} else if (scanRecordMessage && /"(?:@message|msg)": ?"$/.test(before)) {
			inner = scanRecordMessage(decodeEscapes(stretch));
		} else if ((isQuoted || stretch.includes('\\')) && HINTS.areIn(stretch)) {
			const scanner = new Scanner(depth + 1);
			inner = scanLines(decodeEscapes(stretch), line => scanner.next(line));
		}
		for (const span of encodeSpans(inner, stretch, start)) spans.push(span);
		start = end + 1;
	}
	return spans;
}

function scanLines(text: string, scan: (line: string, index: number) => readonly Span[]): Span[] {
	const spans: Span[] = [];
	let offset = 0;
	for (const [index, line] of text.replace(/\n$/, '').split('\n').entries()) {
		for (const span of scan(line, index)) spans.push(shift(span, offset));
		offset += line.length + 1;
	}
	return spans;
}

function shift({start, end, kind, standIn}: Span, by: number): Span {
	return {start: start + by, end: end + by, kind, standIn};
}

function isJsonRecord(text: string): boolean {
	return /^\{"(?:@|time")/.test(text) && (text.includes('"@message":') || text.includes('"msg":'));
}

/** Terraform, its plugins and Terragrunt's units all write into one log, and their lines fall between those of a value. */
function isFromAnotherWriter(message: Message, opening: Message): boolean {
	return (
		message.unit !== opening.unit ||
		(message.logger !== undefined && Boolean(opening.logger) && message.logger !== opening.logger)
	);
}
