import {levelNames} from '../../log/entry.ts';
import {accent, dim, spans} from '../../present/row.ts';
import {logLineSpans} from '../../present/search/log-lines.ts';
import {highlighted} from '../../present/search/matches.ts';
import {count, number} from '../../present/words.ts';
import {isFoldable, LineSelection, searchPattern} from '../../query/search/line-selection.ts';
import {nodeNamedOn} from '../../query/search/mentions.ts';
import {lastOnlyAsLogGrows} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {cutEnd, type Line, lineWidth, textOf} from '../../terminal/cells.ts';
import {mentionPattern} from '../../terraform/address.ts';
import type {PaneMaker} from '../pane.ts';
import {type LogState, type State, toggled} from '../state.ts';

/** Milliseconds that a frame may spend searching the file. */
const searchSlice = 10;
/** No screen shows more of one line. */
const longestShown = 20_000;
const citedRows = 4;

function filterOf(level: number, source: number | undefined, node: Node | undefined, search: string) {
	const instance = node && (node.address.role === 'expand' ? node.address.config : node.address.instance);
	return {
		level,
		source,
		mention: instance ? mentionPattern(instance) : undefined,
		pattern: search ? searchPattern(search) : undefined,
	};
}

const shownLines = lastOnlyAsLogGrows(
	(
		trace,
		level: number,
		source: number | undefined,
		node: Node | undefined,
		search: string,
		unfolded: ReadonlySet<number>,
	) => new LineSelection(trace, {...filterOf(level, source, node, search), unfolded: search ? undefined : unfolded}),
);
const matchingLines = lastOnlyAsLogGrows(
	(trace, ...filter: Parameters<typeof filterOf>) => new LineSelection(trace, filterOf(...filter)),
);

export function matchesIn(trace: Trace, {level, source, node, search}: LogState): LineSelection {
	const matches = matchingLines(trace, level, source, node, search);
	matches.advance(Date.now() + searchSlice);
	return matches;
}

export const logPane: PaneMaker = (state, {trace, guard}, width) => {
	const {log} = state;
	const {marks} = trace.store;
	const needsDisk = log.node !== undefined || (log.showsOnlyMatches && log.search !== '');
	const shown = shownLines(
		trace,
		log.level,
		log.source,
		log.node,
		log.showsOnlyMatches ? log.search : '',
		log.unfolded,
	);
	shown.advance(needsDisk ? Date.now() + searchSlice : undefined);
	const matches = log.search ? matchesIn(trace, log) : undefined;
	const lineAt = (index: number) => shown.lines.values[index]!;
	const cursor = shown.lines.length === 0 ? -1 : shown.indexOf(log.line);
	const foldedUnder = (line: number) => {
		let last = line;
		while (!needsDisk && !isFoldable(marks.get(line)) && isFoldable(marks.get(last + 1))) last++;
		return last - line;
	};
	const toggle = (): State | undefined =>
		cursor >= 0 && foldedUnder(lineAt(cursor)) > 0
			? {...state, log: {...log, unfolded: toggled(log.unfolded, lineAt(cursor))}}
			: undefined;
	const gutter = String(trace.text.lineCount).length;
	const pattern = log.search ? new RegExp(searchPattern(log.search), `${searchPattern(log.search).flags}g`) : undefined;
	const filters = [
		log.level > 0 && `${levelNames[log.level]} and up`,
		log.source !== undefined && marks.sources[log.source],
		log.node?.address.instance,
	].filter(Boolean);
	const pending = [shown, matches].find(selection => selection?.isComplete === false);
	return {
		title: spans(
			'Log',
			dim(` · ${count(trace.text.lineCount, 'line')}`),
			filters.length > 0 && accent(` · ${filters.join(' · ')}`),
		),
		count: shown.lines.length,
		cursor,
		row(index) {
			const line = lineAt(index);
			const folded = foldedUnder(line);
			const isOpen = log.unfolded.has(line);
			const tail = spans(folded > 0 && !isOpen && accent(` ${count(folded, 'line')}`));
			const room = log.wraps
				? longestShown
				: (width - gutter - 2) * (line === log.cited ? citedRows : 1) - lineWidth(tail);
			const text = cutEnd(towardMatch(logLineSpans(trace, line, guard), pattern, room), room);
			const oneLine = text.map(span => ({...span, text: span.text.replaceAll('\n', '⏎')}));
			return spans(
				dim(String(line).padStart(gutter)),
				accent(folded > 0 ? (isOpen ? '▾ ' : '▸ ') : '  '),
				pattern ? marked(oneLine, pattern) : oneLine,
				tail,
			);
		},
		select: index => ({
			...state,
			log: {
				...log,
				line: index === shown.lines.length - 1 && trace.isLive ? Number.POSITIVE_INFINITY : lineAt(index),
				seeking: undefined,
			},
		}),
		link: index => ({line: lineAt(index), ...nodeNamedOn(trace, lineAt(index))}),
		enter: toggle,
		unfold: () => (log.unfolded.has(lineAt(cursor)) ? undefined : toggle()),
		fold() {
			const head = foldHead(trace, lineAt(cursor));
			return log.unfolded.has(head)
				? {...state, log: {...log, line: head, unfolded: toggled(log.unfolded, head)}}
				: undefined;
		},
		caption: spans(
			matches &&
				`/${log.search} · ${count(matches.lines.length, 'matching line')}${log.showsOnlyMatches ? ' only' : ''}`,
			pending && dim(` searching, at line ${number(pending.reached)}`),
		),
		empty: pending ? 'Searching…' : 'No line passes the filters; x clears them.',
		isGuarded: true,
		wrapIndent: log.wraps || log.cited ? gutter + 2 : undefined,
		isBusy: pending !== undefined,
	};
};

/** The line that a dump or stack trace folds under. */
export function foldHead({store: {marks}}: Trace, line: number): number {
	let head = line;
	while (isFoldable(marks.get(head))) head--;
	return head;
}

/** Skips the middle of a line whose first match would be past the edge. */
function towardMatch(line: Line, pattern: RegExp | undefined, width: number): Line {
	const message = line.at(-1);
	const at = pattern && message ? message.text.search(pattern) : -1;
	const room = width - lineWidth(line.slice(0, -1));
	if (at < room - 12) return line;
	const kept = Math.max(0, Math.floor(room / 3));
	return [
		...line.slice(0, -1),
		{
			...message,
			text: `${message!.text.slice(0, kept)}…${message!.text.slice(Math.max(kept, at - Math.min(kept, 20)))}`,
		},
	];
}

function marked(line: Line, pattern: RegExp): Line {
	return highlighted(
		line,
		Array.from(textOf(line).matchAll(pattern), match => [match.index, match.index + match[0].length] as const),
	);
}
