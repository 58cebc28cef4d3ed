import {Level, levelNames} from '../../../log/entry.ts';
import {guardedLine} from '../../../present/guarded-lines.ts';
import {row} from '../../../present/row.ts';
import type {Transition} from '../../state.ts';
import {alone, bind, type View} from '../../view.ts';
import {selectedLine, shownLines} from './lines.ts';
import {logPane} from './pane.ts';
import {askForSearch, seekMatch, settleSeeking} from './seeking.ts';
import {logOf, unfiltered, withLog} from './state.ts';

/** Trace is the lowest level, so it would filter nothing. */
const nextLevel: Transition = state =>
	withLog(state, {level: (Math.max(Level.trace, logOf(state).level) + 1) % levelNames.length});

const nextSource: Transition = (state, {trace}) => {
	const source = (logOf(state).source ?? -1) + 1;
	return withLog(state, {source: source < trace.store.marks.sources.length ? source : undefined});
};

const toggleWrapping: Transition = state => withLog(state, {wraps: !logOf(state).wraps});
const toggleOnlyMatches: Transition = state => withLog(state, {showsOnlyMatches: !logOf(state).showsOnlyMatches});
const clear: Transition = state => withLog(state, {...unfiltered, search: '', seeking: undefined});

export const logView: View = {
	name: 'Log',
	panes: {log: logPane},
	layout: room => alone(room, 'log'),
	keys: [
		bind('/', 'Search for text or a regular expression', askForSearch),
		bind('n', 'Go to the next match', seekMatch(1)),
		bind('N', 'Go to the previous match', seekMatch(-1)),
		bind('v', 'Raise the lowest level shown', nextLevel),
		bind('s', 'Show one source: core, then each provider', nextSource),
		bind('w', 'Wrap long lines', toggleWrapping),
		bind('f', 'Show only the lines that match the search', toggleOnlyMatches),
		bind('x', 'Clear the filters and the search', clear),
	],
	hints: {b: 'back', '/': 'search', 'n N': 'match', v: 'level', s: 'source', w: 'wrap', f: 'only matches', x: 'clear'},
	subject(state, {trace, guard}) {
		const log = logOf(state);
		const line = selectedLine(shownLines(trace, log), log);
		if (!line) return undefined;
		const text = guardedLine(trace, line, guard);
		const answer = {rows: () => [row(`${trace.name}:${line}: `, text)], json: () => ({line, text})};
		return {label: 'line', answer: () => answer};
	},
	showsWhileLoading: true,
	settle: settleSeeking,
};
