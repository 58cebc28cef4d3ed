import {callerOf} from '../../query/calls/callers.ts';
import {type Call, durationOf, isHttp, operationOf, type Reply, replyOf} from '../../query/calls/calls.ts';
import {type CallOutcome, outcomeOf} from '../../query/calls/outcomes.ts';
import {attemptsOf} from '../../query/calls/retries.ts';
import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line, Span, Tone} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {dim, nameSpans, spans} from '../row.ts';
import {duration} from '../words.ts';

const tones: Record<CallOutcome, Tone> = {
	ok: 'good',
	absent: 'dim',
	failed: 'bad',
	unreached: 'bad',
	open: 'warn',
	sent: 'dim',
};

const withoutStatus: Record<CallOutcome, string> = {
	ok: 'ok',
	absent: 'not found',
	failed: 'failed',
	unreached: 'failed, no answer',
	open: 'no answer yet',
	sent: 'answer not logged',
};

/** Masked first, and only then shortened. */
export function callName(trace: Trace, call: Call, guard: Guard): string {
	return guard.text(operationOf(trace, call)).replace(/\w+:\/\//, '');
}

/** Such as `403 AccessDenied`. */
export function replyWords({status, code}: Reply): string {
	return [status ?? 'no answer', code].filter(Boolean).join(' ');
}

export const statusWords = (trace: Trace, request: HttpRequest) => replyWords(replyOf(trace, request));

export function outcomeSpan(trace: Trace, run: Run, call: Call): Span {
	const outcome = outcomeOf(trace, run, call);
	return {text: isHttp(call) && call.status ? statusWords(trace, call) : withoutStatus[outcome], tone: tones[outcome]};
}

/** How it ended, how long it took, and which try it was. `isBrief` leaves out the API's error code. */
export function resultSpans(trace: Trace, run: Run, call: Call, isBrief = false): Line {
	const milliseconds = durationOf(call);
	const attempt = isHttp(call) ? attemptsOf(trace, run).get(call) : undefined;
	const isGuessed = isHttp(call) && call.isPairedByOrder;
	const outcome = outcomeSpan(trace, run, call);
	return spans(
		isBrief && isHttp(call) && call.status ? {...outcome, text: String(call.status)} : outcome,
		isGuessed && dim(' (paired by order)'),
		milliseconds !== undefined && ` · ${duration(milliseconds, run)}`,
		attempt && ` · try ${attempt.number}`,
	);
}

/** The resource behind a call, or as much as is known of it. */
export function callerSpans(trace: Trace, run: Run, call: Call): Line {
	const {address, candidates = []} = callerOf(trace, run, call) ?? {};
	if (address) return nameSpans(address);
	if (candidates.length > 1) return [dim(`one of ${candidates.length} ${call.resourceType ?? 'resources'}`)];
	return call.resourceType ? [dim(call.resourceType)] : [];
}
