import {blank, bold, dim, type Row, row} from '../present/row.ts';
import {groupBy} from '../store/groups.ts';
import {chooseCopy, copyAtOnce} from './actions/copy.ts';
import {askForLine, askForSearch, filterToNode, nextLevel, nextSource, seekMatch, withLog} from './actions/log.ts';
import {
	type Action,
	enter,
	fold,
	moveBy,
	moveFocus,
	openAllBelow,
	openLine,
	reshapeTree,
	unfold,
} from './actions/move.ts';
import {goBack, moveProblem, moveStep, showView} from './actions/navigate.ts';
import {showDiff, showHistory, showReport} from './actions/reports.ts';
import {acceptSearch, moveTwin, openSearch} from './actions/search.ts';
import {askForFilter, nextGrouping, nextSort, rearranged, zoomBy} from './actions/time.ts';
import {type Modal, type State, say, unfilteredLog, type View, views} from './state.ts';

/** Where a key applies: in a view, or in what is open over it. */
export type Scope = View | Modal['kind'];

export type Binding = {
	keys: string[];
	does: string;
	/** Its heading in the help and the manual. */
	section: string;
	scopes: readonly Scope[];
	/** Its words in the footer, by scope. */
	hints?: Partial<Record<Scope, string>>;
	act: Action;
};

const reading: Scope[] = [...views, 'report'];
const lists: Scope[] = [...reading, 'menu', 'search'];
const typing: Scope[] = ['search', 'prompt'];
const everywhere: Scope[] = [...lists, 'prompt'];

type Entry = [
	keys: string,
	does: string,
	act: Action,
	more?: Partial<Pick<Binding, 'scopes' | 'hints'>> & {hint?: string},
];

function section(name: string, scopes: readonly Scope[], entries: Entry[]): Binding[] {
	return entries.map(([keys, does, act, {hint, ...more} = {}]) => ({
		keys: keys.split(' '),
		does,
		act,
		section: name,
		scopes,
		hints: hint ? Object.fromEntries((more.scopes ?? scopes).map(scope => [scope, hint])) : undefined,
		...more,
	}));
}

const onNode =
	(act: (state: State, node: NonNullable<State['node']>, world: Parameters<Action>[1]) => State): Action =>
	(state, world) =>
		state.node ? act(state, state.node, world) : say(state, 'Select a node first.');

const edit =
	(change: (text: string) => string): Action =>
	state =>
		withText(state, change);

export function withText(state: State, change: (text: string) => string): State {
	const {modal} = state;
	if (modal?.kind === 'search') return {...state, modal: {...modal, text: change(modal.text), cursor: 0, twin: -1}};
	return modal?.kind === 'prompt' ? {...state, modal: {...modal, text: change(modal.text)}} : state;
}

const accept: Action = (state, world) => {
	const {modal} = state;
	if (modal?.kind === 'menu') return modal.items[modal.cursor]!.choose(state, world);
	return modal?.kind === 'prompt'
		? modal.accept({...state, modal: undefined}, modal.text.trim(), world)
		: acceptSearch(state, world);
};

const close: Action = state => ({...state, modal: state.modal?.kind === 'menu' ? state.modal.behind : undefined});
const quit: Action = state => ({...state, effect: {kind: 'quit'}});
const showHelp: Action = state =>
	showReport(state, 'Keys', () => ({
		rows: () => helpRows(state.view),
		json: () => bindings.map(({keys, does}) => ({keys, does})),
	}));

