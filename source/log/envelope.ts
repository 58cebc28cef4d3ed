import {type Entry, EntryKind, Level, levelOpenedBy} from './entry.ts';
import {openJson} from './json-record.ts';

const levels = String.raw`\[(?:TRACE|DEBUG|INFO|WARN|ERROR|ERR)`;
const hclogClock = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(?:Z|[+-]\d{4}) `;
const goClock = String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d `;
const terragruntHead = String.raw`\d\d:\d\d:\d\d\.\d{3} (?:TRACE|DEBUG|INFO|WARN|ERROR|STDOUT|STDERR) `;

/** The start of a record, wherever it stands in a line. */
export const anyEnvelope = new RegExp(
	`(?:${hclogClock}|${goClock})${levels}|\\{"@(?:level|caller)"|(?<![\\dT])${terragruntHead}`,
);
const terragruntLine =
	/\d\d:\d\d:\d\d\.\d{3} (TRACE|DEBUG|INFO|WARN|ERROR|STDOUT|STDERR)(?: +|$)(?:\[([^\]]+)\](?: |$))?([\w.-]+:(?: |$))?(TF_LOG:(?: |$))?/y;

const space = 32;
const colon = 58;

/** If the entry's content opens with an envelope, moves its start to the message, and returns true. */
export function openEnvelope(entry: Entry): boolean {
	const {start, end} = entry;
	const {codes} = entry.bytes;
	if (end - start < 19) return false;
	const first = codes[start]!;
	if (first === 123) return openJson(entry);
	if (first < 48 || first > 57) return false;
	if (codes[start + 2] === colon) return openTerragrunt(entry);
	const message = afterClock(codes, start, end);
	if (message === -1) return false;
	entry.kind = EntryKind.record;
	entry.clockAt = start;
	entry.start = message;
	entry.level = Level.none;
	openLevel(entry);
	return true;
}

/** Steps over the timestamp and level that a plugin wrote inside the envelope that relays it. */
export function openNestedEnvelope(entry: Entry): void {
	const {start, end} = entry;
	const {codes} = entry.bytes;
	const message = end - start < 19 ? -1 : afterClock(codes, start, end);
	if (message !== -1) entry.start = message;
	openLevel(entry);
}

/** Where the message starts in a bare record whose level has five letters, or else -1. */
export function routineMessageAt(codes: Buffer, start: number, end: number): number {
	const at = end - start < 32 || codes[start]! < 48 || codes[start]! > 57 ? -1 : afterClock(codes, start, end);
	if (at === -1 || at + 8 >= end || codes[at + 6] !== 93 || codes[at + 7] !== space || codes[at + 8]! <= space)
		return -1;
	return at + 8;
}

/** Where the text after `2021-06-12T10:48:16.543-0400 ` or `2015/06/24 01:37:27 ` starts, or -1. */
function afterClock(codes: Buffer, start: number, end: number): number {
	if (codes[start + 13] !== colon || codes[start + 16] !== colon) return -1;
	const dateMark = codes[start + 4];
	if (dateMark === 47) return end === start + 19 ? end : codes[start + 19] === space ? start + 20 : -1;
	if (dateMark !== 45 || end - start < 31 || codes[start + 19] !== 46) return -1;
	const level = start + (codes[start + 23] === 90 ? 25 : 29);
	return level < end && codes[level - 1] === space && levelAt(codes, level) !== Level.none ? level : -1;
}

export function levelAt(codes: Buffer, at: number): number {
	if (codes[at] !== 91) return Level.none;
	const second = codes[at + 2];
	switch (codes[at + 1]) {
		case 84:
			return second === 82 ? Level.trace : Level.none;
		case 68:
			return second === 69 ? Level.debug : Level.none;
		case 73:
			return second === 78 ? Level.info : Level.none;
		case 87:
			return second === 65 ? Level.warn : Level.none;
		case 69:
			return second === 82 ? Level.error : Level.none;
		default:
			return Level.none;
	}
}

function openLevel(entry: Entry): void {
	const {start, end} = entry;
	const {codes} = entry.bytes;
	const level = start + 5 <= end ? levelAt(codes, start) : Level.none;
	if (level === Level.none) return;
	let at = start + 4;
	while (at < end && at < start + 8 && codes[at] !== 93) at++;
	at++;
	while (at < end && codes[at] === space) at++;
	entry.level = level;
	entry.start = Math.min(at, end);
}

function openTerragrunt(entry: Entry): boolean {
	const {start} = entry;
	const match = entry.skip(terragruntLine);
	if (!match) return false;
	const [, level, unit = '', program, isRecord] = match;
	entry.clockAt = start;
	entry.unit = unit;
	entry.level = isRecord ? levelOpenedBy(level![0]!) : Level.none;
	if (isRecord) entry.kind = EntryKind.record;
	else if (!program || !/^(?:terraform|tofu)/.test(program)) entry.kind = EntryKind.foreign;
	else entry.kind = level === 'STDOUT' ? EntryKind.console : EntryKind.text;
	entry.skipIndent();
	return true;
}
