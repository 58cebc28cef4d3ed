import {lastAtMost} from '../../log/input/blocks.ts';
import type {ApiError} from '../../providers/answers.ts';
import {targetOf} from '../../providers/network.ts';
import type {HttpRequest, Rpc} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {walkAt} from '../verdict/finding.ts';
import {callerOf, callsOf, isServedBy} from './callers.ts';
import {apiErrorOf, hasFailed, isHttp, requestsOf} from './calls.ts';
import {findsNothing, unreachedOf} from './outcomes.ts';
import {attemptsOf} from './retries.ts';

/** An error, as its finding has it. `message` should include its detail. */
export type Blamed = {node: Node | undefined; line: number; message: string; rpc?: Rpc};

export type FailedCall = {
	request: HttpRequest;
	error: ApiError;
	/** False where the error's text or its RPC's id ties it to this very request. */
	isInferred: boolean;
};

/** An error follows its request closely, so only so many failed requests around it are read. */
const mostNearby = 40;
const shortestQuote = 12;
const statusWords = /\b(?:status(?: ?code)?|code|error|http|response)\W{0,3}([45]\d\d)\b/gi;

export const flat = (text: string) => text.replace(/\s+/g, ' ');

/** A status that is paired only by order may be another request's, so it is never a cause. */
const failuresOf = untilChanged((trace, run: Run) => {
	const unreached = unreachedOf(trace, run);
	const requests = run.calls.requests.filter(
		request => (hasFailed(request) && !request.isPairedByOrder) || unreached.has(request),
	);
	return {requests, lines: requests.map(({line}) => line), all: new Set(requests)};
});

/** The request that caused an error, if the log shows which. */
export function failedCallOf(trace: Trace, run: Run, blamed: Blamed): FailedCall | undefined {
	const {requests, lines, all} = failuresOf(trace, run);
	if (requests.length === 0) return undefined;
	const message = flat(blamed.message);
	const statuses = Array.from(message.matchAll(statusWords), ([, status]) => Number(status));
	const agrees = ({status}: HttpRequest) => statuses.length === 0 || statuses.includes(status ?? 0);
	const found = (request: HttpRequest | undefined, isInferred: boolean) =>
		request && {request, error: apiErrorOf(trace, request), isInferred};
	const quotes = (text: string | undefined) =>
		(text?.length ?? 0) >= shortestQuote && message.includes(flat(text ?? ''));
	const isQuoted = (request: HttpRequest) =>
		quotes(apiErrorOf(trace, request).message) || quotes(targetOf(trace.readUrl(request)));

	const middle = lastAtMost(lines, blamed.line);
	const walk = walkAt(run.walks, blamed);
	const nearby = requests
		.slice(Math.max(0, middle - mostNearby), middle + mostNearby / 4)
		.filter(request => agrees(request) && walkAt(run.walks, request) === walk);
	const own = ownRequests(trace, run, blamed);
	const ownFailures = own.filter(request => all.has(request) && agrees(request)).slice(-mostNearby);
	const named = [...nearby, ...ownFailures].findLast(request => quotes(apiErrorOf(trace, request).requestId));
	if (named) return found(named, false);

	const last = ownFailures.at(-1);
	const endsItsWork = last !== undefined && last === own.at(-1) && !findsNothing(trace, last);
	const ownCause = endsItsWork ? last : ownFailures.findLast(isQuoted);
	if (ownCause) return found(ownCause, !(blamed.rpc && ownCause.rpc === blamed.rpc));

	const possible = nearby.filter(request => isLastAttempt(trace, run, request) && mayBeOf(trace, run, request, blamed));
	const quoted = possible.filter(isQuoted);
	if (quoted.length > 0) return found(only(quoted), true);
	const unexplained = only(possible.filter(request => !findsNothing(trace, request)));
	return unexplained && isOnlyFailure(run, blamed, unexplained) ? found(unexplained, true) : undefined;
}

const only = <Item>(items: Item[]) => (items.length === 1 ? items[0] : undefined);

function ownRequests(trace: Trace, run: Run, blamed: Blamed): HttpRequest[] {
	const ofRpc = blamed.rpc ? requestsOf(trace, run, blamed.rpc) : [];
	if (ofRpc.length > 0 || !blamed.node) return ofRpc;
	const walk = walkAt(run.walks, blamed);
	return callsOf(trace, run, [blamed.node])
		.filter(isHttp)
		.filter(request => walkAt(run.walks, request) === walk);
}

function isLastAttempt(trace: Trace, run: Run, request: HttpRequest): boolean {
	return (attemptsOf(trace, run).get(request)?.retry.last ?? request) === request;
}

function mayBeOf(trace: Trace, run: Run, request: HttpRequest, {node, rpc}: Blamed): boolean {
	if (rpc && request.rpc) return rpc === request.rpc;
	if (!node) return true;
	const caller = callerOf(trace, run, request);
	if (!caller || (!caller.node && caller.candidates.length === 0)) return isServedBy(node.address, request.plugin.name);
	const fitting = caller.node ? [caller.node] : caller.candidates;
	return fitting.some(({address}) => address.instance === node.address.instance);
}

/** With nothing else to go by, a request is blamed only if no other node of its provider failed. */
function isOnlyFailure(run: Run, {node}: Blamed, {plugin}: HttpRequest): boolean {
	if (!node) return false;
	const isOther = ({address}: Node) =>
		address.instance !== node.address.instance &&
		address.instance !== node.address.config &&
		isServedBy(address, plugin.name);
	return !run.errors.some(error => error.node && isOther(error.node));
}
