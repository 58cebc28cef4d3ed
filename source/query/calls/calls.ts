import {providerNamed} from '../../providers/index.ts';
import {HttpRequest, type Rpc} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {memo, untilChanged} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';

export type Call = HttpRequest | Rpc;

/** `isLogged` is false where the form of logging would not show a good answer. */
export type Reply = {status: number | undefined; code: string | undefined; isLogged: boolean};

export const isHttp = (call: Call): call is HttpRequest => call instanceof HttpRequest;

/** By its own record alone. `outcomeOf` also knows routine probes, and failures that only an error tells of. */
export function hasFailed(call: Call): boolean {
	return isHttp(call) ? call.answerLine !== 0 && (call.status === undefined || call.status >= 400) : call.hasFailed;
}

const isLoggedLate = ({kind: {form, plugin}}: HttpRequest) =>
	form === 'arrows' || (form === 'parts' && providerNamed(plugin.name).logsAfterwards === true);

/** Undefined too where the request was logged only once it was over. */
export function durationOf(call: Call): number | undefined {
	const {time, answer} = call;
	return answer && !(isHttp(call) && isLoggedLate(call)) ? Math.max(0, answer.time - time) : undefined;
}

export const apiErrorOf = memo(
	(trace: Trace, request: HttpRequest) => trace.readApiError(request),
	(_, request) => [request, request.answerLastLine],
);

const requestsByFailedRpc = untilChanged((_, run: Run) =>
	groupBy(
		run.calls.requests.filter(({rpc}) => rpc?.hasFailed || rpc?.isConfiguring),
		({rpc}) => rpc,
	),
);

/** Only for an RPC that failed or that configures: those of the others are not indexed. */
export function requestsOf(trace: Trace, run: Run, rpc: Rpc): HttpRequest[] {
	return requestsByFailedRpc(trace, run).get(rpc) ?? [];
}

/**
 * The API's own name for a call, or else its method and URL. The URL loses its credentials and its query, but keeps the
 * scheme by which it is masked.
 */
export function operationOf(trace: Trace, call: Call): string {
	if (!isHttp(call)) return call.name;
	if (call.operation) return call.operation;
	const url = trace.readUrl(call).replace(/(?<=^|\/\/)[^/]*@/, '');
	return `${call.method} ${url.replace(/\?.*/, '')}`;
}

/** A request's status, with the API's code for a failure. */
export function replyOf(trace: Trace, request: HttpRequest): Reply {
	const {status, kind, answerLine} = request;
	const code = hasFailed(request) ? apiErrorOf(trace, request).code : undefined;
	return {status, code, isLogged: kind.form !== 'notice' || answerLine !== 0};
}
