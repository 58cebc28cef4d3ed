import type {Entry} from '../../log/entry.ts';
import type {LogText} from '../../log/log-text.ts';
import {bareEntry} from './message.ts';

/** Moves forward through the lines of a text, making strings only of those that it is asked to read. */
export class LineCursor {
	start = 0;
	end = -1;
	readonly #text: string;
	#number: number;

	constructor(text: string, firstLine: number) {
		this.#text = text;
		this.#number = firstLine - 1;
	}

	get nextStart(): number {
		return this.end + 1;
	}

	/** Moves to the later line that holds a position. False at the end of the text. */
	moveTo(position: number): boolean {
		const text = this.#text;
		if (position >= text.length) return false;
		do {
			this.start = this.nextStart;
			const newline = text.indexOf('\n', this.start);
			this.end = newline === -1 ? text.length : newline;
			this.#number++;
		} while (this.end < position);
		return true;
	}

	/** The line, and how the parser unwraps it. A line of a saved web page is given as the browser showed it. */
	read(log: LogText | undefined, shortened = (line: string) => line): {line: string; entry: Entry} {
		const line = shortened(this.#text.slice(this.start, this.end));
		const entry = log ? log.entry(this.#number, line) : bareEntry(line);
		const {raw} = entry;
		const isRewritten = log !== undefined && raw.codes.length !== Buffer.byteLength(line);
		return {
			line: isRewritten && !line.includes(entry.json ?? entry.content) ? raw.text(0, raw.codes.length) : line,
			entry,
		};
	}
}
