import {space} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {type ConsoleLine, consoleLineOf, isBoxEdge} from './console-line.ts';
import {reportOf} from './progress.ts';

const headerStart = /^At (?:line|\S.{0,300}):\d+ char:\d+$/;
const longestHeader = 40;
const longestLine = 2 ** 16;

/** A line of standard error, as far as its pieces have come. */
type Held = {first: ConsoleLine; content: string; goesOn: boolean};

/**
 * With `2>&1`, Windows PowerShell puts a header of its own above a program's standard error, and breaks the lines below
 * at the console's width. It breaks after a space, which it keeps, or else within a word, so the pieces can be joined.
 */
export class PowerShellErrors {
	readonly #onLine: (line: ConsoleLine) => void;
	#headerLine: number | undefined;
	#isPastHeader = false;
	/** Known where a field of the header was itself broken. */
	#width: number | undefined;
	#held: Held | undefined;

	constructor(onLine: (line: ConsoleLine) => void) {
		this.#onLine = onLine;
	}

	/** Says what the line is, if it is taken. A `start` goes to `onLine` once it is whole. */
	take(entry: Entry, line: ConsoleLine): 'header' | 'start' | 'rest' | undefined {
		const {text, isBoxed} = line;
		if (text.startsWith('At ') && !isBoxed && headerStart.test(text)) {
			this.flush();
			this.#headerLine = line.line;
			return 'header';
		}
		if (this.#headerLine === undefined && !this.#isPastHeader) return undefined;
		const piece = entry.indented + (entry.bytes.codes[entry.end] === space ? ' ' : '');
		if (this.#isHeader(entry, line)) return 'header';
		const isBroken = piece.endsWith(' ') || piece.length === this.#width;
		const held = this.#held;
		const standsAlone = text === '' || isBoxed || entry.indent > 1 || isBoxEdge(text) || reportOf(text) !== undefined;
		if (held?.goesOn && !standsAlone && held.content.length < longestLine) {
			held.content += piece;
			held.goesOn = held.first.isBoxed || isBroken;
			return 'rest';
		}
		this.flush();
		if (text === '' || !this.#isPastHeader || !(isBoxed || isBroken)) return undefined;
		this.#held = {first: line, content: piece, goesOn: true};
		return 'start';
	}

	flush(): void {
		const held = this.#held;
		this.#held = undefined;
		if (held) this.#onLine(consoleLineOf(held.content.trim(), held.first.line, held.first.isIndented));
	}

	/** It quotes the command, lists its fields, and ends at a blank line. */
	#isHeader(entry: Entry, {text, line}: ConsoleLine): boolean {
		if (this.#headerLine === undefined) return false;
		const depth = line - this.#headerLine;
		if (text === '' || depth > longestHeader || (depth === 1 && !text.startsWith('+'))) {
			this.#headerLine = undefined;
			return false;
		}
		if (text.startsWith('+ CategoryInfo')) {
			let {end} = entry;
			while (entry.bytes.codes[end] === space) end++;
			this.#width = end > entry.end ? entry.indented.length + end - entry.end : undefined;
			this.#isPastHeader = true;
		}
		return true;
	}
}
