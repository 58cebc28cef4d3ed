import {aboutNode, type LineFilter, LineSelection} from '../../../query/search/line-selection.ts';
import {searchPattern} from '../../../query/search/pattern.ts';
import {lastOnlyAsLogGrows} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {twinsOf} from '../../story.ts';
import type {LogState} from './state.ts';

/** Milliseconds that a frame may spend searching the file. */
const searchSlice = 10;

type Filters = [level: number, source: number | undefined, node: Node | undefined, search: string];

function linesAbout(trace: Trace, node: Node): LineFilter {
	const {address, nodes} = twinsOf(trace, node);
	return aboutNode(trace, address, nodes);
}

function filterOf(trace: Trace, ...[level, source, node, search]: Filters): LineFilter {
	return {level, source, ...(node && linesAbout(trace, node)), pattern: search ? searchPattern(search) : undefined};
}

const shownSelection = lastOnlyAsLogGrows(
	(trace, unfolded: ReadonlySet<number> | undefined, ...filters: Filters) =>
		new LineSelection(trace, {...filterOf(trace, ...filters), unfolded}),
);
const matchSelection = lastOnlyAsLogGrows(
	(trace, ...filters: Filters) => new LineSelection(trace, filterOf(trace, ...filters)),
);

/** Whether the lines are chosen by their text, which takes a search of the file and leaves nothing folded. */
export const filtersText = ({node, showsOnlyMatches, search}: LogState) =>
	node !== undefined || (showsOnlyMatches && search !== '');

/** The lines that pass the filters, as far as they are known. */
export function shownLines(trace: Trace, log: LogState): LineSelection {
	const search = log.showsOnlyMatches ? log.search : '';
	const shown = shownSelection(trace, search ? undefined : log.unfolded, log.level, log.source, log.node, search);
	shown.advance(filtersText(log) ? Date.now() + searchSlice : undefined);
	return shown;
}

/** The lines that match the search, as far as they are known. */
export function matchingLines(trace: Trace, {level, source, node, search}: LogState): LineSelection {
	const matches = matchSelection(trace, level, source, node, search);
	matches.advance(Date.now() + searchSlice);
	return matches;
}

export function selectedLine(shown: LineSelection, {line}: LogState): number | undefined {
	return shown.lines.view()[shown.indexOf(line)];
}
