import {callSpans, exchangeRows, groupHeading, groupSpans, noCalls} from '../../present/calls/calls.ts';
import {dim, spans} from '../../present/row.ts';
import {count} from '../../present/words.ts';
import {callersOf} from '../../query/calls/callers.ts';
import {callGroupsOf} from '../../query/calls/calls.ts';
import {lastOnly} from '../../store/memo.ts';
import {textOf} from '../../terminal/cells.ts';
import {cursorIn, type PaneMaker, withCursor} from '../pane.ts';
import type {State} from '../state.ts';

const groupsIn = lastOnly(trace =>
	trace.store.runs.toReversed().flatMap(run => callGroupsOf(trace, run).map(group => ({run, group}))),
);

export const groupsPane: PaneMaker = (state, {trace, guard}, width) => {
	const groups = groupsIn(trace);
	const {runs} = trace.store;
	const prefixWidth = runs.length > 1 ? 7 : 0;
	const toCalls = (): State => ({...state, focus: 'calls'});
	return {
		title: spans('Provider calls', dim(` · ${count(groups.length, 'operation')}`)),
		count: groups.length,
		cursor: cursorIn(state, 'groups', groups.length),
		above: groups.length > 0 ? [spans(' '.repeat(prefixWidth), groupHeading(width - prefixWidth))] : [],
		row(index) {
			const {run, group} = groups[index]!;
			return spans(
				prefixWidth > 0 && dim(`run ${runs.indexOf(run) + 1}`.padEnd(prefixWidth)),
				groupSpans(group, run, width - prefixWidth, guard),
			);
		},
		select: index => withCursor(state, 'groups', index, 'calls'),
		link: index => ({line: groups[index]!.group.calls[0]!.line}),
		enter: toCalls,
		unfold: toCalls,
		empty: noCalls,
	};
};

export const callsPane: PaneMaker = (state, {trace}) => {
	const groups = groupsIn(trace);
	const {run, group} = groups[cursorIn(state, 'groups', groups.length)] ?? {};
	const calls = group?.calls ?? [];
	const cursor = cursorIn(state, 'calls', calls.length);
	const call = calls[cursor];
	return {
		title: spans(group?.operation ?? 'Calls'),
		count: calls.length,
		cursor,
		row: index => callSpans(trace, run!, calls[index]!),
		select: index => withCursor(state, 'calls', index),
		link: index => ({line: calls[index]!.line, node: callersOf(trace, run!).get(calls[index]!)}),
		fold: () => ({...state, focus: 'groups'}),
		enter: () =>
			call && {
				...state,
				modal: {
					kind: 'report',
					title: group!.operation,
					cursor: 0,
					answer: guard => ({
						rows: () => exchangeRows(trace, call, guard),
						json: () => exchangeRows(trace, call, guard).map(({line, spans}) => ({line, text: textOf(spans)})),
					}),
				},
			},
	};
};
