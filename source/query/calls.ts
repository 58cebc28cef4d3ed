import type {HttpRequest, Rpc, Run, Walk} from '../store/facts.ts';
import {groupBy} from '../store/groups.ts';
import type {Node} from '../store/node.ts';
import {untilChanged} from '../store/trace.ts';
import {walkAt} from './finding.ts';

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
const isThrottled = ({status, errorCode = ''}: HttpRequest) => status === 429 || throttling.test(errorCode);

/** The API's own name for the call, else its method and path. */
export function operationOf(call: Call): string {
	return isHttp(call) ? (call.operation ?? `${call.method} ${call.url.replace(/^\w+:\/\//, '').split('?', 1)[0]}`) : call.name;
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
	for (const requests of groupBy(run.requests, identity).values()) {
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
		new Map<Call, number>(retriesOf(trace, run).flatMap(({attempts}) => attempts.map((call, index) => [call, index + 1] as const))),
);

/** The resource behind each call, inferred: no line names it, so it is given only where one instance alone could have made the call. */
export const callersOf = untilChanged((_, run: Run): Map<Call, Node> => {
	const callers = new Map<Call, Node>();
	const calls = [...run.requests, ...run.rpcs.filter(rpc => rpc.resourceType)].sort((a, b) => a.line - b.line);
	for (const [walk, own] of groupBy(calls, call => walkAt(run.walks, call))) {
		const spans = walk ? workSpans(walk) : [];
		let active: Span[] = [];
		let started = 0;
		for (const call of own) {
			while (started < spans.length && spans[started]!.start < call.line) active.push(spans[started++]!);
			// Where no ends are logged, older work can never be ruled out; two of each type are enough to show that.
			active = active.filter(({end}) => end > call.line);
			if (active.length > 200)
				active = [...groupBy(active, ({node}) => node.address.type).values()].flatMap(same =>
					same.sort((a, b) => b.end - a.end).slice(0, 2),
				);
			const fitting = active.filter(({node: {address}}) =>
				call.resourceType ? address.type === call.resourceType : isServedBy(address, call.plugin.name),
			);
			if (fitting.length === 1) callers.set(call, fitting[0]!.node);
		}
	}
	return callers;
});

export const callGroupsOf = untilChanged((trace, run: Run): CallGroup[] => {
	const attempts = attemptNumbersOf(trace, run);
	const groups = groupBy<string, Call>([...run.requests, ...run.rpcs], call => `${call.plugin.name} ${isHttp(call)} ${operationOf(call)}`);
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

type Span = {node: Node; start: number; end: number};

function workSpans({visits, applies, logsEnds}: Walk): Span[] {
	const logsSlots = visits.some(visit => visit.work);
	const workers = visits.filter(({node, expandLine, work, endLine}) => {
		const {isResource, kind, suffix} = node.address;
		return (
			expandLine === 0 && (kind === 'provider' || (isResource && !/expand|prepare/.test(suffix) && (work || !logsSlots || endLine > 0)))
		);
	});
	return [
		...workers.map(({node, work, line, endLine}) => ({
			node,
			start: work?.line ?? line,
			end: (logsEnds && endLine) || Number.POSITIVE_INFINITY,
		})),
		...Array.from(applies, ([node, {line, doneLine}]) => ({node, start: line, end: doneLine ?? Number.POSITIVE_INFINITY})),
	].sort((a, b) => a.start - b.start);
}

/** By convention a resource type starts with its provider's name. */
export function isServedBy({type, kind, config}: Node['address'], provider: string): boolean {
	return kind === 'provider'
		? new RegExp(String.raw`[./]${provider.replace(/\W/g, '.')}(?:"|\.|$)`).test(config)
		: type.split('_', 1)[0] === provider.split('-', 1)[0];
}
