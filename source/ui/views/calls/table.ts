import {groupTable, tallyWords} from '../../../present/calls/calls.ts';
import {attributeCalls} from '../../../query/calls/callers.ts';
import type {Call} from '../../../query/calls/calls.ts';
import {allCalls, type CallGroup, callGroupsOf, callsAmong, type Grouping} from '../../../query/calls/groups.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Trace} from '../../../store/trace.ts';
import type {CallsState} from './state.ts';

type Table = {unsorted: CallGroup[]; table: ReturnType<typeof groupTable>; tally: string};
type Choice = Pick<CallsState, 'grouping' | 'text' | 'isTroubleOnly'>;

/** A table of up to this many calls is made within its key, so that keys typed ahead act on it. */
export const mostCallsAtOnce = 8000;
/** A filter may read each call's answer from the file. */
const batchSize = 500;
/** In milliseconds. */
const slice = 15;

function* tableInParts(trace: Trace, run: Run, choice: Choice): Generator<undefined, Table> {
	const {grouping, text} = choice;
	if (grouping === 'resource' || text) yield* attributeCalls(trace, run);
	const all = allCalls(run);
	const chosen: Call[] = [];
	for (let start = 0; start < all.length; start += batchSize) {
		chosen.push(...callsAmong(trace, run, all.slice(start, start + batchSize), choice));
		yield;
	}
	const unsorted = callGroupsOf(trace, run, chosen, grouping);
	yield;
	return {unsorted, table: groupTable(trace, run, unsorted, grouping), tally: tallyWords(unsorted)};
}

const workOf = lastOnly((trace, run: Run, grouping: Grouping, text: string, isTroubleOnly: boolean) => {
	const parts = tableInParts(trace, run, {grouping, text, isTroubleOnly});
	let table: Table | undefined;
	return (deadline: number) => {
		while (!table && Date.now() < deadline) table = parts.next().value;
		return table;
	};
});

function tableBy(deadline: number, trace: Trace, run: Run, {grouping, text, isTroubleOnly}: Choice) {
	// Each new line of a growing log would start the work again, so that it never ended.
	const isAtOnce = trace.isLive || run.calls.requests.length + run.calls.rpcs.length <= mostCallsAtOnce;
	return workOf(trace, run, grouping, text, isTroubleOnly)(isAtOnce ? Number.POSITIVE_INFINITY : deadline);
}

/** The chosen calls in their groups. Undefined until all of it is worked out, since a part would mislead. */
export const tableOf = (trace: Trace, run: Run, choice: Choice) => tableBy(0, trace, run, choice);

export const workOnTable = (trace: Trace, run: Run, choice: Choice) => tableBy(Date.now() + slice, trace, run, choice);
