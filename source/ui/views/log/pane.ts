import {levelNames} from '../../../log/entry.ts';
import {accent, dim, labelOf, spans, warn} from '../../../present/row.ts';
import {logLineSpans} from '../../../present/search/log-lines.ts';
import {highlighted} from '../../../present/search/matches.ts';
import {count, number} from '../../../present/words.ts';
import {isFoldable} from '../../../query/search/line-selection.ts';
import {nodeNamedOn} from '../../../query/search/mentions.ts';
import {type MatchRange, searchPattern} from '../../../query/search/pattern.ts';
import type {Trace} from '../../../store/trace.ts';
import {cutEnd, type Line, lineWidth, textOf} from '../../../terminal/cells.ts';
import {follow} from '../../navigate.ts';
import {listOf, type PaneMaker} from '../../pane.ts';
import {toggled, type World} from '../../state.ts';
import {filtersText, matchingLines, selectedLine, shownLines} from './lines.ts';
import {tooSlow} from './seeking.ts';
import {foldHead, type LogState, logOf, withLog} from './state.ts';

/** No screen shows more of one line. */
const longestShown = 20_000;
const citedRows = 4;
/** In cells: how much of a match must show, and how much of what stands before it. */
const matchShown = 12;
const leadShown = 20;

/** The line number, and the fold's arrow with a space. */
const gutterOf = ({text}: Trace) => String(text.lineCount).length + 2;

export const logPane: PaneMaker = (state, world, width) => {
	const {trace} = world;
	const log = logOf(state);
	const shown = shownLines(trace, log);
	const matches = log.search ? matchingLines(trace, log) : undefined;
	const pending = [shown, matches].find(selection => selection?.isComplete === false);
	const lines = shown.lines.view();
	const selected = selectedLine(shown, log) ?? 0;
	const head = foldHead(trace, selected);
	const toggle = () => withLog(state, {line: head, unfolded: toggled(log.unfolded, head)});
	const hasFold = foldedUnder(trace, log, selected) > 0;
	return {
		...listOf(state, lines, {
			row: line => lineRow(line, log, world, width),
			select(line) {
				const followsEnd = line === lines.at(-1) && trace.isLive;
				return withLog(state, {line: followsEnd ? Number.POSITIVE_INFINITY : line, seeking: undefined});
			},
			link: line => ({line, ...nodeNamedOn(trace, line)}),
		}),
		title: titleOf(trace, log),
		cursor: lines.length === 0 ? -1 : shown.indexOf(log.line),
		enter: () => (hasFold ? toggle() : follow(state, nodeNamedOn(trace, selected), world)),
		unfold: () => (hasFold && !log.unfolded.has(selected) ? toggle() : undefined),
		fold: () => (log.unfolded.has(head) ? toggle() : undefined),
		caption: spans(
			matches && searchCaption(log, matches.lines.length),
			pending && dim(` searching, at line ${number(pending.reached)}`),
		),
		empty: pending ? 'Searching…' : 'No line passes the filters; x clears them.',
		isGuarded: true,
		wrapIndent: log.wraps || log.cited ? gutterOf(trace) : undefined,
		isBusy: pending !== undefined || log.seeking !== undefined,
	};
};

function titleOf({store, text}: Trace, {level, source, node}: LogState): Line {
	return spans(
		'Log',
		dim(` · ${count(text.lineCount, 'line')}`),
		level > 0 && accent(` · ${levelNames[level]} and up`),
		source !== undefined && accent(` · ${store.marks.sources[source]}`),
		node && accent(` · ${labelOf(node.address.instance)}`),
	);
}

function searchCaption({search, showsOnlyMatches}: LogState, found: number): Line {
	if (searchPattern(search).hasGivenUp) return [warn(tooSlow)];
	return spans(`/${search} · ${count(found, 'matching line')}`, showsOnlyMatches && ' only');
}

function foldedUnder({store: {marks}}: Trace, log: LogState, line: number): number {
	if (filtersText(log) || isFoldable(marks.get(line))) return 0;
	let last = line;
	while (isFoldable(marks.get(last + 1))) last++;
	return last - line;
}

function lineRow(line: number, log: LogState, {trace, guard}: World, width: number): Line {
	const folded = foldedUnder(trace, log, line);
	const isOpen = log.unfolded.has(line);
	const arrow = isOpen ? '▾ ' : '▸ ';
	const tail = folded > 0 && !isOpen ? [accent(` · ${count(folded, 'line')}`)] : [];
	const gutter = gutterOf(trace);
	const rows = line === log.cited ? citedRows : 1;
	const room = log.wraps ? longestShown : (width - gutter) * rows - lineWidth(tail);
	const text = cutEnd(towardMatch(logLineSpans(trace, line, guard), log.search, room), room).map(span => ({
		...span,
		text: span.text.replaceAll('\n', '⏎'),
	}));
	return spans(
		dim(String(line).padStart(gutter - arrow.length)),
		folded > 0 ? accent(arrow) : '  ',
		highlighted(text, matchesIn(textOf(text), log.search)),
		tail,
	);
}

const matchesIn = (text: string, search: string): MatchRange[] => (search ? searchPattern(search).matchesIn(text) : []);

/** Skips the middle of a line whose first match would be past the edge. */
function towardMatch(line: Line, search: string, width: number): Line {
	const message = line.at(-1);
	const [at] = matchesIn(message?.text ?? '', search)[0] ?? [];
	const start = line.slice(0, -1);
	const room = width - lineWidth(start);
	if (!message || at === undefined || at < room - matchShown) return line;
	const kept = Math.max(0, Math.floor(room / 3));
	const resumed = Math.max(kept, at - Math.min(kept, leadShown));
	return [...start, {...message, text: `${message.text.slice(0, kept)}…${message.text.slice(resumed)}`}];
}
