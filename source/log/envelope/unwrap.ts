import {Bytes} from '../bytes.ts';
import {carriageReturn} from '../codes.ts';
import {Entry, EntryKind, Level, noClock} from '../entry.ts';
import {lastAtMost} from '../input/blocks.ts';
import {TerragruntPrefixes} from '../terragrunt/prefix.ts';
import {anyEnvelope, bareLevel, openBareLevel, openEnvelope} from './envelope.ts';
import {DoubleSpacing} from './spacing.ts';
import {stripWrapper} from './strip-wrapper.ts';
import {marginLike, type Wrapper, withoutHtml, wrapperLike} from './wrapper.ts';

const longestPrefix = 300;
const htmlStart = /^\s*<(?:!doctype html|html|pre)\b/i;
const banner = /\] +(?:Terraform|OpenTofu) version: /;
/** Another program's "[INFO]" behind a CI job's timestamp, which is finer than Terraform's own. */
const stampedByCi = /^\S+:\d\d\.\d{7}Z \[[A-Z]/;
/** Text that quotes a record: a provisioner's output, or a line of a multi-line field. */
const quotingPrefix = /\): $|^\s+\| /;
/** The record is inside a JSON or CSV string, where its quotes are escaped, so no prefix rule gives its text back. */
const opensString = /^\s*\{.*": ?"(?:[^"\\]|\\.)*$|"$/;

/**
 * Strips what surrounds Terraform's own text.
 * The pass learns the wrappers as it meets them, and later readers look them up.
 */
export class Unwrapper {
	#wrapper: Wrapper | undefined;
	readonly #fromLines = [0];
	readonly #wrappers: (Wrapper | undefined)[] = [undefined];
	readonly #terragrunt = new TerragruntPrefixes();
	readonly #spacing = new DoubleSpacing();
	/** Until there is a record, console text shows where Terraform's part of a line starts. */
	#consoleStart: RegExp | undefined;
	#hasSeenRecord = false;
	#isHtml = false;

	constructor(consoleStart?: RegExp) {
		this.#consoleStart = consoleStart;
	}

	/** Whether lines have nothing around or between them just now. */
	get isBare(): boolean {
		return this.#wrapper === undefined && !this.#isHtml && !this.#spacing.isDouble;
	}

	/** Fills `entry` from the next line of the file, which is `bytes` from `start` to `end`. */
	next(entry: Entry, bytes: Bytes, start: number, end: number): void {
		const hasPrefix = this.#unwrap(entry, bytes, start, end, this.#wrapper);
		if (this.#spacing.isPadding(entry)) {
			entry.kind = EntryKind.foreign;
			return;
		}
		if (entry.kind === EntryKind.text && entry.unit === undefined) {
			// Once a log has proved clean, only a new run can bring a prefix, and dump rows need no look.
			const isClean = this.#hasSeenRecord && !this.#wrapper;
			if ((hasPrefix && !this.#wrapper?.lacksClocks) || (isClean && entry.indent > 0)) return;
		} else if (this.#hasSeenRecord) {
			const fitsWrapper = this.#wrapper?.lacksClocks ? !entry.hasClock : hasPrefix;
			if (this.#wrapper && !fitsWrapper) this.#use(undefined, entry.line);
			return;
		}
		const raw = bytes.text(start, end);
		if (this.#learn(raw, entry)) this.#unwrap(entry, bytes, start, end, this.#wrapper);
		if (entry.level !== Level.none || entry.kind === EntryKind.console) this.#hasSeenRecord ||= !stampedByCi.test(raw);
	}

	wasPadding(line: number): boolean {
		return this.#spacing.wasPadding(line);
	}

	/** Unwraps a line that the pass has read. */
	reread(line: number, bytes: Bytes, start = 0, end = bytes.length): Entry {
		const entry = new Entry();
		entry.line = line;
		this.#unwrap(entry, bytes, start, end, this.#wrappers[lastAtMost(this.#fromLines, line)]);
		return entry;
	}

	/** Returns whether the line had the wrapper's prefix. */
	#unwrap(entry: Entry, bytes: Bytes, start: number, end: number, wrapper: Wrapper | undefined): boolean {
		const raw = this.#isHtml ? Bytes.of(withoutHtml(bytes.text(start, end))) : bytes;
		// Storing a young object in an old one costs more than the test.
		if (entry.bytes !== raw) entry.bytes = entry.raw = raw;
		entry.start = this.#isHtml ? 0 : start;
		entry.end = this.#isHtml ? raw.codes.length : end;
		entry.kind = EntryKind.text;
		entry.level = Level.none;
		entry.unit = entry.module = undefined;
		entry.jsonEnd = 0;
		entry.clockAt = noClock;
		const hasPrefix = wrapper !== undefined && stripWrapper(entry, wrapper);
		entry.trimEnd();
		// A shell leaves one before a command's first line, which a capture of the terminal keeps.
		if (entry.start < entry.end && raw.codes[entry.start] === carriageReturn) entry.start++;
		entry.skipIndent();
		openEnvelope(entry, this.#terragrunt);
		if (wrapper?.lacksClocks && entry.kind === EntryKind.text) openBareLevel(entry);
		return hasPrefix;
	}

	/** Returns whether the line must be unwrapped anew. */
	#learn(raw: string, entry: Entry): boolean {
		if (this.#hasSeenRecord && !this.#wrapper && !(raw.includes(' version: ') && banner.test(raw))) return false;
		const opensPage = !this.#hasSeenRecord && !this.#isHtml && htmlStart.test(raw);
		this.#isHtml ||= opensPage;
		const line = this.#isHtml ? withoutHtml(raw) : raw;
		const wrapper = this.#wrapperOfRecord(line, entry) ?? this.#wrapperOfText(line, entry);
		if (wrapper) this.#use(wrapper, entry.line);
		return opensPage || wrapper !== undefined;
	}

	#wrapperOfRecord(line: string, entry: Entry): Wrapper | undefined {
		// A prefix can itself look like an envelope; then the real one follows it directly.
		const isRecord = entry.kind === EntryKind.record && !entry.isJson;
		const rest = isRecord ? entry.content : line;
		const at = rest.slice(0, longestPrefix).search(anyEnvelope);
		if (isRecord ? at !== 0 : at <= 0 || entry.kind !== EntryKind.text) return undefined;
		const prefix = line.slice(0, isRecord ? line.indexOf(rest) : at);
		const isQuoted = opensString.test(prefix) || (this.#hasSeenRecord && quotingPrefix.test(prefix));
		return isQuoted ? undefined : wrapperLike(prefix, line.trimEnd());
	}

	/** For a file that has shown no record yet: one that lost its timestamps, or console output. */
	#wrapperOfText(line: string, entry: Entry): Wrapper | undefined {
		const head = line.slice(0, longestPrefix);
		if (this.#hasSeenRecord || entry.kind !== EntryKind.text || anyEnvelope.test(head)) return undefined;
		const levelAt = head.search(bareLevel);
		const at = levelAt === -1 && this.#consoleStart ? head.search(this.#consoleStart) : levelAt;
		const prefix = line.slice(0, at);
		if (at === -1 || opensString.test(prefix) || quotingPrefix.test(prefix) || /\["|│/.test(prefix)) return undefined;
		const isBlank = prefix.trim() === '';
		const wrapper = isBlank ? marginLike(prefix) : wrapperLike(prefix, line.trimEnd());
		if (levelAt !== -1) return {...wrapper, lacksClocks: true};
		if (!isBlank) return wrapper;
		// Terragrunt indents the boxes that it quotes, so only other text shows that a whole paste is indented.
		if (prefix !== '') return head[at] === '╷' ? undefined : wrapper;
		this.#consoleStart = undefined;
		return this.#wrapper?.isMargin ? wrapper : undefined;
	}

	#use(wrapper: Wrapper | undefined, line: number): void {
		this.#wrapper = wrapper;
		this.#fromLines.push(line);
		this.#wrappers.push(wrapper);
	}
}