/** The one table of keys: it drives the reducer, the footer, the help and the manual. The first binding that fits a key wins. */
export const bindings: Binding[] = [
	...section('Finding and copying', reading, [
		[
			'/',
			'Fuzzy-search every node in the log',
			state => openSearch(state),
			{scopes: ['graph', 'problems', 'calls', 'report'], hints: {graph: 'search'}},
		],
		[
			'y',
			"Copy the node's dependency chain; elsewhere the report, critical path or line",
			copyAtOnce,
			{hints: {graph: 'copy chain', problems: 'copy report', time: 'copy critical path', report: 'copy'}},
		],
		[
			'Y',
			'Choose what to copy and in which format, or save it to a file',
			chooseCopy,
			{hints: {graph: 'more', report: 'formats'}},
		],
		[
			'V',
			'Show the last copy as plain text, to select by hand',
			state =>
				state.lastCopy
					? {...state, effect: {kind: 'show', text: state.lastCopy}}
					: say(state, 'Nothing has been copied yet.'),
		],
		[
			'o',
			"Open the row's line in the Log view",
			openLine,
			{
				scopes: ['graph', 'problems', 'time', 'calls', 'report'],
				hints: {problems: 'log line', calls: 'log line', report: 'log line'},
			},
		],
		['L', 'Show the log lines that name the selected node, or all lines again', filterToNode, {scopes: views}],
		[':', 'Go to a line of the log', askForLine, {scopes: views}],
		['n', 'Go to the next problem', (state, world) => moveProblem(state, 1, world), {scopes: ['graph', 'problems']}],
		[
			'N',
			'Go to the previous problem',
			(state, world) => moveProblem(state, -1, world),
			{scopes: ['graph', 'problems']},
		],
		['b backspace', 'Go back to where the last jump started', goBack, {hints: {log: 'back'}}],
	]),
	...section(
		'Graph view',
		['graph'],
		[
			['w', 'Ask why the node waits for another', onNode(openSearch), {hint: 'why'}],
			[
				'r',
				'Flip between dependencies and dependents',
				reshapeTree(({direction}) => ({direction: direction === 'dependencies' ? 'dependents' : 'dependencies'})),
				{hint: 'reverse'},
			],
			[
				'[',
				'Go to the previous step that changed something',
				(state, world) => moveStep(state, -1, world),
				{hint: 'step'},
			],
			[']', 'Go to the next step that changed something', (state, world) => moveStep(state, 1, world), {hint: 'step'}],
			['H', "Show the node's history", onNode(showHistory), {hint: 'history'}],
			[
				'p',
				'Hide or show plumbing, joining the resources through it',
				reshapeTree(({hidesPlumbing}) => ({hidesPlumbing: !hidesPlumbing})),
				{hint: 'plumbing'},
			],
			['m', 'Group by module', reshapeTree(({isGrouped}) => ({isGrouped: !isGrouped})), {hint: 'modules'}],
			['*', 'Open everything below the node', openAllBelow],
			[
				'P',
				'Pin this graph, so that others are marked against it; again to unpin',
				state => ({...state, pinned: state.pinned === state.step ? undefined : state.step}),
			],
			['D', 'List the differences from the pinned graph, or else what this step changed', showDiff],
		],
	),
	...section(
		'Time view',
		['time'],
		[
			['+ =', 'Zoom in; the side arrows then pan', (state, world) => zoomBy(state, 2, world), {hint: 'zoom'}],
			['-', 'Zoom out', (state, world) => zoomBy(state, 0.5, world), {hint: 'zoom'}],
			['s', 'Sort by start, work, queue time or slack', nextSort, {hint: 'sort'}],
			['m', 'Group by module, by resource type, or not at all', nextGrouping, {hint: 'group'}],
			['/', 'Show only the visits that match', askForFilter, {hint: 'filter'}],
			['p', 'Show or hide plumbing that took no time', state => rearranged(state, {showsAll: !state.time.showsAll})],
		],
	),
	...section(
		'Log view',
		['log'],
		[
			['/', 'Search for text or a regular expression', askForSearch, {hint: 'search'}],
			['n', 'Go to the next match', state => seekMatch(state, 1), {hint: 'match'}],
			['N', 'Go to the previous match', state => seekMatch(state, -1), {hint: 'match'}],
			['v', 'Raise the lowest level shown', nextLevel, {hint: 'level'}],
			['s', 'Show one source: core, then each provider', nextSource, {hint: 'source'}],
			['w', 'Wrap long lines', state => withLog(state, {wraps: !state.log.wraps}), {hint: 'wrap'}],
			[
				'f',
				'Show only the lines that match the search',
				state => withLog(state, {showsOnlyMatches: !state.log.showsOnlyMatches}),
				{hint: 'only matches'},
			],
			[
				'x',
				'Clear the filters and the search',
				state => withLog(state, {...unfilteredLog, search: '', seeking: undefined}),
				{hint: 'clear'},
			],
		],
	),
	...section('Search, prompts and menus', typing, [
		[
			'enter',
			'Take the selection',
			accept,
			{scopes: [...typing, 'menu'], hints: {search: 'jump', prompt: 'accept', menu: 'choose'}},
		],
		[
			'tab right',
			"Step down into the address's twins and instances",
			(state, world) => moveTwin(state, 1, world),
			{scopes: ['search'], hint: 'twins'},
		],
		['shift-tab left', 'Step back up', (state, world) => moveTwin(state, -1, world), {scopes: ['search']}],
		['backspace delete', 'Delete a character', edit(text => text.replace(/.$/u, ''))],
		['ctrl-w', 'Delete a word', edit(text => text.replace(/\S*\s*$/, ''))],
		['ctrl-u', 'Delete everything', edit(() => '')],
		['escape q', 'Close', close, {scopes: [...typing, 'menu', 'report'], hint: 'close'}],
	]),
	...section('Moving', lists, [
		['down j ctrl-n', 'Down', moveBy(() => 1)],
		['up k ctrl-p', 'Up', moveBy(() => -1)],
		['pagedown ctrl-f', 'A page down', moveBy(page => page)],
		['pageup ctrl-b', 'A page up', moveBy(page => -page)],
		['home g', 'To the first row', moveBy(() => -Number.MAX_SAFE_INTEGER)],
		['end G', 'To the last row; in a live log, follow the end', moveBy(() => Number.MAX_SAFE_INTEGER)],
		['right l', 'Open the row', unfold, {scopes: views}],
		['left h', 'Close the row, or go to its parent', fold, {scopes: views}],
		[
			'enter space',
			'Open or close the row, or go to its node or line',
			enter,
			{scopes: reading, hints: {problems: 'go to it', calls: 'open', report: 'go to it', time: 'node'}},
		],
		[
			'tab',
			'Focus the next pane',
			moveFocus(1),
			{scopes: views, hints: {graph: 'pane', problems: 'evidence', time: 'phases', calls: 'pane'}},
		],
		['shift-tab', 'Focus the previous pane', moveFocus(-1), {scopes: views}],
		[
			'z',
			'Give the focused pane the whole screen, and back',
			state => ({...state, isZoomed: !state.isZoomed}),
			{scopes: views},
		],
	]),
	...section('Everywhere', reading, [
		...views.map(
			(view, index): Entry => [
				String(index + 1),
				`Open the ${view[0]!.toUpperCase()}${view.slice(1)} view`,
				state => showView(state, view),
			],
		),
		['R', 'Reveal secrets, or mask them again', state => ({...state, isRevealing: !state.isRevealing})],
		['?', 'Show these keys', showHelp, {scopes: views, hint: 'help'}],
		['q', 'Quit', quit, {scopes: views, hint: 'quit'}],
		['ctrl-c', 'Quit from anywhere', quit, {scopes: everywhere}],
	]),
];

