import {
	closeBracket,
	isDigit,
	openBrace,
	openBracket,
	space,
	upperA,
	upperD,
	upperE,
	upperI,
	upperN,
	upperR,
	upperT,
	upperW,
} from '../codes.ts';
import {type Entry, EntryKind, Level, noClock} from '../entry.ts';
import {type TerragruntPrefixes, terragruntHead} from '../terragrunt/prefix.ts';
import {afterClock, goClockLength, isGoClock, isUndated, timeOfDayAt} from './clock.ts';
import {openJson} from './json-record.ts';

const levels = String.raw`\[(?:TRACE|DEBUG|INFO|WARN|ERROR|ERR)`;
const hclogClock = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(?:Z|[+-]\d{4}) `;
const goClock = String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d `;

/** The start of one of Terraform's records. */
export const recordHead = `(?:${hclogClock}|${goClock})${levels}|\\{"@(?:level|caller)"`;
/** The start of a record or of a line of Terragrunt's, wherever it stands in a line. */
export const anyEnvelope = new RegExp(`${recordHead}|${terragruntHead}`);
/** What is left of an envelope whose timestamp was cut off. */
export const bareLevel = new RegExp(`${levels} ?\\] `);

/** The lengths of `[ERR]`, and of `[TRACE]` or `[DEBUG]` with its space. */
enum Tag {
	shortest = 5,
	routine = 8,
}

/** If the entry's content opens with an envelope, moves its start to the message. */
export function openEnvelope(entry: Entry, terragrunt: TerragruntPrefixes): void {
	const {start, end} = entry;
	const {codes} = entry.bytes;
	if (end - start < goClockLength) return;
	if (codes[start] === openBrace) openJson(entry);
	else if (!isDigit(codes[start])) return;
	else if (!isUndated(codes, start)) openRecord(entry);
	else if (terragrunt.open(entry) && entry.kind === EntryKind.text) openRelayedRecord(entry, terragrunt.lowestLevel);
}

function openRecord(entry: Entry): boolean {
	const {start, end} = entry;
	const {codes} = entry.bytes;
	const message = messageAfterClock(codes, start, end);
	if (message === -1) return false;
	entry.kind = EntryKind.record;
	entry.clockAt = start;
	entry.start = message;
	openLevel(entry);
	return true;
}

/** Terragrunt leaves a record whole where it cannot read it: an old one, a JSON one, or one that it has cut. */
function openRelayedRecord(entry: Entry, lowestShown: number): void {
	const {start, end, clockAt} = entry;
	const {codes} = entry.bytes;
	if (codes[start] === openBrace) {
		openJson(entry);
		return;
	}
	const isOld = isGoClock(codes, start);
	// A stray record of a level that Terragrunt hides would pass for all that was logged at that level.
	const isStray = !isOld && levelAt(codes, afterClock(codes, start, end)) < Math.min(lowestShown, Level.info);
	// The unit's other lines have no date, and Terragrunt's clock is finer than Go's.
	if (!isStray && openRecord(entry)) entry.clockAt = isOld ? clockAt : timeOfDayAt(codes, start);
}

/** For a log whose timestamps were cut off. */
export function openBareLevel(entry: Entry): void {
	openLevel(entry);
	if (entry.level !== Level.none) entry.kind = EntryKind.record;
}

/** Steps over the timestamp and level that a plugin wrote inside the envelope that relays it. */
export function openNestedEnvelope(entry: Entry): void {
	const {initial} = entry;
	if (initial !== openBracket && !isDigit(initial)) return;
	const message = messageAfterClock(entry.bytes.codes, entry.start, entry.end);
	if (message !== -1) entry.start = message;
	openLevel(entry);
}

const [traceTag, debugTag] = ['[TRACE] ', '[DEBUG] '].map(tag => Buffer.from(tag).readDoubleLE());

/**
 * Unwraps the line at `start` if it is a bare TRACE or DEBUG record, as most lines are, and returns where it ends.
 * Otherwise it returns -1. It sets only what differs from the entry of another bare line.
 */
export function openRoutine(entry: Entry, start: number): number {
	const {bytes} = entry;
	const {codes, length} = bytes;
	const tagAt = isDigit(codes[start]) ? afterClock(codes, start, length) : -1;
	const message = tagAt + Tag.routine;
	if (tagAt === -1 || message >= length || (codes[message] ?? space) <= space) return -1;
	const tag = bytes.words.getFloat64(tagAt, true);
	const end = tag === traceTag || tag === debugTag ? bytes.lineEnd(start) : -1;
	if (end <= message) return -1;
	entry.kind = EntryKind.record;
	entry.level = tag === traceTag ? Level.trace : Level.debug;
	entry.clockAt = start;
	entry.indent = 0;
	entry.start = message;
	entry.end = end;
	entry.trimEnd();
	return end;
}

/** The same for an indented line that can open no envelope. */
export function openIndented(entry: Entry, start: number): number {
	const {bytes} = entry;
	const {codes, length} = bytes;
	let at = start;
	while (at < length && codes[at] === space) at++;
	const initial = at === start || at === length ? space : (codes[at] ?? space);
	const end = initial <= space || initial === openBrace || isDigit(initial) ? -1 : bytes.lineEnd(at);
	if (end === -1) return -1;
	entry.kind = EntryKind.text;
	entry.level = Level.none;
	entry.clockAt = noClock;
	entry.indent = at - start;
	entry.start = at;
	entry.end = end;
	entry.trimEnd();
	return end;
}

/** Go's log may leave the level out. After an hclog timestamp, a line with none is another program's. */
function messageAfterClock(codes: Buffer, start: number, end: number): number {
	const at = afterClock(codes, start, end);
	if (at === -1 || isGoClock(codes, start)) return at;
	return at + Tag.shortest <= end && levelAt(codes, at) !== Level.none ? at : -1;
}

/** Two letters tell a level, such as `[WARN]`. */
export function levelAt(codes: Buffer, at: number): number {
	if (codes[at] !== openBracket) return Level.none;
	const second = codes[at + 2];
	switch (codes[at + 1]) {
		case upperT:
			return second === upperR ? Level.trace : Level.none;
		case upperD:
			return second === upperE ? Level.debug : Level.none;
		case upperI:
			return second === upperN ? Level.info : Level.none;
		case upperW:
			return second === upperA ? Level.warn : Level.none;
		case upperE:
			return second === upperR ? Level.error : Level.none;
		default:
			return Level.none;
	}
}

function openLevel(entry: Entry): void {
	const {start, end} = entry;
	const {codes} = entry.bytes;
	const level = start + Tag.shortest <= end ? levelAt(codes, start) : Level.none;
	if (level === Level.none) return;
	let at = start + Tag.shortest - 1;
	while (at < end && at < start + Tag.routine && codes[at] !== closeBracket) at++;
	at++;
	while (at < end && codes[at] === space) at++;
	entry.level = level;
	entry.start = Math.min(at, end);
}
