import type {Entry} from '../../log/entry.ts';
import {type OpenValue, wrappedToken} from './continuations.ts';
import {hasCue} from './cues.ts';
import {decodeEscapes, encodeSpans, stringEnd} from './escapes.ts';
import {LineCursor} from './line-cursor.ts';
import {isJsonRecord, type Message, messageOf} from './message.ts';
import {findAll} from './rules/all.ts';
import {findBinary} from './rules/binary.ts';
import {LONGEST_SETTING_LINES, SETTINGS, settingsBelow} from './rules/settings.ts';
import {findTokens} from './rules/tokens.ts';
import {isStandIn, limited, MASK, type Match, MOST_SECRETS, mergeSpans, type Span, type Spread} from './span.ts';
import {mayBeWrapped, wrappedParagraph} from './wrapping.ts';

/** How many lines after its first a value can reach. An 8192-bit RSA key has about 100. */
const LONGEST_VALUE_LINES = 200;

/** How many lines before a line can bear on how it is masked. */
export const CONTEXT_LINES: number = LONGEST_VALUE_LINES + LONGEST_SETTING_LINES;

const MOST_OPEN_VALUES = 8;
const SHORTEST_WRAPPED_TOKEN = 32;

/** Terragrunt's JSON holds Terraform's, which holds a body, which holds a document, which holds a string. */
const DEEPEST_QUOTING = 6;

/** A text may hold more than its strings may, so that one crowded string costs it nothing else. */
const mostSpansAt = (depth: number) => MOST_SECRETS * (1 + (DEEPEST_QUOTING - depth + 1) / 4);

/** Most strings are keys or plain values, too short to be a token. */
const SHORT_WORD = /^[\w.-]{0,14}$/;

const NOTHING: readonly Span[] = [];

/** Is told each secret value as it reads once unquoted. */
export type Learner = (value: string, spread: Spread) => void;

/**
 * Finds the secrets in consecutive lines.
 *
 * The rules know nothing of escapes. Each quoted string is decoded and scanned as a text of its own, and what is
 * found there is mapped back, so a replacement never crosses a quote or splits an escape.
 */
export class Scanner {
	readonly #learn: Learner | undefined;
	#open: Array<{value: OpenValue; opening: Message; lastLine: number}> = [];
	#lineNumber = 0;

	constructor(learn?: Learner) {
		this.#learn = learn;
	}

	/** Whether the next line matters even without a cue. While it is false, such lines may be left out. */
	get isInValue(): boolean {
		return this.#open.length > 0;
	}

	/** The merged spans to replace in the next line, which the unwrapper has read as `entry`. */
	next(line: string, entry: Entry): readonly Span[] {
		this.#lineNumber++;
		return this.#scanLine(messageOf(line, entry), 0);
	}

	/** Scans a decoded string. `logger` is given for the message of a JSON record. */
	#scanString(text: string, depth: number, logger?: string): Span[] {
		return limited(this.#spansByLine(text, depth, logger), text, mostSpansAt(depth));
	}

	*#spansByLine(text: string, depth: number, logger?: string): Generator<Span> {
		for (const cursor = new LineCursor(text, 1); cursor.moveTo(cursor.nextStart); ) {
			if (logger === undefined) this.#lineNumber++;
			if (!this.isInValue && !hasCue(text.slice(cursor.start, cursor.end))) continue;
			const {line, entry} = cursor.read(undefined);
			const message = messageOf(line, entry);
			if (cursor.start === 0 && logger !== undefined) message.logger ||= logger;
			for (const span of this.#scanLine(message, depth)) yield shift(span, cursor.start);
		}
	}

