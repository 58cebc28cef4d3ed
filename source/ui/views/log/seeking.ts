import type {LineSelection} from '../../../query/search/line-selection.ts';
import {searchPattern} from '../../../query/search/pattern.ts';
import {ask, say, type Transition} from '../../state.ts';
import {matchingLines} from './lines.ts';
import {logOf, withLine, withLog} from './state.ts';

export const tooSlow = 'That pattern takes too long; write it without a lookaround or a backreference.';

export const askForSearch: Transition = state =>
	ask(state, 'Search for text or a regular expression', (now, search) =>
		withLog(now, {search, seeking: search ? {from: logOf(now).line - 1, direction: 1} : undefined}),
	);

export function seekMatch(direction: 1 | -1): Transition {
	return state => {
		const {search, line} = logOf(state);
		return search ? withLog(state, {seeking: {from: line, direction}}) : say(state, 'Search with / first.');
	};
}

/** Finishes a move to a match once the search has got far enough. */
export const settleSeeking: Transition = (state, {trace}) => {
	const log = logOf(state);
	if (!log.seeking) return state;
	const matches = matchingLines(trace, log);
	const {from, direction} = log.seeking;
	const line = direction === 1 ? matchAfter(matches, from) : matchBefore(matches, from);
	if (line !== undefined) return withLine(state, line, trace);
	if (!matches.isComplete) return state;
	return say(withLog(state, {seeking: undefined}), searchPattern(log.search).hasGivenUp ? tooSlow : 'No line matches.');
};

/** Wraps around at the end. */
function matchAfter(matches: LineSelection, from: number): number | undefined {
	const lines = matches.lines.view();
	return lines.find(line => line > from) ?? (matches.isComplete ? lines[0] : undefined);
}

/** Wraps around at the start. */
function matchBefore(matches: LineSelection, from: number): number | undefined {
	if (matches.reached < from && !matches.isComplete) return undefined;
	const lines = matches.lines.view();
	return lines.findLast(line => line < from) ?? (matches.isComplete ? lines.at(-1) : undefined);
}
