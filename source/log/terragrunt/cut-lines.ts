import {space} from '../codes.ts';
import {recordHead} from '../envelope/envelope.ts';
import {lastField, relayLogger} from '../envelope/logger.ts';
import type {BlockLines, Mends} from '../input/block-lines.ts';
import {withheld} from '../withheld.ts';
import {stampLength, terragruntHead, terragruntPrefix} from './prefix.ts';

/** A line that Terragrunt relays from Terraform's standard error. */
type Relayed = {
	unit: string;
	/** The line up to the program's name, and the line up to Terraform's own text. */
	ownHead: string;
	head: string;
	text: string;
	/** The level of a record that Terragrunt has read as one. */
	level: string | undefined;
};

const prefix = new RegExp(terragruntPrefix);
const anyHead = new RegExp(terragruntHead);
const record = new RegExp(`^(?:${recordHead})`);
const clockStart = /^\d[\d/:T. Z+-]{0,30}(?:\[[A-Z]*)?$/;
/** A name may end in such digits too, but far more lines start with them. */
const yearStart = /^2(?:0\d{0,2})?$|^20\d\d[-/]/;
const dumpLine = /^ *(?:\S.* - \*?\w+\.\w+|-{6})$/;
const dumpEnd = '  ------';
const fieldLine = /^ {2}(?:\| |[ \w.@-]+=)/;
const pluginRecord = new RegExp(String.raw`^(?:\S+ (?:\S+ )?\[\w+\] +)?(?:${relayLogger})`);
const consoleOpening = /^(?:[╷│╵]|Error:? |Warning: |panic: |fatal error: |!!!|SIG[A-Z]+: )/;
const startsLine = /^(?: {2}|\t| - )/;
/** Most second halves are on the next line, but another unit's output may come between. */
const lookaheads = [2 ** 11, 2 ** 17];

function relayedIn(line: string): Relayed | undefined {
	const match = prefix.exec(line);
	if (!match) return undefined;
	const [whole, own = '', label, unit = '', program, recordMark] = match;
	if (!program || !(recordMark || label === 'STDERR' || label === 'ERROR')) return undefined;
	const head = line.slice(0, match.index + whole.length);
	const text = line.slice(head.length).replace(/\r$/, '');
	return {unit, ownHead: line.slice(0, match.index + own.length), head, text, level: recordMark && label};
}

/**
 * The last of the lines from `first` on that have its head but for the time, and that can be no second halves: those
 * that are records, or that are indented after a line with text.
 */
function lastOfRow(lines: BlockLines, first: number, {head, level, text}: Relayed): number {
	if (!level && text.trim() === '') return first;
	const {bytes} = lines;
	const timeEnd = Buffer.byteLength(head.slice(0, head.search(anyHead))) + stampLength;
	const headEnd = Buffer.byteLength(head);
	const isAlike = (start: number, end: number) =>
		start + headEnd <= end && bytes.equals(start + timeEnd, bytes, lines.startOf(first) + timeEnd, headEnd - timeEnd);
	const isIndented = (textStart: number, end: number) =>
		bytes.codes[textStart] === space && bytes.codes[textStart + 1] === space && (bytes.codes[end - 1] ?? 0) > space;
	let next = first + 1;
	for (; next < lines.count; next++) {
		const start = lines.startOf(next);
		const end = lines.endOf(next);
		if (!isAlike(start, end) || !(level || isIndented(start + headEnd, end))) break;
	}
	return next - 1;
}

export const hasTerragruntLine = (text: string) => anyHead.test(text);

/**
 * Terragrunt relays whatever one read of Terraform's pipe brings, so about every 32 KiB it cuts a line in two and
 * prefixes both halves. Nothing marks such a cut: it shows only in a line that cannot begin as it does.
 * The whole line takes the first half's place, and a note takes the second's, so that lines keep their numbers.
 */
export class CutLines {
	/** The units whose next line has been joined already, each with the line that it was joined to. */
	readonly #joinedAhead = new Map<string, number>();
	#showsTrace = false;
	#showsDebug = false;
	#hasDumps = false;

	/** `ahead` gives about that many bytes of the whole lines that follow. */
	mend(lines: BlockLines, firstLine: number, ahead: (bytes: number) => string[]): Mends {
		const mends: Mends = new Map();
		const latest = new Map<string, {half: Relayed; index: number}>();
		const join = ({half, index}: {half: Relayed; index: number}, rest: Relayed) => {
			if (!this.#isCut(half, rest)) return false;
			half.text += rest.text;
			mends.set(index, half.head + half.text);
			return true;
		};
		for (let index = 0; index < lines.count; index++) {
			const relayed = relayedIn(lines.text(index));
			if (!relayed) continue;
			this.#noteLevels(relayed);
			const before = latest.get(relayed.unit);
			const isJoined = before && join(before, relayed);
			const joinedTo = isJoined ? firstLine + before.index : this.#joinedAhead.get(relayed.unit);
			this.#joinedAhead.delete(relayed.unit);
			if (joinedTo === undefined) latest.set(relayed.unit, {half: relayed, index});
			else mends.set(index, `${relayed.ownHead.replace(' ERROR ', ' STDERR')}(joined to line ${joinedTo})`);
			// Only the last of such a row can have been cut.
			index = Math.max(index, lastOfRow(lines, index, relayed) - 1);
		}
		for (const bytes of lookaheads) {
			for (const line of latest.size > 0 ? ahead(bytes) : []) {
				const relayed = relayedIn(line);
				const before = relayed && latest.get(relayed.unit);
				if (!before) continue;
				if (join(before, relayed)) this.#joinedAhead.set(relayed.unit, firstLine + before.index);
				latest.delete(relayed.unit);
				if (latest.size === 0) break;
			}
		}
		return mends;
	}

	#noteLevels({level, text}: Relayed): void {
		this.#showsTrace ||= level === 'TRACE' || /^\d{4}\/\S+ \S+ \[TRACE\]/.test(text);
		this.#showsDebug ||= level === 'DEBUG';
		this.#hasDumps ||= text === dumpEnd;
	}

	#isCut(first: Relayed, {text: rest, level: restLevel}: Relayed): boolean {
		const {text, level} = first;
		if (restLevel) return false;
		// Most lines are a dump's rows, which can be second halves only of their own indentation.
		if (rest.startsWith('  ')) return !level && /^ +$/.test(text) && dumpLine.test(rest);
		if (yearStart.test(rest) || record.test(rest) || consoleOpening.test(rest)) return false;
		// A copy for other people was made from whole lines.
		if (rest.includes(withheld) || text.includes(withheld)) return false;
		if (!level && clockStart.test(text)) return record.test(text + rest);
		if (text.startsWith('│')) return !startsLine.test(rest) && !this.#hidesRecords;
		const isUnread = !level && record.test(text);
		// Where Terragrunt hides a record, it hides the first half too, and the second follows a line that is whole.
		if (this.#hidesRecords && !isUnread) return false;
		if (level || isUnread) return continuesRecord(first, rest);
		if (dumpLine.test(text + rest)) return !(dumpLine.test(text) && dumpLine.test(rest));
		return fieldLine.test(text) && !startsLine.test(rest) && !lastField.test(text);
	}

	get #hidesRecords(): boolean {
		return !this.#showsTrace && (this.#hasDumps || !this.#showsDebug);
	}
}

/** Core goes on to a second line only after a colon, or in a warning or an error. A plugin may do so anywhere. */
function continuesRecord({text, level}: Relayed, rest: string): boolean {
	if (startsLine.test(rest)) return false;
	if (text.endsWith(':')) return rest.startsWith(' ');
	if (/^vertex "/.test(text) && !text.includes(' error: ')) return true;
	if (pluginRecord.test(text)) return lastField.test(rest) && !lastField.test(text);
	return level === undefined ? !/^\S+ (?:\S+ )?\[(?:WARN|ERROR)/.test(text) : level !== 'WARN' && level !== 'ERROR';
}
