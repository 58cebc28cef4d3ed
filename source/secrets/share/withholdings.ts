import {withheld} from '../../log/withheld.ts';
import {LineRole, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Trace} from '../../store/trace.ts';
import {standInStart} from './stand-ins.ts';

/** Neighbouring lines of which the copy lacks all or part. `writer` is `core`, `console` or a provider's name. */
export type Withholding = {first: number; last: number; writer: string};

const longestPassage = 500;

/** What the copy withholds of the records and diagnostics that start on these lines, which are in order. */
export function withholdingsAt(original: Trace, shared: Trace, lines: readonly number[]): Withholding[] {
	const found: Withholding[] = [];
	const {marks} = original.store;
	let reached = 0;
	for (const start of lines) {
		const mark = marks.get(start);
		const isConsole = roleOf(mark) === LineRole.console;
		const writer = isConsole ? 'console' : (marks.sources[sourceOf(mark)] ?? 'core');
		// A diagnostic's lines all have the mark of its first.
		const continues = (line: number) =>
			isConsole ? marks.get(line) === mark : roleOf(marks.get(line)) === LineRole.continuation;
		for (let line = start; line === start || (line < start + longestPassage && continues(line)); line++) {
			const text = line > reached ? shared.text.line(line) : '';
			reached = Math.max(reached, line);
			if (!text.includes(withheld) && !text.includes(standInStart)) continue;
			const previous = found.at(-1);
			if (previous?.last === line - 1 && previous.writer === writer) previous.last = line;
			else found.push({first: line, last: line, writer});
		}
	}
	return found;
}
