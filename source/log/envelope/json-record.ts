import {Bytes} from '../bytes.ts';
import {backslash, nul, quote} from '../codes.ts';
import {type Entry, EntryKind, levelOpenedBy} from '../entry.ts';
import {closingQuote} from '../quotes.ts';

const levelKey = Bytes.of('"@level":');
const messageKey = Bytes.of('"@message":');
const moduleKey = Bytes.of('"@module":');
const clockKey = Bytes.of('"@timestamp":');
/** Past this, a subarray pays for itself. */
const longMessage = 200;
/** The two letters after `"@` tell the keys apart. */
const lettersAt = ({codes}: Bytes, at: number) => (codes[at + 2] ?? nul) + (codes[at + 3] ?? nul);
const keys = new Map([levelKey, messageKey, moduleKey, clockKey].map(key => [lettersAt(key, 0), key]));

/** Reads only the fields that every record needs, in any order. Parsing each line whole would triple the time. */
export function openJson(entry: Entry): boolean {
	const {bytes, start, end} = entry;
	let level = -1;
	let message = -1;
	let messageEnd = -1;
	let clock = -1;
	let module: string | undefined;
	for (let at = start + 1; at < end && (level === -1 || message === -1 || clock === -1 || module === undefined); at++) {
		if (bytes.codes[at] !== quote) continue;
		const likely = bytes.charAt(at + 1) === '@' ? keys.get(lettersAt(bytes, at)) : undefined;
		const key = likely && bytes.has(at, likely) ? likely : undefined;
		const open = key ? quoteFrom(bytes, at + key.length) : at;
		at = open === -1 ? -1 : closingQuote(bytes, open, end);
		if (at === -1) break;
		if (key === levelKey && level === -1) level = open + 1;
		else if (key === clockKey && clock === -1) clock = open + 1;
		else if (key === moduleKey) module ??= moduleAt(bytes, open + 1, at);
		else if (key === messageKey && message === -1) {
			message = open + 1;
			messageEnd = at;
		}
	}
	if (level === -1 || message === -1 || clock === -1 || !selectString(entry, message, messageEnd)) return false;
	entry.module = module;
	entry.kind = module?.endsWith('.ui') ? EntryKind.console : EntryKind.record;
	entry.level = levelOpenedBy(bytes.charAt(level));
	entry.clockAt = clock;
	entry.jsonStart = start;
	entry.jsonEnd = end;
	return true;
}

const quoteFrom = (bytes: Bytes, at: number) => (bytes.codes[at] === quote ? at : bytes.indexOf('"', at));

let lastModule = {name: '', text: Bytes.of('')};

/** Most records are of the same module as the one before. */
function moduleAt(bytes: Bytes, start: number, end: number): string {
	if (end - start !== lastModule.text.length || !bytes.has(start, lastModule.text)) {
		const name = bytes.text(start, end);
		lastModule = {name, text: Bytes.of(name)};
	}
	return lastModule.name;
}

/** Makes the string from `start` to `end` the entry's content. False if its escapes are damaged. */
function selectString(entry: Entry, start: number, end: number): boolean {
	const {bytes} = entry;
	if (!hasBackslash(bytes, start, end)) {
		entry.start = start;
		entry.end = end;
		return true;
	}
	try {
		entry.content = JSON.parse(bytes.text(start - 1, end + 1)) as string;
		return true;
	} catch {
		return false;
	}
}

function hasBackslash({codes}: Bytes, start: number, end: number): boolean {
	// `indexOf` cannot be told where to stop.
	if (end - start > longMessage) return codes.subarray(start, end).includes(backslash);
	for (let at = start; at < end; at++) if (codes[at] === backslash) return true;
	return false;
}
