import {Bytes} from '../bytes.ts';
import {type Entry, EntryKind, Level, levelOpenedBy} from '../entry.ts';

const stamp = String.raw`(?<![\dT])\d\d:\d\d:\d\d\.\d{3}`;
export const stampLength = '14:15:51.522'.length;
const label = 'TRACE|DEBUG|INFO|WARN|ERROR|STDOUT|STDERR';
/** In a copy for other people, a message may be no more than a mark in brackets. */
const unit = String.raw`(?:\[(?!withheld\])([^\]]+)\](?: |$))?`;

export const terragruntHead = `${stamp} (?:${label}) `;
/** `14:15:51.522 INFO   [vpc] tofu: TF_LOG: `, of which the unit, the program and the last part are optional. */
export const terragruntPrefix = String.raw`(${stamp} (${label})(?: +|$)${unit})(?:([\w.-]+):(?: |$))?(TF_LOG:(?: |$))?`;

const prefixHere = new RegExp(terragruntPrefix, 'y');
const usualProgram = /^(?:terraform|tofu|opentofu)/;
/** How an `init` starts, whether it fails or not. */
const firstOutput = /^(?:Initializing |╷)/;
const mostPrograms = 100;
const mostRecent = 8;
const markOfRecord = Bytes.of('TF_LOG:');

/** `untimed` is a prefix's text after the time. `programLength` counts from the program's name to its end. */
type Prefix = {
	untimed: Bytes;
	label: string;
	level: number;
	unit: string;
	program: string | undefined;
	programLength: number;
	isRecord: boolean;
};

/** Reads Terragrunt's prefixes, and learns from them what this log's are like. */
export class TerragruntPrefixes {
	/** The lowest level of the records that Terragrunt shows. It hides those below its own. */
	lowestLevel = Number.POSITIVE_INFINITY;
	/** The names that have proved to be those of the binary that it runs, which may be called anything. */
	readonly #programs = new Set<string>();

	/** Prefixes that end in a program's name or a record's mark, and a space. Most lines have one of the last few. */
	readonly #recent: Prefix[] = [];

	/** Moves the entry's start past the prefix, if it has one. */
	open(entry: Entry): boolean {
		const {start} = entry;
		const prefix = this.#skipRecent(entry) ?? this.#skipNew(entry);
		if (!prefix) return false;
		const {label, level, unit, program, isRecord} = prefix;
		const isStream = level === Level.none;
		entry.clockAt = start;
		entry.unit = unit;
		entry.level = level;
		// What Terragrunt runs for its own needs, it relays at INFO and ERROR in place of STDOUT and STDERR.
		entry.isAside = !isRecord && (level === Level.info || level === Level.error);
		const isSure = isStream || isRecord || (entry.isAside && firstOutput.test(entry.content));
		if (program === undefined || !this.#isProgram(program, isSure, entry.isAside)) {
			entry.kind = EntryKind.foreign;
			entry.start -= prefix.programLength;
			return true;
		}
		if (isRecord) {
			entry.kind = EntryKind.record;
			this.lowestLevel = Math.min(this.lowestLevel, level);
		} else {
			entry.kind = label === 'STDOUT' || label === 'INFO' ? EntryKind.console : EntryKind.text;
			entry.level = Level.none;
		}
		entry.skipIndent();
		return true;
	}

	#skipRecent(entry: Entry): Prefix | undefined {
		const {bytes, start} = entry;
		for (const prefix of this.#recent) {
			const end = start + stampLength + prefix.untimed.length;
			if (end > entry.end || !bytes.has(start + stampLength, prefix.untimed)) continue;
			if (!prefix.isRecord && bytes.has(end, markOfRecord)) continue;
			entry.start = end;
			return prefix;
		}
		return undefined;
	}

	#skipNew(entry: Entry): Prefix | undefined {
		const [whole, own = '', label = '', unit = '', program, recordMark] = entry.skip(prefixHere) ?? [];
		if (whole === undefined) return undefined;
		const prefix = {
			untimed: Bytes.of(whole.slice(stampLength)),
			label,
			level: label.startsWith('STD') ? Level.none : levelOpenedBy(label.charAt(0)),
			unit,
			program,
			programLength: whole.length - own.length,
			isRecord: recordMark !== undefined,
		};
		if (program !== undefined && whole.endsWith(' ') && this.#recent.unshift(prefix) > mostRecent) this.#recent.pop();
		return prefix;
	}

	/** Terragrunt's own messages also start with a word and a colon, as in `exec: "tofu": not found`. */
	#isProgram(name: string, isSure: boolean, isPossible: boolean): boolean {
		if (isSure && this.#programs.size < mostPrograms) this.#programs.add(name);
		return isSure || (isPossible && (this.#programs.has(name) || usualProgram.test(name)));
	}
}
