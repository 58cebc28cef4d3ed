import {type Entry, EntryKind, Level, levelOpenedBy} from '../entry.ts';

const stamp = String.raw`(?<![\dT])\d\d:\d\d:\d\d\.\d{3}`;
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

/** Reads Terragrunt's prefixes, and learns from them what this log's are like. */
export class TerragruntPrefixes {
	/** The lowest level of the records that Terragrunt shows. It hides those below its own. */
	lowestLevel = Number.POSITIVE_INFINITY;
	/** The names that have proved to be those of the binary that it runs, which may be called anything. */
	readonly #programs = new Set<string>();

	/** Moves the entry's start past the prefix, if it has one. */
	open(entry: Entry): boolean {
		const {start} = entry;
		const match = entry.skip(prefixHere);
		if (!match) return false;
		const [whole, own = '', label = '', unit = '', program, recordMark] = match;
		const isStream = label.startsWith('STD');
		const level = isStream ? Level.none : levelOpenedBy(label.charAt(0));
		entry.clockAt = start;
		entry.unit = unit;
		entry.level = level;
		// What Terragrunt runs for its own needs, it relays at INFO and ERROR in place of STDOUT and STDERR.
		entry.isAside = !recordMark && (level === Level.info || level === Level.error);
		const isSure = isStream || recordMark !== undefined || (entry.isAside && firstOutput.test(entry.content));
		if (program === undefined || !this.#isProgram(program, isSure, entry.isAside)) {
			entry.kind = EntryKind.foreign;
			entry.start -= whole.length - own.length;
			return true;
		}
		if (recordMark) {
			entry.kind = EntryKind.record;
			this.lowestLevel = Math.min(this.lowestLevel, level);
		} else {
			entry.kind = label === 'STDOUT' || label === 'INFO' ? EntryKind.console : EntryKind.text;
			entry.level = Level.none;
		}
		entry.skipIndent();
		return true;
	}

	/** Terragrunt's own messages also start with a word and a colon, as in `exec: "tofu": not found`. */
	#isProgram(name: string, isSure: boolean, isPossible: boolean): boolean {
		if (isSure && this.#programs.size < mostPrograms) this.#programs.add(name);
		return isSure || (isPossible && (this.#programs.has(name) || usualProgram.test(name)));
	}
}
