import {isHttp} from '../../query/calls/calls.ts';
import {type FoldedCalls, foldedCallsOf} from '../../query/calls/groups.ts';
import {isTrouble, outcomeOf} from '../../query/calls/outcomes.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';
import {dim, linked, type Row, row} from '../row.ts';
import {count, duration, number} from '../words.ts';
import {callName, outcomeSpan} from './call-words.ts';

const mostRows = 12;

function foldedRow(trace: Trace, run: Run, group: FoldedCalls, guard: Guard): Row {
	const {first, calls, failed, absent} = group;
	const last = calls.at(-1) ?? first;
	const isRepeated = last !== first;
	const milliseconds = group.elapsed;
	const endsBadly = isTrouble(outcomeOf(trace, run, last));
	return linked(
		{line: endsBadly ? (last.answer ?? last).line : first.line},
		!isHttp(first) && dim('rpc '),
		callName(trace, first, guard),
		isRepeated && ` × ${number(calls.length)}`,
		milliseconds !== undefined && `, ${duration(milliseconds, run)}`,
		endsBadly && [dim(isRepeated ? ' · last: ' : ' · '), outcomeSpan(trace, run, last)],
		failed > 0 && !endsBadly && dim(` · ${number(failed)} failed`),
		failed > 0 && calls.some(call => isHttp(call) && call.isPairedByOrder) && dim(' (paired by order)'),
		absent === calls.length && dim(' · not found'),
	);
}

/** The calls of these nodes for their story, such as `DescribeDBInstances × 9, 80s`. The quickest give way. */
export function foldedCallRows(trace: Trace, run: Run, nodes: readonly Node[], guard: Guard, most = mostRows): Row[] {
	const groups = foldedCallsOf(trace, run, nodes);
	const weightOf = (group: FoldedCalls) =>
		group.failed + group.open > 0 ? Number.MAX_SAFE_INTEGER : (group.elapsed ?? 0);
	const dropped = new Set(
		groups.length > most + 1 ? groups.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(most) : [],
	);
	const others = [...dropped].reduce((sum, {calls}) => sum + calls.length, 0);
	return [
		...groups.filter(group => !dropped.has(group)).map(group => foldedRow(trace, run, group, guard)),
		...(others > 0 ? [row(dim(`… and ${count(others, 'quicker call')}`))] : []),
	];
}

export function foldedCallsJson(trace: Trace, run: Run, nodes: readonly Node[], guard: Guard) {
	return foldedCallsOf(trace, run, nodes).map(group => ({
		operation: callName(trace, group.first, guard),
		protocol: isHttp(group.first) ? 'http' : 'rpc',
		count: group.calls.length,
		failed: group.failed,
		ms: group.elapsed,
		line: group.first.line,
	}));
}
