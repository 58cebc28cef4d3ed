import {callName} from '../../../present/calls/call-words.ts';
import {callSpans, noCalls, noChosenCalls} from '../../../present/calls/calls.ts';
import {exchangeRows} from '../../../present/calls/exchange.ts';
import type {Guard} from '../../../present/guard.ts';
import {accent, dim, spans} from '../../../present/row.ts';
import {count} from '../../../present/words.ts';
import {callerOf} from '../../../query/calls/callers.ts';
import {type Call, durationOf} from '../../../query/calls/calls.ts';
import {type CallGroup, inOrder, type Order} from '../../../query/calls/groups.ts';
import {isTrouble, outcomeOf} from '../../../query/calls/outcomes.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import {cursorIn, emptyPane, listOf, type PaneMaker, prosePane, withCursor, wrapRows} from '../../pane.ts';
import {type State, type World, withFocus} from '../../state.ts';
import {currentRun} from '../../view.ts';
import {callsStateOf} from './state.ts';
import {tableOf} from './table.ts';

const stillWorking = 'Working out the calls… Other keys work meanwhile.';

export const hasCalls = ({calls}: Run) => calls.requests.length + calls.rpcs.length > 0;

/** The run in hand, unless the user chose none and only another has calls. */
export function runOfCalls(state: State, world: World): Run | undefined {
	const run = currentRun(state, world);
	return state.run || (run && hasCalls(run)) ? run : (world.trace.store.runs.findLast(hasCalls) ?? run);
}

const sortedOf = lastOnly((_, groups: CallGroup[], order: Order) => inOrder(groups, order));

const membersOf = lastOnly((trace, run: Run, {calls}: CallGroup, order: Order): Call[] => {
	if (order === 'time') return calls.toSorted((a, b) => (durationOf(b) ?? 0) - (durationOf(a) ?? 0));
	if (order !== 'trouble') return calls;
	const troubled = new Set(calls.filter(call => isTrouble(outcomeOf(trace, run, call))));
	return [...troubled, ...calls.filter(call => !troubled.has(call))];
});

export function selectionOf(state: State, world: World) {
	const run = runOfCalls(state, world);
	const made = run && tableOf(world.trace, run, callsStateOf(state));
	if (!run || !made) return undefined;
	const {order} = callsStateOf(state);
	const {unsorted, table, tally} = made;
	const groups = sortedOf(world.trace, unsorted, order);
	const group = groups[cursorIn(state, 'groups', groups.length)];
	const calls = group ? membersOf(world.trace, run, group, order) : [];
	return {run, groups, table, tally, calls, call: calls[cursorIn(state, 'calls', calls.length)]};
}

export const groupsPane: PaneMaker = (state, world, width) => {
	const run = runOfCalls(state, world);
	if (!run || !hasCalls(run)) return emptyPane(state, 'Calls', noCalls);
	const selection = selectionOf(state, world);
	if (!selection) return {...emptyPane(state, 'Calls', stillWorking), isBusy: true};
	const {groups, table, tally} = selection;
	const {grouping, order, text, isTroubleOnly} = callsStateOf(state);
	const toCalls = () => withFocus(state, 'calls');
	const nodeOf = ({first}: CallGroup) =>
		grouping === 'resource' ? callerOf(world.trace, run, first)?.node : undefined;
	return {
		...listOf(state, groups, {
			row: group => table.row(group, width, world.guard),
			select: (_, index) => withCursor(state, 'groups', index, 'calls', 'exchange'),
			link: group => ({line: group.first.line, node: nodeOf(group)}),
		}),
		title: spans(
			'Calls',
			dim(` · ${tally}`),
			isTroubleOnly && accent(' · trouble only'),
			text && accent(` · "${text}"`),
		),
		caption: [dim(`${orderWords[order]} first`)],
		cursor: cursorIn(state, 'groups', groups.length),
		above: groups.length > 0 ? [table.heading(width)] : [],
		enter: toCalls,
		unfold: toCalls,
		empty: noChosenCalls,
	};
};

const orderWords: Record<Order, string> = {trouble: 'trouble', time: 'slowest', calls: 'most calls', first: 'earliest'};

export const callsPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const {run, calls = []} = selectionOf(state, world) ?? {};
	if (!run || calls.length === 0) return emptyPane(state, '', '');
	const {grouping} = callsStateOf(state);
	const toExchange = () => withFocus(state, 'exchange');
	return {
		...listOf(state, calls, {
			row: call => callSpans(trace, run, call, grouping, guard, width),
			select: (_, index) => withCursor(state, 'calls', index, 'exchange'),
			link: call => ({line: call.line, node: callerOf(trace, run, call)?.node}),
		}),
		title: spans(count(calls.length, 'call'), dim(' · resources are inferred')),
		cursor: cursorIn(state, 'calls', calls.length),
		fold: () => withFocus(state, 'groups'),
		enter: toExchange,
		unfold: toExchange,
	};
};

const exchangeOf = lastOnly((trace, run: Run, call: Call, showsHeaders: boolean, guard: Guard, width: number) =>
	wrapRows(exchangeRows(trace, run, call, showsHeaders, guard), guard, width),
);

export const exchangePane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const {run, call} = selectionOf(state, world) ?? {};
	if (!run || !call) return emptyPane(state, '', '');
	const rows = exchangeOf(trace, run, call, callsStateOf(state).showsHeaders, guard, width);
	return {
		...prosePane(state, 'exchange', spans(callName(trace, call, guard)), rows),
		fold: () => withFocus(state, 'calls'),
	};
};