	#scanLine(message: Message, depth: number): readonly Span[] {
		const {text} = message;
		this.#open = this.#open.filter(({lastLine}) => lastLine >= this.#lineNumber);
		const found = isJsonRecord(text) ? this.#scanRecord(text, depth) : this.#scanMessage(message, depth);
		if (found.length === 0) return NOTHING;
		const spans = found.filter(({start, end}) => end > start && !isStandIn(text.slice(start, end)));
		for (const {start, end, spread} of spans) if (spread) this.#learn?.(text.slice(start, end), spread);
		return mergeSpans(spans).map(span => shift(span, message.offset));
	}

	#scanMessage(message: Message, depth: number): Span[] {
		const {text} = message;
		const inherited = this.#open.flatMap(({value, opening}) =>
			value.setting && !isFromAnotherWriter(message, opening) ? [value.setting] : [],
		);
		const pieces = this.#continueValues(message);
		const isCued = hasCue(text);
		if (!isCued && inherited.length === 0) return pieces;

		// A setting opens whatever came before, or a reader that starts in the middle could disagree for ever.
		const own = SETTINGS.filter(setting => setting.test(text));
		const opened: OpenValue[] = [];
		const matches = [...findAll(text, [...own, ...inherited], opened), ...findBinary(text, opened)];
		const isCutOff = ({start, end}: Span) => end === text.length && end - start >= SHORTEST_WRAPPED_TOKEN;
		if (opened.length === 0 && matches.some(isCutOff)) opened.push(wrappedToken());
		if (isCued && mayBeWrapped(message))
			opened.push(wrappedParagraph(text, joined => this.#withQuotedText(joined, findAll(joined), depth)));
		for (const value of [...opened, ...settingsBelow(text, own)]) {
			const lastLine = this.#lineNumber + (value.setting ? LONGEST_SETTING_LINES : LONGEST_VALUE_LINES);
			this.#open.push({value, opening: message, lastLine});
		}
		this.#open = this.#open.slice(-MOST_OPEN_VALUES);
		return [...this.#withQuotedText(text, matches, depth), ...pieces];
	}

	/** A JSON log relays a plugin's output as one record for each line, so its messages continue one another. */
	#scanRecord(text: string, depth: number): Span[] {
		const logger = /"@module": ?"([^"]{0,200})"/.exec(text)?.[1] ?? '';
		const settings = SETTINGS.filter(setting => setting.test(text));
		return this.#withQuotedText(text, findAll(text, settings), depth, logger);
	}

	/**
	 * Adds what the quoted strings of `text` hold to its own matches, and drops the matches that read those strings
	 * undecoded. `logger` is given when the text is a JSON record.
	 */
	#withQuotedText(text: string, matches: Match[], depth: number, logger?: string): Span[] {
		return limited(this.#spansByString(text, matches, depth, logger), text, mostSpansAt(depth));
	}

	*#spansByString(text: string, matches: Match[], depth: number, logger?: string): Generator<Span> {
		if (depth >= DEEPEST_QUOTING) return yield* matches;
		const isRecord = logger !== undefined;
		const waiting = matches.toSorted((a, b) => a.evidenceAt - b.evidenceAt).reverse();
		const maskedFrom = Math.min(
			...matches.filter(({evidenceAt}) => evidenceAt === text.length).map(({start}) => start),
		);
		for (let start = 0, isQuoted = false; start <= text.length; isQuoted = !isQuoted) {
			if (start > maskedFrom) return yield* waiting.reverse();
			const end = stringEnd(text, start);
			const stretch = text.slice(start, end);
			const before = text.slice(Math.max(0, start - 14), start);
			const isInstanceKey = text[end + 1] === ']' && /[\w-]\["$/.test(before);

			let inner: Span[] = [];
			if (isInstanceKey) inner = scanName(decodeEscapes(stretch));
			else if (isRecord && /"(?:@message|msg)": ?"$/.test(before))
				inner = this.#scanString(decodeEscapes(stretch), depth + 1, logger);
			else if ((isQuoted || stretch.includes('\\')) && !SHORT_WORD.test(stretch) && hasCue(stretch))
				inner = new Scanner(this.#learn).#scanString(decodeEscapes(stretch), depth + 1);
			// These come first, so that a token keeps its own stand-in where a field's name marks it too.
			yield* encodeSpans(inner, stretch, start);

			for (let match = waiting.at(-1); match && match.evidenceAt <= end; match = waiting.at(-1)) {
				waiting.pop();
				const isInside = match.evidenceAt < end && (isQuoted || isInstanceKey);
				// Older hclog escapes no quotes, so in plain text `name=` can seem inside a string and its value outside.
				if (!isInside || (match.start > end && !isInstanceKey && !isRecord)) yield match;
			}
			start = end + 1;
		}
	}

	#continueValues(message: Message): Span[] {
		const spans: Span[] = [];
		this.#open = this.#open.filter(({value, opening}) => {
			if (isFromAnotherWriter(message, opening)) return true;
			const {parts, isLast} = value.read(message, opening);
			for (const part of parts.filter(({start, end}) => end > start)) {
				spans.push({kind: value.kind, standIn: MASK, spread: value.spread, ...part});
				value.kind = undefined;
			}
			return !isLast;
		});
		return spans;
	}
}

/** The token-shaped secrets in a node's name, with the stand-ins that they get in a line of the log. */
export function scanName(name: string, depth = 0): Span[] {
	if (depth >= DEEPEST_QUOTING || !name.includes('\\')) return mergeSpans([...findTokens(name)]);
	return mergeSpans(encodeSpans(scanName(decodeEscapes(name), depth + 1), name, 0));
}

/** A span of an inner text has been learned from already, so its `spread` is left behind. */
function shift({start, end, kind, standIn}: Span, by: number): Span {
	return {start: start + by, end: end + by, kind, standIn};
}

/** Terraform, its plugins and Terragrunt's units all write into one log, and their lines fall among a value's. */
function isFromAnotherWriter(message: Message, opening: Message): boolean {
	return (
		message.unit !== opening.unit ||
		(message.logger !== undefined && Boolean(opening.logger) && message.logger !== opening.logger)
	);
}
