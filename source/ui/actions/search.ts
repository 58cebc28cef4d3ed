import {standIn} from '../../query/graph/choose.ts';
import {graphOf} from '../../query/graph/graphs.ts';
import {type SearchModal, searchSelection} from '../panes/search.ts';
import type {State, World} from '../state.ts';
import {jumpToNode} from './navigate.ts';
import {showWhy} from './reports.ts';

export function openSearch(state: State, whyFrom?: SearchModal['whyFrom']): State {
	return {...state, modal: {kind: 'search', text: '', cursor: 0, twin: -1, whyFrom}};
}

export function moveTwin(state: State, direction: 1 | -1, {trace}: World): State {
	const modal = state.modal as SearchModal;
	const {twins} = searchSelection(trace, modal);
	return {...state, modal: {...modal, twin: Math.max(-1, Math.min(twins.length - 1, modal.twin + direction))}};
}

export function acceptSearch(state: State, world: World): State {
	const modal = state.modal as SearchModal;
	const {matches, cursor, twins} = searchSelection(world.trace, modal);
	const match = matches[cursor];
	if (!match) return state;
	const {group} = match;
	const chosen = twins[modal.twin] ?? match.instance;
	if (modal.whyFrom) return showWhy(state, modal.whyFrom, chosen?.name ?? group.address, world);
	// An address stands for all its twins, so the one without keys is taken where there is one.
	const general =
		group.nodes.find(({address}) => address.instance === group.address && address.shared === group.address) ??
		group.nodes[0]!;
	const graph = graphOf(world.trace, state.step);
	const node = chosen ?? (graph && standIn(graph, general)) ?? general;
	return jumpToNode({...state, modal: undefined}, node, world);
}
