/** A word of the query, with the words in the log that it may be a misspelling of. */
export type Term = {text: string; corrections: string[]};
export type Range = [start: number, end: number];

const mostPieces = 4;

/** The most that a term can score in each way, so that a search can pass over names that cannot beat what it has. */
export const ceilings = {
	atWordStart: 24,
	inWord: 16,
	/** Of two characters or more each. */
	inTwoPieces: 13,
	abbreviated: 11,
	corrected: 8,
};

const [letterA, letterZ, digit0, digit9, lastAscii] = [97, 122, 48, 57, 127];
const isLetter = (code: number) => (code >= letterA && code <= letterZ) || code > lastAscii;
const isDigit = (code: number) => code >= digit0 && code <= digit9;

/** Whether two neighbouring characters belong to different words. */
export function isBreak(text: string, at: number): boolean {
	if (at === 0 || at === text.length) return true;
	const before = text.charCodeAt(at - 1);
	const after = text.charCodeAt(at);
	return !((isLetter(before) && isLetter(after)) || (isDigit(before) && isDigit(after)));
}

/** How well a term fits a lower-case name; zero if not at all. `isLoose` also allows abbreviations and typos. */
export function scoreTerm(name: string, term: Term, isLoose: boolean, marks?: Range[]): number {
	const literal = scoreLiteral(name, term.text, marks);
	if (literal > 0 || !isLoose) return literal;
	for (const [rank, correction] of term.corrections.entries()) {
		const corrected = scoreLiteral(name, correction, marks);
		if (corrected > 0) return Math.max(corrected / 3 - rank, scoreAbbreviation(name, term.text), 0.1);
	}
	return scoreAbbreviation(name, term.text, marks);
}

function scoreLiteral(name: string, text: string, marks: Range[] | undefined): number {
	let best = 0;
	let bestAt = 0;
	for (let at = name.indexOf(text); at !== -1; at = name.indexOf(text, at + text.length)) {
		const end = at + text.length;
		const score =
			10 +
			(isBreak(name, at) ? 8 : 0) +
			(isBreak(name, end) ? 4 : 0) +
			(end === name.length ? 1 : 0) +
			at / name.length;
		if (score > best) bestAt = at;
		if (score > best) best = score;
	}
	if (best > 0) marks?.push([bestAt, bestAt + text.length]);
	return best;
}

/** The term as the starts of several words, in order: `privsub` for `private_subnets`. */
function scoreAbbreviation(name: string, text: string, marks?: Range[]): number {
	const cost = abbreviate(name, 0, text, 0, mostPieces, marks);
	return cost === -1 ? 0 : Math.max(1, 17 - cost);
}

/** What the pieces cost, short ones most, or -1. */
function abbreviate(
	name: string,
	from: number,
	text: string,
	done: number,
	piecesLeft: number,
	marks: Range[] | undefined,
): number {
	if (done === text.length) return 0;
	if (piecesLeft === 0) return -1;
	for (
		let at = name.indexOf(text.charAt(done), from);
		at !== -1 && at < 300;
		at = name.indexOf(text.charAt(done), at + 1)
	) {
		if (!isBreak(name, at)) continue;
		let length = 1;
		while (done + length < text.length && name.charCodeAt(at + length) === text.charCodeAt(done + length)) length++;
		for (let piece = length; piece >= Math.max(1, length - 1); piece--) {
			const rest = abbreviate(name, at + piece, text, done + piece, piecesLeft - 1, marks);
			if (rest === -1) continue;
			marks?.push([at, at + piece]);
			return rest + (piece === 1 ? 4 : 2);
		}
	}
	return -1;
}
