import {callsAnswer} from '../../../present/calls/calls.ts';
import {groupings, orders} from '../../../query/calls/groups.ts';
import type {Size} from '../../../terminal/frame-diff.ts';
import {withCursor} from '../../pane.ts';
import {ask, nextOf, type State, type World, withFocus} from '../../state.ts';
import {bind, type CopySubject, clamp, type Layout, stacked, type View} from '../../view.ts';
import {callsPane, exchangePane, groupsPane, hasCalls, runOfCalls, selectionOf} from './panes.ts';
import {type CallsState, callsStateOf, withCallsState} from './state.ts';
import {workOnTable} from './table.ts';

/** From this width, the lists and the open call stand side by side. */
const wide = 130;

function layout(room: Size, state: State, world: World): Layout {
	const {columns, rows} = room;
	const {focus} = state;
	if (!selectionOf(state, world)?.call) return [[{id: 'groups', width: columns, height: rows}]];
	const topHeight = clamp(rows * 0.5, 4, rows - 3);
	if (columns >= wide) {
		const left = Math.floor(columns / 2);
		return [
			[{id: 'groups', width: columns, height: topHeight}],
			[
				{id: 'calls', width: left, height: rows - topHeight},
				{id: 'exchange', width: columns - left, height: rows - topHeight},
			],
		];
	}
	if (focus === undefined || focus === 'groups')
		return stacked(room, 'groups', 'calls', clamp(rows * 0.6, 4, rows - 3));
	return stacked(room, 'calls', 'exchange', clamp(rows * (focus === 'calls' ? 0.35 : 0.15), 3, rows - 3));
}

/** The lists start again at their tops, since their rows are others now. */
function rearranged(state: State, changes: Partial<CallsState>): State {
	return withFocus(withCursor(withCallsState(state, changes), 'groups', 0, 'calls', 'exchange'), 'groups');
}

function subjects(state: State, world: World): CopySubject[] {
	const {trace, guard} = world;
	const run = runOfCalls(state, world);
	if (!run) return [];
	const call = selectionOf(state, world)?.call;
	const chosen = callsStateOf(state);
	const table = {label: 'calls', answer: () => callsAnswer(trace, [run], {...chosen, depth: 'groups'}, guard)};
	if (!call) return [table];
	const one = {
		label: 'call',
		answer: () => callsAnswer(trace, [run], {...chosen, line: call.line, depth: 'bodies'}, guard),
	};
	return state.focus === 'calls' || state.focus === 'exchange' ? [one, table] : [table, one];
}

export const callsView: View = {
	name: 'Calls',
	panes: {groups: groupsPane, calls: callsPane, exchange: exchangePane},
	layout,
	keys: [
		bind('s', 'Sort by trouble, time, number of calls, or first line', state =>
			rearranged(state, {order: nextOf(orders, callsStateOf(state).order)}),
		),
		bind('r', 'Group by operation or by resource', state =>
			rearranged(state, {grouping: nextOf(groupings, callsStateOf(state).grouping)}),
		),
		bind('f', 'Keep calls whose operation, resource, status or error code has a text', state =>
			ask(state, 'Keep calls with', (asked, text) => rearranged(asked, {text})),
		),
		bind('t', 'Keep only calls that failed or have no answer', state =>
			rearranged(state, {isTroubleOnly: !callsStateOf(state).isTroubleOnly}),
		),
		bind('H', "Show or fold a call's headers", state =>
			withCallsState(state, {showsHeaders: !callsStateOf(state).showsHeaders}),
		),
	],
	hints: {enter: 'open', r: 'regroup', s: 'sort', f: 'filter', t: 'trouble', H: 'headers', o: 'log line'},
	hintsIfEmpty(state, world) {
		const run = runOfCalls(state, world);
		return run && hasCalls(run) ? undefined : {};
	},
	subject: (state, world) => subjects(state, world)[0],
	moreSubjects: (state, world) => subjects(state, world).slice(1),
	run: runOfCalls,
	settle(state, world) {
		const run = runOfCalls(state, world);
		if (run) workOnTable(world.trace, run, callsStateOf(state));
		return state;
	},
};
