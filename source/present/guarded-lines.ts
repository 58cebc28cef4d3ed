import {linesOf} from '../log/blocks.ts';
import type {LogText} from '../log/log-text.ts';
import {CONTEXT_LINES, Masker} from '../secrets/masker.ts';
import type {Trace} from '../store/trace.ts';
import {Guard} from './guard.ts';

/** A filtered view may show a line from each of a screenful of blocks. */
const blocksOnScreen = 48;
const readers = new WeakMap<Trace, GuardedLines>();

/** Gives lines of the file, each guarded as a pass over the whole file would guard it. */
export class GuardedLines {
	readonly guard: Guard;
	readonly #text: LogText;
	readonly #blocks = new Map<number, string[]>();
	readonly #mostBlocks: number;
	#masker = new Masker();
	#reached = 1;

	/** A reader that only goes forward needs one block, and more would outlive V8's young generation. */
	constructor({text}: Trace, guard: Guard, mostBlocks = 1) {
		this.#text = text;
		this.guard = guard;
		this.#mostBlocks = mostBlocks;
	}

	line(line: number): string {
		const {blocks} = this.#text;
		if (line < 1 || line > blocks.lineCount) return '';
		const block = blocks.blockOf(line);
		return (this.#blocks.get(block) ?? this.#read(block))[line - blocks.firstLineOf(block)] ?? '';
	}

	#read(block: number): string[] {
		const {blocks} = this.#text;
		const first = blocks.firstLineOf(block);
		// The lines above say whether a secret is under way. A reader that goes forward has seen some of them already.
		const needed = Math.max(1, first - CONTEXT_LINES);
		if (this.#reached < needed || this.#reached > first) {
			this.#masker = new Masker();
			this.#reached = needed;
		}
		for (; this.#reached < first && !this.guard.isRevealing; this.#reached++)
			this.#masker.line(this.#text.line(this.#reached).trimEnd());
		if (this.#blocks.size === this.#mostBlocks) this.#blocks.delete(this.#blocks.keys().next().value!);
		const lines = linesOf(blocks.textOf(block)).map(this.guard.lines(this.#masker));
		this.#blocks.set(block, lines);
		this.#reached = blocks.firstLineOf(block + 1);
		return lines;
	}
}

/** One guarded line, for a reader that moves about. */
export function guardedLine(trace: Trace, line: number, guard: Guard): string {
	if (readers.get(trace)?.guard !== guard) readers.set(trace, new GuardedLines(trace, guard, blocksOnScreen));
	return readers.get(trace)!.line(line);
}

/** Masks a copy of a whole log, a part at a time and in order, knowing every secret value in the original. */
export class GuardedCopy {
	readonly #masker = new Masker();
	readonly #next = new Guard(false).lines(this.#masker);
	/** How many values of each kind have been masked. */
	readonly counts = this.#masker.counts;

	constructor(trace: Trace) {
		void trace;
	}

	/** `text` is whole lines that stand for the log's own from `firstLine` on, with the same prefixes. */
	lines(text: string, _firstLine: number): string {
		return text.split('\n').map(this.#next).join('\n');
	}
}
