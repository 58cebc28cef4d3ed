import {Bytes, Scratch} from './bytes.ts';
import {space, tab} from './codes.ts';

/** A level's number is its index. */
export const levelNames = ['', 'TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR'] as const;

/** The pass's constants are enums, since the bundler puts their values in place. */
export enum Level {
	none,
	trace,
	debug,
	info,
	warn,
	error,
}

/** The level whose name has this initial, in either case. */
export const levelOpenedBy = (initial: string) => ('TtDdIiWwEe'.indexOf(initial) >> 1) + 1;

export enum EntryKind {
	/** Starts a record. */
	record,
	/** Continues a record, or is console text: the log does not mark which. */
	text,
	/** Known to be console text. */
	console,
	/** Said by the program around Terraform, at the entry's level. */
	foreign,
}

/** The `clockAt` of a line that has no timestamp. */
export const noClock = -1;

const nothing = Bytes.of('');

/** One line of the log, unwrapped. The pass reuses one entry, which points into the block, to allocate nothing. */
export class Entry {
	line = 0;
	kind: number = EntryKind.text;
	level: number = Level.none;
	/** `bytes` from `start` to `end` is a record's message, or else the line without its indentation. */
	bytes = nothing;
	start = 0;
	end = 0;
	indent = 0;
	/** The Terragrunt unit; '' where Terragrunt names none. */
	unit: string | undefined = undefined;
	/** Set on the output of what Terragrunt runs for its own needs, such as an `init`. */
	isAside = false;
	/** The line's timestamp starts at `clockAt` in `raw`, which holds it. Only a JSON message stands elsewhere. */
	raw = nothing;
	clockAt = noClock;
	/** Where a JSON record stands in `raw`. The end is zero for any other line. */
	jsonStart = 0;
	jsonEnd = 0;
	/** A JSON record's `@module`. */
	module: string | undefined = undefined;
	#message: Scratch | undefined;

	get hasClock(): boolean {
		return this.clockAt !== noClock;
	}

	get isJson(): boolean {
		return this.jsonEnd !== 0;
	}

	/** The whole line, if it is a JSON record. */
	get json(): string | undefined {
		return this.isJson ? this.raw.text(this.jsonStart, this.jsonEnd) : undefined;
	}

	get content(): string {
		return this.bytes.text(this.start, this.end);
	}

	/** For a message that the line holds only in an escaped form. */
	set content(text: string) {
		this.#message ??= new Scratch();
		this.start = 0;
		this.end = this.#message.hold(text);
		this.bytes = this.#message.bytes;
	}

	startsWith(prefix: Bytes): boolean {
		const {length} = prefix;
		return length <= this.end - this.start && this.bytes.equals(this.start, prefix, 0, length);
	}

	endsWith(suffix: Bytes): boolean {
		const {length} = suffix;
		return length <= this.end - this.start && this.bytes.equals(this.end - length, suffix, 0, length);
	}

	/** The first byte of the content, which is a newline or a space where there is none. */
	get initial(): number | undefined {
		return this.bytes.codes[this.start];
	}

	/** The byte at which a character of `content` starts. */
	offsetOf(content: string, index: number): number {
		return this.start + (content.length === this.end - this.start ? index : Buffer.byteLength(content.slice(0, index)));
	}

	/** Moves the start past what a sticky pattern matches there. */
	skip(pattern: RegExp): RegExpExecArray | null {
		const {content} = this;
		pattern.lastIndex = 0;
		const match = pattern.exec(content);
		if (match) this.start = this.offsetOf(content, match[0].length);
		return match;
	}

	/** Drops spaces and control characters from the end. */
	trimEnd(): void {
		const {codes} = this.bytes;
		let {end} = this;
		while (end > this.start && (codes[end - 1] ?? space) <= space) end--;
		this.end = end;
	}

	skipIndent(): void {
		const {codes} = this.bytes;
		let at = this.start;
		while (at < this.end && (codes[at] === space || codes[at] === tab)) at++;
		this.indent = at - this.start;
		this.start = at;
	}

	/** The line as it was indented. */
	get indented(): string {
		return ' '.repeat(this.indent) + this.content;
	}
}