const keyLabels: Record<string, string> = {
	up: '↑',
	down: '↓',
	left: '←',
	right: '→',
	escape: 'Esc',
	pageup: 'PageUp',
	pagedown: 'PageDown',
};

export function keyLabel(key: string): string {
	return keyLabels[key] ?? (key.length === 1 ? key : key.replace(/(?<=^|-)\w/g, letter => letter.toUpperCase()));
}

export const marks: [mark: string, meaning: string][] = [
	['✔ ✖ ○', 'Done; failed; skipped because of a failure'],
	['◐ ● ·', 'Running; started, with no end logged; not reached'],
	['+ − ~', 'Added by this step; removed by it; gained edges in it'],
	['+2 +5→ =9', 'In the step list: nodes added; edges added; size, where the change is unknown'],
	['├┄', 'A direct dependency that transitive reduction dropped'],
	['↑ ↻', 'Already open above; on a cycle'],
	['★', 'On the critical path; a hop that you can cut; the pinned graph'],
];

/** The keys of the view in hand come before those of the others. */
function helpRows(view: View): Row[] {
	const sections = [...groupBy(bindings, binding => binding.section)];
	const isElsewhere = ([name]: (typeof sections)[number]) =>
		name.endsWith(' view') && !name.toLowerCase().startsWith(view);
	const list = (name: string, entries: [string, string][]) => [
		blank,
		row(bold(name)),
		...entries.map(([label, does]) => row(`  ${label.padEnd(18)}`, dim(does))),
	];
	const rowsOf = ([name, own]: (typeof sections)[number]) =>
		list(
			name,
			own.map(({keys, does}) => [keys.map(keyLabel).join(' '), does]),
		);
	return [
		...sections.filter(each => !isElsewhere(each)).flatMap(rowsOf),
		...list('Marks', marks),
		...sections.filter(isElsewhere).flatMap(rowsOf),
	].slice(1);
}
