import {type Activity, activityOf} from '../../query/calls/activity.ts';
import {type FailedCall, failedCallOf, flat} from '../../query/calls/causes.ts';
import {identitiesBehind} from '../../query/calls/configurations.ts';
import type {Failure} from '../../query/verdict/failures/failure.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';
import {bad, dim, lineNote, linked, type Row} from '../row.ts';
import {count, duration} from '../words.ts';
import {callName, statusWords} from './call-words.ts';
import {actingAsRows} from './providers.ts';

const longestWords = 400;

/** What the provider's side of the log adds to an error. A timeout is better told by what was polled. */
function causeOf(trace: Trace, run: Run, {node, line, message, detail, rpc, meanings}: Failure) {
	const said = `${message}\n${detail}`;
	const call = failedCallOf(trace, run, {node, line, rpc, message: said});
	const mayHaveWaited = node !== undefined && (call !== undefined || meanings.includes('timeout'));
	const activity = mayHaveWaited ? activityOf(trace, run, node, Math.max(line, rpc?.lastLine ?? 0)) : undefined;
	const isRepeated = activity?.kind === 'poll' || activity?.kind === 'retry';
	const isDenied = meanings.includes('denied') || call?.request.status === 401 || call?.request.status === 403;
	return {
		said,
		call,
		activity: isRepeated || !call ? activity : undefined,
		identities: isDenied ? identitiesBehind(trace, run, {node, rpc, request: call?.request}) : [],
	};
}

/** The request behind an error. What the error's own text already quotes is not repeated. */
function failedCallRows(trace: Trace, {request, error, isInferred}: FailedCall, said: string, guard: Guard): Row[] {
	const {message, requestId} = error;
	const line = request.answer?.line ?? request.line;
	const isNews = message !== undefined && !flat(said).includes(flat(message));
	return [
		linked(
			{line},
			dim('call: '),
			callName(trace, request, guard),
			dim(' → '),
			bad(statusWords(trace, request)),
			isInferred && dim(' (inferred)'),
			lineNote(line),
		),
		...(isNews ? [linked({line}, dim('the API said: '), message)] : []),
		...(requestId ? [linked({line}, dim('request id: '), requestId)] : []),
	];
}

/** The call that caused an error, or what was polled until it; and for a refusal, who was refused. */
export function causeRows(trace: Trace, run: Run, failure: Failure, guard: Guard): Row[] {
	const {said, call, activity, identities} = causeOf(trace, run, failure);
	return [
		...(call ? failedCallRows(trace, call, said, guard) : []),
		...(activity ? [activityRow(trace, run, activity, guard)] : []),
		...actingAsRows(identities),
	];
}

export function causeJson(trace: Trace, run: Run, failure: Failure, guard: Guard) {
	const {call, activity} = causeOf(trace, run, failure);
	return {
		call: call && {
			operation: callName(trace, call.request, guard),
			status: call.request.status,
			errorCode: call.error.code,
			errorMessage: call.error.message,
			requestId: call.error.requestId,
			line: call.request.line,
			answerLine: call.request.answer?.line,
			inferred: call.isInferred,
		},
		activity: activity && activityWords(trace, run, activity, guard),
	};
}

/** Such as "polled DescribeNatGateways 6 times in 30s; last: state pending". */
function activityWords(trace: Trace, run: Run, activity: Activity, guard: Guard): string {
	if (activity.kind === 'open')
		return `waiting on ${activity.call.plugin.name} ${callName(trace, activity.call, guard)}`;
	if (activity.kind === 'words') {
		const words = guard.text(activity.words);
		const shown = words.length > longestWords ? `${words.slice(0, longestWords)}…` : words;
		return `provider ${activity.plugin.name} last said: ${shown}`;
	}
	const {kind, requests, call, milliseconds, answered, state} = activity;
	const last = state ?? (answered && statusWords(trace, answered));
	const deed = `${kind === 'poll' ? 'polled' : 'tried'} ${callName(trace, call, guard)}`;
	return `${deed} ${count(requests.length, 'time')} in ${duration(milliseconds, run)}${last ? `; last: ${last}` : ''}`;
}

function lineOf(activity: Activity): number {
	if (activity.kind === 'words') return activity.line;
	return activity.kind === 'open' ? activity.call.line : (activity.answered?.answerLine ?? activity.call.line);
}

function activityRow(trace: Trace, run: Run, activity: Activity, guard: Guard): Row {
	const line = lineOf(activity);
	const doubt = activity.kind === 'words' && !activity.isOwn ? ' (it names no resource)' : ' (inferred)';
	return linked({line}, activityWords(trace, run, activity, guard), dim(doubt), lineNote(line));
}

/** What a node's provider was doing for it at a line. Empty where the log does not tell. */
export function waitingOnRows(trace: Trace, run: Run, node: Node, line: number, guard: Guard): Row[] {
	const activity = activityOf(trace, run, node, line);
	return activity ? [activityRow(trace, run, activity, guard)] : [];
}

export function waitingOnJson(trace: Trace, run: Run, node: Node, line: number, guard: Guard) {
	const activity = activityOf(trace, run, node, line);
	const call = activity?.call;
	return {
		call: call && {operation: callName(trace, call, guard), line: call.line, inferred: true},
		activity: activity && activityWords(trace, run, activity, guard),
	};
}
