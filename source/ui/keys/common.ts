import {providersAnswer} from '../../present/calls/providers.ts';
import {selectedLink} from '../layout.ts';
import {goBack, jumpToLine, remembering} from '../navigate.ts';
import {chooseCopy, copyAtOnce, showLastCopy} from '../overlays/copy.ts';
import {showRuns} from '../overlays/runs.ts';
import {acceptSearch, moveTwin, openSearch} from '../overlays/search.ts';
import {withText} from '../overlays/typing.ts';
import {ask, type Overlay, say, showReport, showView, type Transition} from '../state.ts';
import {whileReading} from '../story.ts';
import {type Binding, bind, type KeyHints} from '../view.ts';
import {runInView, views} from '../views/index.ts';
import {logOf, unfiltered, withLog} from '../views/log/state.ts';
import {moveProblem} from '../views/problems/problems.ts';
import {openEditor} from './edit.ts';
import {enter, fold, moveBy, moveFocus, openLine, unfold} from './move.ts';

/** Where a key applies: in any view, or in what is open over it. */
export type Scope = 'view' | Overlay['kind'];
export type ScopedBinding = Binding & {scopes: Scope[]};

const inViews: Scope[] = ['view'];
const reading: Scope[] = ['view', 'report'];
const lists: Scope[] = [...reading, 'menu', 'search'];
const typing: Scope[] = ['search', 'prompt'];

const within = (scopes: Scope[], ...bindings: Binding[]) => bindings.map(binding => ({...binding, scopes}));

const filterToNode: Transition = (state, world) => {
	const log = logOf(state);
	if (state.view === 'Log' && log.node) return withLog(state, {node: undefined});
	const {node = state.node, line = log.line} = selectedLink(state, world);
	if (!node) return say(state, 'Select a node first.');
	return withLog(showView(remembering(state), 'Log'), {...unfiltered, node, line});
};

const askForLine: Transition = state =>
	ask(state, 'Go to line', (now, text, world) => {
		const line = Number(text.replace(/[, ]/g, ''));
		const last = world.trace.text.lineCount;
		const isInLog = Number.isInteger(line) && line >= 1 && line <= last;
		return isInLog ? jumpToLine(now, line, world) : say(now, `Give a line from 1 to ${last}.`);
	});

const showProviders: Transition = (state, world) => {
	const run = world.loading === undefined ? runInView(state, world) : undefined;
	return run ? showReport(state, 'Providers', () => providersAnswer(world.trace, [run])) : say(state, whileReading);
};

const accept: Transition = (state, world) => {
	const {overlay} = state;
	if (overlay?.kind === 'menu') return overlay.items[overlay.cursor]?.choose(state, world) ?? state;
	if (overlay?.kind === 'prompt') return overlay.accept({...state, overlay: undefined}, overlay.text.trim(), world);
	return acceptSearch(state, world);
};

const close: Transition = state => ({
	...state,
	overlay: state.overlay?.kind === 'menu' ? state.overlay.behind : undefined,
});
const quit: Transition = state => ({...state, effect: {kind: 'quit'}});

function erase(pattern: RegExp): Transition {
	return state => withText(state, text => text.replace(pattern, ''));
}

export const findingKeys: ScopedBinding[] = [
	...within(
		reading,
		bind('/', 'Fuzzy-search every node in the log, or find one by its cloud id', state => openSearch(state)),
		bind('y', "Copy the node's dependency chain; elsewhere the report, critical path or line", copyAtOnce),
		bind('Y', 'Choose what to copy and in which format, or save it to a file', chooseCopy),
		bind('V', 'Show the last copy as plain text, to select by hand', showLastCopy),
		bind('o', "Open the row's line in the Log view", openLine),
	),
	...within(
		inViews,
		bind('L', "Show the selected node's log lines, with its provider's, or all lines again", filterToNode),
		bind('e', "Open the resource's block in $VISUAL or $EDITOR, if its file is here", openEditor),
		bind('u', 'List the runs and Terragrunt units, to choose one', showRuns),
		bind('i', 'List the providers and the backend, and whose identity each used', showProviders),
		bind(':', 'Go to a line of the log', askForLine),
		bind('n', 'Go to the next problem', moveProblem(1)),
		bind('N', 'Go to the previous problem', moveProblem(-1)),
	),
	...within(reading, bind('b backspace', 'Go back to where the last jump started', goBack)),
];

export const overlayKeys: ScopedBinding[] = [
	...within([...typing, 'menu'], bind('enter', 'Take the selection', accept)),
	...within(
		['search'],
		bind('tab right', "Step down into the address's twins and instances", moveTwin(1)),
		bind('shift-tab left', 'Step back up', moveTwin(-1)),
	),
	...within(
		typing,
		bind('backspace delete', 'Delete a character', erase(/.$/u)),
		bind('ctrl-w', 'Delete a word', erase(/\S*\s*$/)),
		bind('ctrl-u', 'Delete everything', erase(/.*/)),
	),
	...within([...typing, 'menu', 'report'], bind('escape q', 'Close', close)),
];

export const overlayHints: Record<Overlay['kind'], KeyHints> = {
	search: {enter: 'jump', tab: 'twins'},
	prompt: {enter: 'accept'},
	menu: {enter: 'choose'},
	report: {y: 'copy', Y: 'formats', o: 'log line', enter: 'go to it'},
};

const byRows = (rows: number) => moveBy(() => rows);
const byPages = (pages: number) => moveBy(page => page * pages);

export const movingKeys: ScopedBinding[] = [
	...within(
		lists,
		bind('down j ctrl-n', 'Down', byRows(1)),
		bind('up k ctrl-p', 'Up', byRows(-1)),
		bind('pagedown ctrl-f', 'A page down', byPages(1)),
		bind('pageup ctrl-b', 'A page up', byPages(-1)),
		bind('home g', 'To the first row', byRows(Number.NEGATIVE_INFINITY)),
		bind('end G', 'To the last row; in a live log, follow the end', byRows(Number.POSITIVE_INFINITY)),
	),
	...within(
		inViews,
		bind('right l', 'Open the row', unfold),
		bind('left h', 'Close the row, or go to its parent', fold),
	),
	...within(reading, bind('enter space', 'Open or close the row, or go to its node or line', enter)),
	...within(
		inViews,
		bind('tab', 'Focus the next pane', moveFocus(1)),
		bind('shift-tab', 'Focus the previous pane', moveFocus(-1)),
		bind('z', 'Give the focused pane the whole screen, and back', state => ({...state, isZoomed: !state.isZoomed})),
	),
];

export const generalKeys = (showHelp: Transition): ScopedBinding[] => [
	...within(
		reading,
		...views.map(({name}, index) => bind(String(index + 1), `Open the ${name} view`, state => showView(state, name))),
		bind('R', 'Reveal secrets, or mask them again', state => ({...state, isRevealing: !state.isRevealing})),
	),
	...within(inViews, bind('?', 'Show these keys', showHelp), bind('q', 'Quit', quit)),
	...within([...lists, 'prompt'], bind('ctrl-c', 'Quit from anywhere', quit)),
];
