import {setImmediate} from 'node:timers/promises';
import {whyAnswer} from '../../present/graph/why.ts';
import {accent, dim, labelOf, labelSpans, spans} from '../../present/row.ts';
import {matchSpans} from '../../present/search/matches.ts';
import {count} from '../../present/words.ts';
import {graphsFrom, nodesNamed, standIn} from '../../query/graph/choose.ts';
import {graphOf} from '../../query/graph/graphs.ts';
import {why} from '../../query/graph/why.ts';
import type {FirstCall} from '../../query/search/first-call.ts';
import type {Match} from '../../query/search/search.ts';
import type {Node} from '../../store/node.ts';
import {cutMiddle, type Line} from '../../terminal/cells.ts';
import type {Size} from '../../terminal/frame-diff.ts';
import {jumpToNode, stepShowing} from '../navigate.ts';
import {emptyPane, fitRow, listOf, type Pane, prosePane} from '../pane.ts';
import {type Search, type State, say, showReport, type Transition, type World} from '../state.ts';
import {whileReading, wrappedStory} from '../story.ts';
import {alone, clamp, currentRun, type Layout, sideBySide} from '../view.ts';
import {callSearchFor, selectionIn} from './matches.ts';

const twinsInView = 5;
const previewFrom = 118;
/** In milliseconds: how long a frame may look through the file. */
const slice = 8;
const looking = 'Looking in the calls…';

export function openSearch(state: State, whyFrom?: Node): State {
	return {...state, overlay: {kind: 'search', text: '', cursor: 0, twin: -1, whyFrom}};
}

export function moveTwin(direction: 1 | -1): Transition {
	return (state, world) => {
		const {overlay} = state;
		if (overlay?.kind !== 'search') return state;
		const {twins} = selectionIn(world, overlay);
		return {...state, overlay: {...overlay, twin: clamp(overlay.twin + direction, -1, twins.length - 1)}};
	};
}

/** The node that the selected row stands for. An address stands for all its twins, so it gives one without keys. */
function chosenNode(search: Search, state: State, world: World): Node | undefined {
	const {matches, cursor, twins} = selectionIn(world, search);
	const match = matches[cursor];
	if (!match) return undefined;
	const {nodes, address} = match.group;
	const chosen = twins[search.twin] ?? match.instance;
	if (chosen) return chosen;
	const general = nodes.find(node => node.address.instance === address && node.address.shared === address) ?? nodes[0];
	const graph = graphOf(world.trace, state.step);
	const twin = graph && general && standIn(graph, general);
	return twin?.address.instance === address ? twin : general;
}

export const acceptSearch: Transition = (state, world) => {
	const {overlay: search} = state;
	if (search?.kind !== 'search') return state;
	const callSearch = callSearchFor(world, search.text);
	if (callSearch?.isComplete === false)
		return {...state, effect: {kind: 'wait', saying: looking, work: () => acceptOnceFound(search, callSearch)}};
	const closed = {...state, overlay: undefined};
	if (!search.whyFrom) {
		const node = chosenNode(search, state, world);
		return node ? jumpToNode(closed, node, world) : state;
	}
	const {matches, cursor, twins} = selectionIn(world, search);
	const match = matches[cursor];
	const goal = (twins[search.twin] ?? match?.instance)?.name ?? match?.group.address;
	return goal ? showWhy(closed, search.whyFrom, goal, world) : state;
};

/** A pasted id and its Enter arrive together. If the user types on meanwhile, the Enter no longer counts. */
async function acceptOnceFound(search: Search, callSearch: FirstCall): Promise<Transition> {
	while (!callSearch.isComplete) {
		await setImmediate();
		callSearch.advance(Date.now() + slice);
	}
	return (state, world) => (state.overlay === search ? acceptSearch({...state, message: undefined}, world) : state);
}

