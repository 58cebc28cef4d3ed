import {isDigit, openBracket} from '../codes.ts';
import type {Entry} from '../entry.ts';
import {anyEnvelope} from './envelope.ts';
import type {Wrapper} from './wrapper.ts';

const longestEnvelope = 40;

/** Moves the entry's start past the wrapper's prefix, if the line has it. */
export function stripWrapper(entry: Entry, wrapper: Wrapper): boolean {
	const {latest, isTableRow} = wrapper;
	if (latest && opensLike(entry, latest)) entry.start += latest.length;
	else if (!matchPrefix(entry, wrapper)) return false;
	for (let cell = 0; isTableRow && cell < 2; cell++) {
		entry.trimEnd();
		if (entry.end > entry.start && entry.bytes.charAt(entry.end - 1) === '|') entry.end--;
	}
	return true;
}

/** A wrapper's pattern tells no digit from another, so such a line needs no decoding to be matched. */
function opensLike({bytes: {codes}, start, end}: Entry, prefix: Buffer): boolean {
	const {length} = prefix;
	if (start + length > end || codes[start + length] === openBracket) return false;
	for (let index = 0; index < length; index++) {
		const code = codes[start + index];
		if (code !== prefix[index] && !(isDigit(code) && isDigit(prefix[index]))) return false;
	}
	return true;
}

function matchPrefix(entry: Entry, wrapper: Wrapper): boolean {
	const {prefix, namesUnit} = wrapper;
	// With the spaces that end it, which may be all that follows the prefix.
	const line = entry.content;
	prefix.lastIndex = 0;
	if (!prefix.test(line)) return false;
	// A prefix that is a timestamp also fits the envelope of a bare record.
	if (line[prefix.lastIndex] === '[' && line.slice(0, longestEnvelope).search(anyEnvelope) === 0) return false;
	const found = line.slice(0, prefix.lastIndex);
	entry.start = entry.offsetOf(line, found.length);
	if (namesUnit) entry.unit = line.slice(1, line.indexOf(']'));
	// After any other character, what follows could make the match longer.
	else if (/[ \t]$/.test(found)) wrapper.latest = Buffer.from(found);
	return true;
}
