import {callSpans, exchangeRows, groupHeading, groupSpans, noCalls} from '../../../present/calls/calls.ts';
import {dim, spans} from '../../../present/row.ts';
import {count} from '../../../present/words.ts';
import {callerOf} from '../../../query/calls/callers.ts';
import {callGroupsOf} from '../../../query/calls/calls.ts';
import {lastOnly} from '../../../store/memo.ts';
import {textOf} from '../../../terminal/cells.ts';
import {cursorIn, emptyPane, listOf, type PaneMaker, withCursor} from '../../pane.ts';
import {showReport, withFocus} from '../../state.ts';

const groupsIn = lastOnly(trace =>
	trace.store.runs.toReversed().flatMap(run => callGroupsOf(trace, run).map(group => ({run, group}))),
);

export const groupsPane: PaneMaker = (state, {trace, guard}, width) => {
	const groups = groupsIn(trace);
	const {runs} = trace.store;
	const prefixWidth = runs.length > 1 ? 7 : 0;
	const toCalls = () => withFocus(state, 'calls');
	return {
		...listOf(state, groups, {
			row: ({run, group}) =>
				spans(
					prefixWidth > 0 && dim(`run ${runs.indexOf(run) + 1}`.padEnd(prefixWidth)),
					groupSpans(group, run, width - prefixWidth, guard),
				),
			select: (_, index) => withCursor(state, 'groups', index, 'calls'),
			link: ({group}) => ({line: group.calls[0]?.line}),
		}),
		title: spans('Provider calls', dim(` · ${count(groups.length, 'operation')}`)),
		cursor: cursorIn(state, 'groups', groups.length),
		above: groups.length > 0 ? [spans(' '.repeat(prefixWidth), groupHeading(width - prefixWidth))] : [],
		enter: toCalls,
		unfold: toCalls,
		empty: noCalls,
	};
};

export const callsPane: PaneMaker = (state, {trace}) => {
	const groups = groupsIn(trace);
	const selected = groups[cursorIn(state, 'groups', groups.length)];
	if (!selected) return emptyPane(state, 'Calls', '');
	const {run, group} = selected;
	const cursor = cursorIn(state, 'calls', group.calls.length);
	const call = group.calls[cursor];
	return {
		...listOf(state, group.calls, {
			row: each => callSpans(trace, run, each),
			select: (_, index) => withCursor(state, 'calls', index),
			link: each => ({line: each.line, node: callerOf(trace, run, each)?.node}),
		}),
		title: spans(group.operation),
		cursor,
		fold: () => withFocus(state, 'groups'),
		enter: () =>
			call &&
			showReport(state, group.operation, guard => ({
				rows: () => exchangeRows(trace, call, guard),
				json: () => exchangeRows(trace, call, guard).map(({line, spans}) => ({line, text: textOf(spans)})),
			})),
	};
};
