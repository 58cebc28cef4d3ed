import {linesOf} from '../log/input/blocks.ts';
import {Masker, maskKnown} from '../secrets/mask/masker.ts';
import {CONTEXT_LINES} from '../secrets/mask/scanner.ts';
import {memo} from '../store/memo.ts';
import type {Trace} from '../store/trace.ts';
import {Guard, harmlessLines} from './guard.ts';

/** A filtered view may show a line from each of a screenful of blocks. */
const blocksOnScreen = 48;

/** A block's guarded lines, and how many secret values were known when they were masked. */
type GuardedBlock = {lines: string[]; knownCount: number};

/** Gives lines of the file, each guarded as a pass over the whole file would guard it with the same known values. */
export class GuardedLines {
	readonly #guard: Guard;
	readonly #trace: Trace;
	readonly #blocks = new Map<number, GuardedBlock>();
	readonly #mostBlocks: number;
	#masker: Masker | undefined;
	#reached = 1;

	/** A reader that only goes forward needs one block, and more would outlive V8's young generation. */
	constructor(trace: Trace, guard: Guard, mostBlocks = 1) {
		this.#trace = trace;
		this.#guard = guard;
		this.#mostBlocks = mostBlocks;
	}

	line(line: number): string {
		const {blocks} = this.#trace.text;
		if (line < 1 || line > blocks.lineCount) return '';
		const block = blocks.blockOf(line);
		const {lines, knownCount} = this.#blocks.get(block) ?? this.#read(block);
		const text = lines[line - blocks.firstLineOf(block)] ?? '';
		const {known} = this.#guard;
		return known.count === knownCount ? text : maskKnown(text, known);
	}

	#read(block: number): GuardedBlock {
		const text = this.#guard.isRevealing ? this.#trace.text.blocks.textOf(block) : this.#masked(block);
		const guarded = {lines: linesOf(harmlessLines(text)), knownCount: this.#guard.known.count};
		const [oldest = 0] = this.#blocks.keys();
		if (this.#blocks.size === this.#mostBlocks) this.#blocks.delete(oldest);
		this.#blocks.set(block, guarded);
		return guarded;
	}

	#masked(block: number): string {
		const {text} = this.#trace;
		const first = text.blocks.firstLineOf(block);
		// A record may begin in the block before, or end in the next.
		this.#guard.gather(this.#trace, block - 1, block + 1);
		// The lines above say whether a secret is under way. A reader that goes forward has seen some of them already.
		const needed = Math.max(1, first - CONTEXT_LINES);
		if (!this.#masker || this.#reached < needed || this.#reached > first) {
			this.#masker = new Masker(this.#guard.known, text);
			this.#reached = needed;
		}
		const above = Array.from({length: first - this.#reached}, (_, index) => `${text.line(this.#reached + index)}\n`);
		this.#masker.lines(above.join(''), this.#reached);
		this.#reached = text.blocks.firstLineOf(block + 1);
		return this.#masker.lines(text.blocks.textOf(block), first);
	}
}

const readerOf = memo(
	(trace: Trace, guard: Guard) => new GuardedLines(trace, guard, blocksOnScreen),
	(trace, guard) => [trace, guard],
);

/** One guarded line, for a reader that moves about. */
export function guardedLine(trace: Trace, line: number, guard: Guard): string {
	return readerOf(trace, guard).line(line);
}

/** Masks a copy of a whole log, a part at a time and in order, knowing every secret value in the original. */
export class GuardedCopy {
	readonly #masker: Masker;
	/** How many values of each kind have been masked. */
	readonly counts: ReadonlyMap<string, number>;

	constructor(trace: Trace) {
		const guard = new Guard(false);
		guard.gather(trace);
		this.#masker = new Masker(guard.known, trace.text);
		this.counts = this.#masker.counts;
	}

	/** `text` is whole lines that stand for the log's own from `firstLine` on, with the same prefixes. */
	lines(text: string, firstLine: number): string {
		return harmlessLines(this.#masker.lines(text, firstLine));
	}
}
