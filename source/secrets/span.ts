/** What replaces a secret. Letters only, so that it needs no escaping in JSON, XML, a URL or Markdown. */
export const MASK = 'REDACTED';

/** A stretch of text to replace. */
export interface Span {
	start: number;
	end: number;
	/** What to count it as. Absent on the later lines of a value that has been counted. */
	kind?: string | undefined;
	standIn: string;
}

/** A span, and where the evidence for it sits: a field's name, say, which may be outside the quotes that hold its value. */
export interface Match extends Span {
	evidenceAt: number;
}

export function isStandIn(text: string): boolean {
	return /^REDACTED(?:-[0-9a-f]{8})?$/.test(text);
}

/** A stand-in that is the same for the same token, and differs between tokens (32-bit FNV-1a). */
export function standInFor(token: string): string {
	let hash = 0x811c9dc5;
	for (let index = 0; index < token.length; index++) hash = Math.imul(hash ^ token.charCodeAt(index), 0x01000193);
	return `${MASK}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/** Orders spans and joins those that overlap. Of two with the same extent, a token's own stand-in wins. */
export function mergeSpans(spans: Span[]): Span[] {
	if (spans.length < 2) return spans;
	spans.sort((a, b) => a.start - b.start || b.end - a.end || b.standIn.length - a.standIn.length);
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
