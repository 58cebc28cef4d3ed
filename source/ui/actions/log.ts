import {levelNames} from '../../log/entry.ts';
import {focusedPane} from '../panes/index.ts';
import {foldHead, matchesIn} from '../panes/log.ts';
import {type LogState, type State, say, unfilteredLog, type World} from '../state.ts';
import {jumpToLine, remembering, showView} from './navigate.ts';

export const withLog = (state: State, change: Partial<LogState>): State => ({...state, log: {...state.log, ...change}});

/** Trace is the lowest level, so it would filter nothing. */
export const nextLevel = (state: State) =>
	withLog(state, {level: (Math.max(1, state.log.level) + 1) % levelNames.length});

export function nextSource(state: State, {trace}: World): State {
	const source = (state.log.source ?? -1) + 1;
	return withLog(state, {source: source < trace.store.marks.sources.length ? source : undefined});
}

/** Shows the lines that name the selected node, or all lines again. */
export function filterToNode(state: State, world: World): State {
	if (state.view === 'log' && state.log.node) return withLog(state, {node: undefined});
	const {pane} = focusedPane(state, world);
	const link = pane.cursor === -1 ? undefined : pane.link?.(pane.cursor);
	const node = link?.node ?? state.node;
	if (!node) return say(state, 'Select a node first.');
	return withLog(showView(remembering(state), 'log'), {...unfilteredLog, node, line: link?.line ?? state.log.line});
}

export function askForLine(state: State): State {
	const accept = (now: State, text: string, world: World) => {
		const line = Number(text.replace(/[, ]/g, ''));
		const last = world.trace.text.lineCount;
		return Number.isInteger(line) && line >= 1 && line <= last
			? jumpToLine(now, line, world)
			: say(now, `Give a line from 1 to ${last}.`);
	};
	return {...state, modal: {kind: 'prompt', label: 'Go to line', text: '', accept}};
}

export function askForSearch(state: State): State {
	const accept = (now: State, search: string) =>
		withLog(now, {search, seeking: search ? {from: now.log.line - 1, direction: 1} : undefined});
	return {...state, modal: {kind: 'prompt', label: 'Search for text or a regular expression', text: '', accept}};
}

export function seekMatch(state: State, direction: 1 | -1): State {
	return state.log.search
		? withLog(state, {seeking: {from: state.log.line, direction}})
		: say(state, 'Search with / first.');
}

/** Finishes a move to a match once the search has got far enough. It wraps around at either end. */
export function settleSeeking(state: State, {trace}: World): State {
	const {seeking} = state.log;
	if (!seeking) return state;
	const matches = matchesIn(trace, state.log);
	const lines = matches.lines.view();
	const {from, direction} = seeking;
	const ahead =
		direction === 1
			? lines.find(line => line > from)
			: matches.reached >= from || matches.isComplete
				? lines.findLast(line => line < from)
				: undefined;
	const line = ahead ?? (matches.isComplete ? lines.at(direction === 1 ? 0 : -1) : undefined);
	if (line === undefined)
		return matches.isComplete ? say(withLog(state, {seeking: undefined}), 'No line matches.') : state;
	const head = foldHead(trace, line);
	return withLog(state, {
		line,
		seeking: undefined,
		unfolded:
			head === line || state.log.unfolded.has(head) ? state.log.unfolded : new Set([...state.log.unfolded, head]),
	});
}
