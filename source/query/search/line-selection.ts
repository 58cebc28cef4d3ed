import {lastAtMost, linesOf} from '../../log/input/blocks.ts';
import {IntList} from '../../store/int-list.ts';
import {LineRole, levelOf, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {mentionPattern} from '../../terraform/address.ts';
import {providerLinesOf} from '../calls/provider-lines.ts';
import type {Pattern} from './pattern.ts';

export type LineFilter = {
	/** The lowest level to keep. */
	level?: number;
	/** An index into the store's sources. */
	source?: number;
	/** Keeps the records that name a node, and no rows of dumps. */
	mention?: RegExp;
	/** With `mention`, also keeps the records that start on these lines. */
	callLines?: ReadonlySet<number>;
	pattern?: Pattern;
	/** Folds dumps and stack traces, but for those under these lines. */
	unfolded?: ReadonlySet<number>;
};

/** The records that name an address, and those of the calls that its nodes made, which a provider logs without it. */
export function aboutNode(trace: Trace, address: string, nodes: readonly Node[]): LineFilter {
	const callLines = new Set(trace.store.runs.flatMap(run => providerLinesOf(trace, run, nodes)));
	return {mention: mentionPattern(address), callLines};
}

export const isFoldable = (mark: number) => roleOf(mark) === LineRole.dump || roleOf(mark) === LineRole.stack;

/** The lines that pass a filter, found a block at a time: a large log stays responsive, and a growing one keeps up. */
export class LineSelection {
	readonly lines = new IntList();
	readonly #trace: Trace;
	readonly #filter: LineFilter;
	#block = 0;
	#foldHead = 0;
	#isAboutNode = false;

	constructor(trace: Trace, filter: LineFilter) {
		this.#trace = trace;
		this.#filter = filter;
	}

	get isComplete(): boolean {
		return this.#block === this.#trace.text.blocks.count;
	}

	/** The last line that has been looked at. */
	get reached(): number {
		return this.#trace.text.blocks.firstLineOf(this.#block) - 1;
	}

	advance(deadline = Number.POSITIVE_INFINITY): void {
		while (!this.isComplete) {
			this.#scan(this.#block++);
			if (Date.now() >= deadline) return;
		}
	}

	/** The position of the last kept line at or before `line`, or of the first. */
	indexOf(line: number): number {
		return Math.max(0, lastAtMost(this.lines.values, line, this.lines.length));
	}

	/** The kept lines from `first` to `last`. */
	between(first: number, last: number): Int32Array {
		const countUpTo = (line: number) => (line < (this.lines.values[0] ?? 0) ? 0 : this.indexOf(line) + 1);
		return this.lines.view().subarray(countUpTo(first - 1), countUpTo(last));
	}

	#scan(block: number): void {
		const {blocks} = this.#trace.text;
		const {marks} = this.#trace.store;
		const {level = 0, source, mention, callLines, pattern, unfolded} = this.#filter;
		const first = blocks.firstLineOf(block);
		const end = blocks.firstLineOf(block + 1);
		const text = mention || pattern ? blocks.textOf(block) : '';
		if (pattern?.mayMatchIn(text) === false && !mention) return;
		const hasName = mention?.test(text) ?? false;
		const texts = hasName || pattern ? linesOf(text) : [];
		const matches = pattern?.testEach(texts);
		for (let line = first; line < end; line++) {
			const mark = marks.get(line);
			if (!isFoldable(mark)) this.#foldHead = line;
			else if (mention || (unfolded && !unfolded.has(this.#foldHead))) continue;
			if (mention) {
				this.#isAboutNode =
					(this.#isAboutNode && roleOf(mark) === LineRole.continuation) ||
					callLines?.has(line) ||
					(hasName && mention.test(texts[line - first] ?? ''));
				if (!this.#isAboutNode) continue;
			}
			if (levelOf(mark) < level || (source !== undefined && sourceOf(mark) !== source)) continue;
			if (!matches || matches[line - first]) this.lines.push(line);
		}
	}
}
