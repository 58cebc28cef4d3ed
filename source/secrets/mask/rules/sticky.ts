/** Whether a sticky pattern matches at a position. Its `lastIndex` is then where the match ends. */
export function standsAt(pattern: RegExp, text: string, at: number): boolean {
	pattern.lastIndex = at;
	return pattern.test(text);
}
