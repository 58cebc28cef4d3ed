/** What replaces a secret. Letters only, so that it needs no escaping in JSON, XML, a URL or Markdown. */
export const MASK = 'REDACTED';

/** Past this many secrets in one line or string, the rest of it is masked whole, which keeps memory small. */
export const MOST_SECRETS = 2000;

/** Whether a value is masked wherever else it appears. `ifRandom` is for values that are often only names. */
export type Spread = 'always' | 'ifRandom';

/** A stretch of text to replace. */
export interface Span {
	start: number;
	end: number;
	/** What to count it as. Absent on the later lines of a value that has been counted. */
	kind?: string | undefined;
	standIn: string;
	spread?: Spread | undefined;
}

/** A span, and where its evidence sits: a field's name, say, which may be outside the quotes that hold its value. */
export interface Match extends Span {
	/** The text's length for a span that takes all the rest of it, strings included. */
	evidenceAt: number;
}

/** Whether a value has been replaced already: by masking, by the copy for others, or with stars by an SDK. */
export function isStandIn(text: string): boolean {
	return /^(?:REDACTED(?:-[0-9a-f]{1,8})?$|\[?withheld\b|\w{0,8}\*{4,400}\w{0,8}$)/.test(text);
}

/** A stand-in that is the same for the same token, and differs between tokens (32-bit FNV-1a). */
export function standInFor(token: string): string {
	let hash = 0x811c9dc5;
	for (let index = 0; index < token.length; index++) hash = Math.imul(hash ^ token.charCodeAt(index), 0x01000193);
	return `${MASK}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/** The spans that a rule finds in a text, up to `most`. The last of so many reaches the end of the text. */
export function limited<Found extends Span>(spans: Iterable<Found>, text: string, most = MOST_SECRETS): Found[] {
	const taken: Found[] = [];
	for (const span of spans) {
		if (taken.length < most) {
			taken.push(span);
			continue;
		}
		taken.push({
			...span,
			end: Math.max(span.end, text.length - closersOf(text).length),
			spread: undefined,
			evidenceAt: text.length,
		});
		break;
	}
	return taken;
}

/** The quote and brackets that close a JSON text, which stay when the rest of it is masked. */
export const closersOf = (text: string) => /"[}\]]+$/.exec(text.slice(-20))?.[0] ?? '';

/** Orders spans and joins those that overlap. Of two with the same extent, the one listed first wins. */
export function mergeSpans(spans: Span[]): Span[] {
	if (spans.length < 2) return spans;
	spans.sort((a, b) => a.start - b.start || b.end - a.end);
	const merged: Span[] = [];
	for (const span of spans) {
		const last = merged.at(-1);
		if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
		else merged.push(span);
	}
	return merged;
}

/** The spans must be merged. */
export function replaceSpans(text: string, spans: readonly Span[]): string {
	let result = '';
	let position = 0;
	for (const span of spans) {
		result += text.slice(position, span.start) + span.standIn;
		position = span.end;
	}
	return result + text.slice(position);
}
