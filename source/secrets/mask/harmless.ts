/** Control characters but for tab and newline, and the marks that reorder or break lines. */
const unsafe = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g;

/** Text that can do nothing to a terminal. What is removed shows as an escape such as `\x07`. */
export function harmless(text: string): string {
	return text.replace(unsafe, character => {
		const code = character.charCodeAt(0);
		return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, '0')}`;
	});
}

/** The same for whole lines of a file, which may end in carriage returns. */
export function harmlessLines(text: string): string {
	return harmless(text.includes('\r') ? text.replace(/(?<!\r)\r+(?=\n|$)/g, '') : text);
}
