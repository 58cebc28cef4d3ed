import {meansAbsence, onlyReads} from '../../providers/answers.ts';
import {targetOf, unreachedIn} from '../../providers/network.ts';
import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {apiErrorOf, type Call, hasFailed, isHttp, requestsOf} from './calls.ts';
import {attemptsOf} from './retries.ts';

/**
 * `absent`: a routine look at something that does not exist. `unreached`: it failed on the network.
 * `open`: no answer yet. `sent`: its form of logging never shows a good answer.
 */
export type CallOutcome = 'ok' | 'absent' | 'failed' | 'unreached' | 'open' | 'sent';

export const isTrouble = (outcome: CallOutcome) =>
	outcome === 'failed' || outcome === 'unreached' || outcome === 'open';

/** The text of every error of a run, with its line. */
export const errorTextsOf = untilChanged((_, run: Run) => [
	...run.diagnostics
		.filter(({isError}) => isError)
		.map(({line, summary, detail}) => ({line, text: `${summary}\n${detail}`})),
	...run.errors.map(({line, message}) => ({line, text: message})),
]);

/** Unanswered requests that an error names, with the reason that it gives. */
export const unreachedOf = untilChanged((trace, run: Run) => {
	const found = new Map<HttpRequest, {line: number; reason: string}>();
	const told = errorTextsOf(trace, run).flatMap(({line, text}) => unreachedIn(text).map(each => ({...each, line})));
	const byRequest = groupBy(told, ({method, url}) => `${method} ${targetOf(url)}`);
	for (const request of told.length > 0 ? run.calls.requests : []) {
		if (request.answerLine !== 0) continue;
		const [error] = byRequest.get(`${request.method} ${targetOf(trace.readUrl(request))}`) ?? [];
		if (error) found.set(request, error);
	}
	return found;
});

/** Whether the answer only says that something does not exist, to a request that could well expect that. */
export function findsNothing(trace: Trace, request: HttpRequest): boolean {
	const {plugin, method, operation, status} = request;
	if (!onlyReads(plugin.name, method, operation) && method !== 'DELETE') return false;
	return status === 404 || (status === 400 && meansAbsence(plugin.name, apiErrorOf(trace, request).code ?? ''));
}

function unansweredOutcome(trace: Trace, run: Run, request: HttpRequest): CallOutcome {
	if (unreachedOf(trace, run).has(request)) return 'unreached';
	if (request.kind.form === 'notice') return 'sent';
	const retry = attemptsOf(trace, run).get(request)?.retry;
	return request.rpc?.isServed || (retry && retry.last !== request) ? 'unreached' : 'open';
}

export function outcomeOf(trace: Trace, run: Run, call: Call): CallOutcome {
	if (!isHttp(call)) {
		if (call.hasFailed) return 'failed';
		return call.isServed ? 'ok' : 'open';
	}
	if (call.answerLine === 0) return unansweredOutcome(trace, run, call);
	if (call.status === undefined) return 'unreached';
	if (!hasFailed(call)) return 'ok';
	const endedItsRpc = call.rpc?.hasFailed && requestsOf(trace, run, call.rpc).at(-1) === call;
	return !endedItsRpc && findsNothing(trace, call) ? 'absent' : 'failed';
}

/** Why a request failed on the network, if the log says. */
export function networkReasonOf(trace: Trace, run: Run, request: HttpRequest): string | undefined {
	return unreachedOf(trace, run).get(request)?.reason ?? apiErrorOf(trace, request).message;
}
