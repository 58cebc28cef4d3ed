type Text = {indexOf(character: string, from: number): number; charAt(at: number): string};

/** The index of the quote that closes the string opened at `open`, or -1 if there is none before `end`. */
export function closingQuote(text: Text, open: number, end: number, quote = '"'): number {
	for (let at = text.indexOf(quote, open + 1); at !== -1 && at < end; at = text.indexOf(quote, at + 1)) {
		let before = at - 1;
		while (text.charAt(before) === '\\') before--;
		if ((at - before) % 2 === 1) return at;
	}
	return -1;
}