/** In the graph on screen if it has both nodes, or else in the best one that does. */
function showWhy(state: State, from: Node, to: string, {trace}: World): State {
	for (const step of [state.step, ...graphsFrom(trace, state.step?.build.run)]) {
		const graph = graphOf(trace, step);
		const start = graph && standIn(graph, from);
		if (!step || !graph || !start) continue;
		const goal = nodesNamed(graph, to);
		if (goal.length === 0) continue;
		const found = why(trace, step, nodesNamed(graph, start.name), goal);
		return showReport(state, 'Why', guard => whyAnswer(trace, found, guard));
	}
	return say(state, 'No one graph has both nodes, so neither waits for the other.');
}

/** One row for each address; the selected one shows its twins and instances beneath. */
export function searchPane(search: Search, state: State, world: World, width: number): Pane {
	const {guard} = world;
	const callSearch = callSearchFor(world, search.text);
	callSearch?.advance(Date.now() + slice);
	const isBusy = callSearch?.isComplete === false;
	const {matches, terms, cursor, twins: all, telling} = selectionIn(world, search);
	const twins = search.twin === -1 ? telling : all;
	const firstTwin = Math.max(0, search.twin - twinsInView + 1);
	const beneath = twins.slice(firstTwin, firstTwin + twinsInView);
	const rows = [...matches.slice(0, cursor + 1), ...beneath, ...matches.slice(cursor + 1)];
	const selected = search.twin === -1 ? cursor : cursor + 1 + search.twin - firstTwin;

	function howFound({id, request}: Match): Line | undefined {
		if (request) return [dim(`seen in its ${request.operation ?? request.method} (inferred)`)];
		return id && cutMiddle(matchSpans(id.text, terms, guard), Math.floor(width / 3));
	}

	function matchRow(match: Match, index: number) {
		const {group, instance} = match;
		const keyed = new Set(group.nodes.map(({address}) => address.instance).filter(each => each !== group.address));
		const size = keyed.size > 1 && dim(`${count(keyed.size, 'instance')} · `);
		const name = matchSpans(labelOf(instance?.address.instance ?? group.address), terms, guard);
		const facts = howFound(match) ?? spans(size, dim(group.kind));
		return fitRow(guard, width, [accent(index === cursor ? '❯ ' : '  ')], name, facts);
	}

	function twinRow(twin: Node) {
		const hidden = twin === beneath.at(-1) ? twins.length - firstTwin - beneath.length : 0;
		const rail = dim(twin === twins.at(-1) ? '  └ ' : '  ├ ');
		return fitRow(guard, width, [rail], [dim(labelOf(twin.name))], spans(hidden > 0 && dim(`${hidden} more`)));
	}

	/** The rows beneath are stepped over; Tab and the side arrows reach them. */
	function matchAt(index: number): number {
		return index > selected ? Math.max(cursor + 1, index - beneath.length) : Math.min(index, cursor);
	}

	return {
		...listOf(state, rows, {
			row: (item, index) => ('group' in item ? matchRow(item, index) : twinRow(item)),
			select: (_, index) => ({
				...state,
				overlay: {...search, cursor: Math.min(matches.length - 1, matchAt(index)), twin: -1},
			}),
		}),
		title: search.whyFrom ? spans('Why does ', labelSpans(search.whyFrom), ' wait for…') : spans('Search'),
		cursor: selected,
		above: [spans(accent('/ '), search.text, accent('▏')), []],
		empty: isBusy ? `No name matches. ${looking}` : 'No node matches.',
		isBusy,
	};
}

export function searchLayout(room: Size): Layout {
	if (room.columns < previewFrom) return alone(room, 'search');
	return sideBySide(room, 'search', 'preview', Math.round(room.columns * 0.55));
}

/** The story of the node that Enter would go to. */
export function previewPane(search: Search, state: State, world: World, width: number): Pane {
	const {trace} = world;
	const node = chosenNode(search, state, world);
	const current = currentRun(state, world);
	if (world.loading !== undefined) return emptyPane(state, 'Preview', whileReading);
	if (!node || !current) return emptyPane(state, 'Preview', '');
	const step = stepShowing(trace, node, state.step, current);
	const run = step?.build.run ?? current;
	return prosePane(state, 'preview', labelSpans(node), wrappedStory(world, {run, step, node}, width));
}
