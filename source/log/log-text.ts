import type {Entry} from './entry.ts';
import type {Unwrapper} from './envelope/unwrap.ts';
import type {Blocks} from './input/blocks.ts';

/** Reads lines that the pass has indexed, from disk. */
export class LogText {
	readonly blocks: Blocks;
	readonly #unwrapper: Unwrapper;
	#block = -1;
	#lineAt: (index: number) => string = () => '';

	constructor(blocks: Blocks, unwrapper: Unwrapper) {
		this.blocks = blocks;
		this.#unwrapper = unwrapper;
	}

	get lineCount(): number {
		return this.blocks.lineCount;
	}

	/** The line as the file has it, less colour codes. */
	line(line: number): string {
		if (line < 1 || line > this.lineCount) return '';
		const block = this.blocks.blockOf(line);
		if (block !== this.#block) {
			this.#block = block;
			this.#lineAt = this.blocks.linesIn(block);
		}
		return this.#lineAt(line - this.blocks.firstLineOf(block));
	}

	/** Whether it is one of the blank lines that a copy put after every line. A reader of several lines skips them. */
	isPadding(line: number): boolean {
		return this.#unwrapper.wasPadding(line);
	}

	/** `text` stands in for the line, for example once it is masked. */
	entry(line: number, text = this.line(line)): Entry {
		return this.#unwrapper.reread(line, text);
	}
}
