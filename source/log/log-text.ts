import {Bytes} from './bytes.ts';
import type {Entry} from './entry.ts';
import type {Unwrapper} from './envelope/unwrap.ts';
import {BlockLines} from './input/block-lines.ts';
import type {Blocks} from './input/blocks.ts';

/** Reads lines that the pass has indexed, from disk. */
export class LogText {
	readonly blocks: Blocks;
	readonly #unwrapper: Unwrapper;
	/** The block that was read last, and the numbers of its first line and of the next block's. */
	#lines = new BlockLines(Bytes.of(''));
	#first = 0;
	#next = 0;

	constructor(blocks: Blocks, unwrapper: Unwrapper) {
		this.blocks = blocks;
		this.#unwrapper = unwrapper;
	}

	get lineCount(): number {
		return this.blocks.lineCount;
	}

	/** The line as the file has it, less colour codes. */
	line(line: number): string {
		return this.#hold(line) ? this.#lines.text(line - this.#first) : '';
	}

	/** Whether it is one of the blank lines that a copy put after every line. A reader of several lines skips them. */
	isPadding(line: number): boolean {
		return this.#unwrapper.wasPadding(line);
	}

	/** `text` stands in for the line, for example once it is masked. */
	entry(line: number, text?: string): Entry {
		if (text !== undefined || !this.#hold(line)) return this.#unwrapper.reread(line, Bytes.of(text ?? ''));
		const lines = this.#lines;
		const index = line - this.#first;
		return this.#unwrapper.reread(line, lines.bytes, lines.startOf(index), lines.endOf(index));
	}

	/** Reads the line's block, unless it is the last one read. False if the file has no such line. */
	#hold(line: number): boolean {
		if (line < 1 || line > this.lineCount) return false;
		if (line >= this.#first && line < this.#next) return true;
		const block = this.blocks.blockOf(line);
		this.#lines = this.blocks.linesIn(block);
		this.#first = this.blocks.firstLineOf(block);
		this.#next = this.blocks.firstLineOf(block + 1);
		return true;
	}
}
