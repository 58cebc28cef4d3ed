/** Whether a sticky pattern matches at a position. Its `lastIndex` is then where the match ends. */
export function standsAt(pattern: RegExp, text: string, at: number): boolean {
	pattern.lastIndex = at;
	return pattern.test(text);
}

/** `matchAll` makes a copy of its pattern, which most texts, having no match, need not pay for. */
export function matchesOf(pattern: RegExp, text: string): Iterable<RegExpExecArray> {
	return text.search(pattern) === -1 ? [] : text.matchAll(pattern);
}
