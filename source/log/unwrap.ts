import {lastAtMost} from './blocks.ts';
import {Entry, EntryKind, Level} from './entry.ts';
import {anyEnvelope, openEnvelope, skipIndent} from './envelope.ts';
import {type Wrapper, withoutHtml, wrapperLike} from './wrapper.ts';

const longestPrefix = 300;
const htmlStart = /^\s*<(?:!doctype html|html|pre)\b/i;
const banner = /\] +(?:Terraform|OpenTofu) version: /;
/** Text that quotes a record: a provisioner's output, or a line of a multi-line field. */
const quotingPrefix = /\): $|^\s+\| /;
/** The record is inside a JSON or CSV string, where its quotes are escaped: no prefix rule would give its text back. */
const opensString = /^\s*\{.*": ?"(?:[^"\\]|\\.)*$|"$/;

/** Strips what surrounds Terraform's own text. The pass learns the wrappers as it meets them; later readers look them up. */
export class Unwrapper {
	#wrapper: Wrapper | undefined;
	readonly #fromLines = [0];
	readonly #wrappers: (Wrapper | undefined)[] = [undefined];
	#hasSeenRecord = false;
	#isHtml = false;

	/** Whether lines have nothing around them just now. */
	get isBare(): boolean {
		return this.#wrapper === undefined && !this.#isHtml;
	}

	/** Fills `entry` from the next line of the file, which is `text` from `start` to `end`. */
	next(entry: Entry, text: string, start: number, end: number): void {
		const isWrapped = this.#unwrap(entry, text, start, end, this.#wrapper);
		if (entry.kind === EntryKind.text && entry.unit === undefined) {
			// Once a log has proved clean, only a new run can bring a prefix, and dump rows need no look.
			if (isWrapped || (this.#hasSeenRecord && !this.#wrapper && entry.indent > 0)) return;
		} else if (this.#hasSeenRecord) {
			if (this.#wrapper && !isWrapped) this.#use(undefined, entry.line);
			return;
		}
		if (this.#learn(text.slice(start, end), entry)) this.#unwrap(entry, text, start, end, this.#wrapper);
		if (entry.level !== Level.none) this.#hasSeenRecord = true;
	}

	/** Unwraps a line that the pass has read. */
	reread(line: number, text: string): Entry {
		const entry = new Entry();
		entry.line = line;
		this.#unwrap(entry, text, 0, text.length, this.#wrappers[lastAtMost(this.#fromLines, line)]);
		return entry;
	}

	/** Returns whether the line had the wrapper's prefix. */
	#unwrap(entry: Entry, text: string, start: number, end: number, wrapper: Wrapper | undefined): boolean {
		entry.text = this.#isHtml ? withoutHtml(text.slice(start, end)) : text;
		entry.start = this.#isHtml ? 0 : start;
		entry.end = this.#isHtml ? entry.text.length : end;
		entry.kind = EntryKind.text;
		entry.level = Level.none;
		entry.unit = entry.json = entry.module = undefined;
		trimEnd(entry);
		const isWrapped = wrapper !== undefined && strip(entry, wrapper);
		skipIndent(entry);
		openEnvelope(entry);
		return isWrapped;
	}

	#learn(raw: string, entry: Entry): boolean {
		if (this.#hasSeenRecord && !this.#wrapper && !(raw.includes(' version: ') && banner.test(raw))) return false;
		const opensPage = !this.#hasSeenRecord && !this.#isHtml && htmlStart.test(raw);
		this.#isHtml ||= opensPage;
		const line = this.#isHtml ? withoutHtml(raw) : raw;
		// A prefix can itself look like an envelope; then the real one follows it directly.
		const isRecord = entry.kind === EntryKind.record && entry.json === undefined;
		const rest = isRecord ? entry.content : line;
		const at = rest.slice(0, longestPrefix).search(anyEnvelope);
		if (isRecord ? at !== 0 : at <= 0 || entry.kind !== EntryKind.text) return opensPage;
		const prefix = line.slice(0, isRecord ? line.indexOf(rest) : at);
		if (opensString.test(prefix) || (this.#hasSeenRecord && quotingPrefix.test(prefix))) return opensPage;
		this.#use(wrapperLike(prefix, line.trimEnd()), entry.line);
		return true;
	}

	#use(wrapper: Wrapper | undefined, line: number): void {
		this.#wrapper = wrapper;
		this.#fromLines.push(line);
		this.#wrappers.push(wrapper);
	}
}

function strip(entry: Entry, {prefix, namesUnit, isTableRow}: Wrapper): boolean {
	const {text, start} = entry;
	prefix.lastIndex = start;
	if (!prefix.test(text)) return false;
	// A prefix that is a timestamp also fits the envelope of a bare record.
	if (text.charCodeAt(prefix.lastIndex) === 91 && text.slice(start, start + 40).search(anyEnvelope) === 0) return false;
	entry.start = Math.min(prefix.lastIndex, entry.end);
	if (namesUnit) entry.unit = text.slice(start + 1, text.indexOf(']', start));
	for (let cell = 0; isTableRow && cell < 2 && entry.end > entry.start && text.charCodeAt(entry.end - 1) === 124; cell++) {
		entry.end--;
		trimEnd(entry);
	}
	return true;
}

function trimEnd(entry: Entry): void {
	const {text, start} = entry;
	let {end} = entry;
	while (end > start && text.charCodeAt(end - 1) <= 32) end--;
	entry.end = end;
}
