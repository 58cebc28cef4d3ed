/** A level's number is its index. */
export const levelNames = ['', 'TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR'] as const;
export const Level = {none: 0, trace: 1, debug: 2, info: 3, warn: 4, error: 5} as const;

export const EntryKind = {
	/** Starts a record. */
	record: 0,
	/** Continues a record, or is console text: the log does not mark which. */
	text: 1,
	/** Known to be console text. */
	console: 2,
	/** Said by the program around Terraform. */
	foreign: 3,
} as const;

/** One line of the log, unwrapped. The pass reuses a single entry, and points into the block, so that a line allocates nothing. */
export class Entry {
	line = 0;
	kind: number = EntryKind.text;
	level: number = Level.none;
	/** `text` from `start` to `end` is a record's message, or else the line without its indentation. */
	text = '';
	start = 0;
	end = 0;
	indent = 0;
	/** The Terragrunt unit; '' where Terragrunt names none. */
	unit: string | undefined = undefined;
	/** A record's timestamp starts at `clockAt` in `clockText`. */
	clockText = '';
	clockAt = 0;
	/** The whole line, if it is a JSON record. */
	json: string | undefined = undefined;
	/** A JSON record's `@module`. */
	module: string | undefined = undefined;

	get content(): string {
		return this.text.slice(this.start, this.end);
	}

	/** The line as it was indented. */
	get indented(): string {
		return ' '.repeat(this.indent) + this.content;
	}
}
