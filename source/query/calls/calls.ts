import type {HttpRequest, Rpc} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import {walkAt} from '../verdict/finding.ts';

export type Call = HttpRequest | Rpc;

/** Attempts at one request, each but the last of them failed. */
export type Retry = {attempts: HttpRequest[]; isThrottled: boolean; milliseconds: number};

export type CallGroup = {
	provider: string;
	protocol: 'HTTP' | 'RPC';
	operation: string;
	calls: Call[];
	failed: number;
	unanswered: number;
	retries: number;
	total: number;
	longest: number;
};

const throttling = /throttl|rate.?(?:limit|exceeded)|toomany|requestlimit|slowdown|resource_?exhausted/i;

export const isHttp = (call: Call): call is HttpRequest => 'url' in call;
export const hasFailed = (call: Call) => (isHttp(call) ? (call.status ?? 0) >= 400 : call.hasFailed);
export const durationOf = ({time, answer}: Call) => answer && Math.max(0, answer.time - time);
export const statusOf = ({status, errorCode}: HttpRequest) => [status, errorCode].filter(Boolean).join(' ');
const isThrottled = ({status, errorCode = ''}: HttpRequest) => status === 429 || throttling.test(errorCode);

/** The API's own name for the call, else its method and path. */
export function operationOf(call: Call): string {
	return isHttp(call)
		? (call.operation ?? `${call.method} ${call.url.replace(/^\w+:\/\//, '').split('?', 1)[0]}`)
		: call.name;
}

/** Repeats of an identical request that kept failing, whatever the SDK's own counter says. */
export const retriesOf = untilChanged((_, run: Run): Retry[] => {
	const identity = (request: HttpRequest) =>
		[
			request.plugin.name,
			request.rpcId ?? `${walkAt(run.walks, request)?.line} ${request.bodyHash}`,
			request.method,
			request.url,
			request.operation,
		].join(' ');
	const retries: Retry[] = [];
	for (const requests of groupBy(run.calls.requests, identity).values()) {
		let attempts: HttpRequest[] = [];
		for (const [index, request] of requests.entries()) {
			const next = requests[index + 1];
			attempts.push(request);
			// Without an RPC's id, an unanswered twin may be running beside it; and an answer paired by order may be another's.
			const failedFirst = request.answer
				? hasFailed(request) && request.answer.line < (next?.line ?? 0)
				: request.rpcId !== undefined && next?.bodyHash === request.bodyHash;
			// A 404 that is followed by other work is a look before a create, not a failure.
			if (next && failedFirst && (request.status !== 404 || next.status === 404 || attempts.length > 1)) continue;
			const milliseconds = Math.max(0, request.time - attempts[0]!.time);
			if (attempts.length > 1) retries.push({attempts, isThrottled: attempts.some(isThrottled), milliseconds});
			attempts = [];
		}
	}
	return retries.sort((a, b) => b.milliseconds - a.milliseconds);
});

/** Which try each repeated request was, from 1. */
export const attemptNumbersOf = untilChanged(
	(trace, run: Run) =>
		new Map<Call, number>(
			retriesOf(trace, run).flatMap(({attempts}) => attempts.map((call, index) => [call, index + 1] as const)),
		),
);

export const callGroupsOf = untilChanged((trace, run: Run): CallGroup[] => {
	const attempts = attemptNumbersOf(trace, run);
	const groups = groupBy<string, Call>(
		[...run.calls.requests, ...run.calls.rpcs],
		call => `${call.plugin.name} ${isHttp(call)} ${operationOf(call)}`,
	);
	return Array.from(groups.values(), (calls): CallGroup => {
		const durations = calls.map(call => durationOf(call) ?? 0);
		return {
			provider: calls[0]!.plugin.name,
			protocol: isHttp(calls[0]!) ? 'HTTP' : 'RPC',
			operation: operationOf(calls[0]!),
			calls,
			failed: calls.filter(hasFailed).length,
			unanswered: calls.filter(call => !call.answer).length,
			retries: calls.filter(call => (attempts.get(call) ?? 0) > 1).length,
			total: durations.reduce((sum, duration) => sum + duration, 0),
			longest: durations.reduce((longest, duration) => Math.max(longest, duration), 0),
		};
	}).sort((a, b) => a.protocol.localeCompare(b.protocol) || a.provider.localeCompare(b.provider) || b.total - a.total);
});
