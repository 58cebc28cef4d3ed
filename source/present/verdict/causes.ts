import {withoutSdkWords} from '../../providers/sdk-words.ts';
import {failedCallOf} from '../../query/calls/causes.ts';
import {culpritOf} from '../../query/changes/culprits.ts';
import type {Failure} from '../../query/verdict/failures/failure.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {causeJson as callJson, causeRows as callRows} from '../calls/findings.ts';
import {culpritJson, culpritRows} from '../changes/culprits.ts';
import type {Guard} from '../guard.ts';
import {dim, indented, nameSpans, type Row, row} from '../row.ts';
import type {Scene} from './telling.ts';

/** The other resource that an error is owed to, if there is one. */
export function blameRows(trace: Trace, run: Run, failure: Failure): Row[] {
	const culprit = culpritOf(trace, run, failure);
	return culprit ? culpritRows(trace, run, culprit) : [];
}

export const callBehind = (trace: Trace, run: Run, {node, line, rpc, message, detail}: Failure) =>
	failedCallOf(trace, run, {node, line, rpc, message: `${message}\n${detail}`});

/** Where the call has rows of its own, an SDK's account of it only pushes the cause down. */
export function withoutCallWords(text: string, failure: Failure, {trace, run}: Scene): string {
	const shorter = withoutSdkWords(text);
	return shorter !== text && callBehind(trace, run, failure) ? shorter : text;
}

/** What lies behind an error: the API's answer, or another resource. `isOneOfMany` says whose it is. */
export function causeRows(failure: Failure, isOneOfMany: boolean, {trace, run, guard}: Scene): Row[] {
	const rows = [...blameRows(trace, run, failure), ...callRows(trace, run, failure, guard)];
	if (rows.length === 0 || !isOneOfMany || !failure.node) return rows;
	return [row(dim('for '), nameSpans(failure.node.name), dim(':')), ...indented(rows)];
}

export function causeJson(trace: Trace, run: Run, failure: Failure, guard: Guard) {
	const culprit = culpritOf(trace, run, failure);
	return {...callJson(trace, run, failure, guard), culprits: culprit ? culpritJson(trace, run, culprit) : []};
}
