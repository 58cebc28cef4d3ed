import {isFoldable} from '../../../query/search/line-selection.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {type State, slice} from '../../state.ts';

export type LogState = {
	/** Infinite while the view follows the end. */
	line: number;
	level: number;
	source: number | undefined;
	node: Node | undefined;
	search: string;
	showsOnlyMatches: boolean;
	unfolded: ReadonlySet<number>;
	wraps: boolean;
	/** The line that was last opened as evidence. It wraps even while others do not. */
	cited: number | undefined;
	/** A move to the next match, which waits for the search to get there. */
	seeking: {from: number; direction: 1 | -1} | undefined;
};

export const unfiltered = {level: 0, source: undefined, node: undefined, showsOnlyMatches: false};

export const [logOf, withLog] = slice<LogState>({
	...unfiltered,
	line: 1,
	search: '',
	unfolded: new Set(),
	wraps: false,
	cited: undefined,
	seeking: undefined,
});

/** The line that a dump or stack trace folds under. */
export function foldHead({store: {marks}}: Trace, line: number): number {
	let head = line;
	while (isFoldable(marks.get(head))) head--;
	return head;
}

/** Selects a line, and opens the fold that hides it. */
export function withLine(state: State, line: number, trace: Trace): State {
	const {unfolded} = logOf(state);
	const head = foldHead(trace, line);
	const isHidden = head !== line && !unfolded.has(head);
	return withLog(state, {line, seeking: undefined, unfolded: isHidden ? new Set([...unfolded, head]) : unfolded});
}

/** Shows a line whole, among all its neighbours, and with what is folded under it. */
export function withCitedLine(state: State, line: number, trace: Trace): State {
	const opened = withLine(withLine(state, line + 1, trace), line, trace);
	return withLog(opened, {...unfiltered, cited: line});
}
