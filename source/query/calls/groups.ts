import type {HttpRequest, RequestKind} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {walkAt} from '../verdict/finding.ts';
import {callerOf, callsOf} from './callers.ts';
import {apiErrorOf, type Call, durationOf, hasFailed, isHttp, operationOf} from './calls.ts';
import {isTrouble, outcomeOf} from './outcomes.ts';
import {attemptsOf} from './retries.ts';

export const groupings = ['operation', 'resource'] as const;
export const orders = ['trouble', 'time', 'calls', 'first'] as const;
export type Grouping = (typeof groupings)[number];
export type Order = (typeof orders)[number];

/** Each part that is given narrows the calls. */
export type CallFilter = {nodes?: readonly Node[]; text?: string; isTroubleOnly?: boolean; line?: number};

export type CallGroup = {
	first: Call;
	calls: Call[];
	failed: number;
	lastFailed: Call | undefined;
	/** Whether a failure of it was not tried again. */
	hasLastingFailure: boolean;
	/** Routine looks at what does not exist. */
	absent: number;
	open: number;
	retries: number;
	/** Undefined where no call of it is timed. */
	total: number | undefined;
	longest: number | undefined;
};

const namesByTarget = memo(
	(_: Run) => new Map<number, {kind: RequestKind; name: string}>(),
	run => [run],
);

/** One URL is read for all the requests in a row that have its method, path and query. */
function operationKey(trace: Trace, run: Run, call: Call): string {
	if (!isHttp(call) || call.operation) return operationOf(trace, call);
	const names = namesByTarget(run);
	const known = names.get(call.target);
	if (known?.kind === call.kind) return known.name;
	const name = operationOf(trace, call).replace(/\w+:\/\//, '');
	names.set(call.target, {kind: call.kind, name});
	return name;
}

function mentions(trace: Trace, run: Run, call: Call, text: string): boolean {
	const has = (part: string | number | undefined) => part !== undefined && String(part).toLowerCase().includes(text);
	if (has(operationKey(trace, run, call)) || has(call.plugin.name) || has(call.resourceType)) return true;
	if (isHttp(call) && (has(call.status) || (hasFailed(call) && has(apiErrorOf(trace, call).code)))) return true;
	return has(callerOf(trace, run, call)?.address);
}

function spansLine(call: Call, line: number): boolean {
	if (!isHttp(call)) return call.line === line || call.answer?.line === line;
	return call.line === line || call.answerLine === line;
}

/** Requests, and then RPCs. */
export const allCalls = ({calls}: Run): Call[] => [...calls.requests, ...calls.rpcs];

export function chosenCalls(trace: Trace, run: Run, filter: CallFilter): Call[] {
	return callsAmong(trace, run, filter.nodes ? callsOf(trace, run, filter.nodes) : allCalls(run), filter);
}

export function callsAmong(trace: Trace, run: Run, calls: Call[], filter: Omit<CallFilter, 'nodes'>): Call[] {
	const {text, isTroubleOnly, line} = filter;
	const wanted = text?.toLowerCase();
	return calls.filter(
		call =>
			(line === undefined || spansLine(call, line)) &&
			(!isTroubleOnly || isTrouble(outcomeOf(trace, run, call))) &&
			(!wanted || mentions(trace, run, call, wanted)),
	);
}

function groupOf(trace: Trace, run: Run, first: Call, calls: Call[]): CallGroup {
	const attempts = attemptsOf(trace, run);
	const group: CallGroup = {
		first,
		calls,
		failed: 0,
		lastFailed: undefined,
		hasLastingFailure: false,
		absent: 0,
		open: 0,
		retries: 0,
		total: undefined,
		longest: undefined,
	};
	for (const call of calls) {
		const outcome = outcomeOf(trace, run, call);
		const retry = isHttp(call) ? attempts.get(call)?.retry : undefined;
		if (outcome === 'failed' || outcome === 'unreached') {
			group.failed++;
			group.lastFailed = call;
			group.hasLastingFailure ||= !retry || retry.last === call;
		} else if (outcome === 'absent') group.absent++;
		else if (outcome === 'open') group.open++;
		if (retry && retry.first !== call && outcomeOf(trace, run, retry.first) !== 'absent') group.retries++;
		const milliseconds = durationOf(call);
		if (milliseconds === undefined) continue;
		group.total = (group.total ?? 0) + milliseconds;
		group.longest = Math.max(group.longest ?? 0, milliseconds);
	}
	return group;
}

type Comparison = (a: CallGroup, b: CallGroup) => number;

const hasTrouble = ({failed, open}: CallGroup) => Number(failed + open > 0);
const endsBadly = ({hasLastingFailure, open}: CallGroup) => Number(hasLastingFailure || open > 0);
const requestsFirst: Comparison = (a, b) => Number(isHttp(b.first)) - Number(isHttp(a.first));
const byTime: Comparison = (a, b) => (b.total ?? 0) - (a.total ?? 0);

const comparisons: Record<Order, Comparison> = {
	trouble: (a, b) =>
		hasTrouble(b) - hasTrouble(a) ||
		requestsFirst(a, b) ||
		endsBadly(b) - endsBadly(a) ||
		b.open - a.open ||
		b.failed - a.failed ||
		byTime(a, b),
	time: (a, b) => requestsFirst(a, b) || byTime(a, b),
	calls: (a, b) => requestsFirst(a, b) || b.calls.length - a.calls.length,
	first: (a, b) => a.first.line - b.first.line,
};

export function callGroupsOf(trace: Trace, run: Run, calls: Call[], grouping: Grouping): CallGroup[] {
	const keysByKind = new Map<Call['kind'], string>();
	function byOperation(call: Call): string {
		const known = keysByKind.get(call.kind);
		const key = known ?? `${call.plugin.name} ${isHttp(call)} ${operationKey(trace, run, call)}`;
		if (!known && (!isHttp(call) || call.operation)) keysByKind.set(call.kind, key);
		return key;
	}
	const byResource = (call: Call) => callerOf(trace, run, call)?.address ?? `${call.plugin.name} ${call.resourceType}`;
	return [...groupBy(calls, grouping === 'operation' ? byOperation : byResource).values()].flatMap(members => {
		// An RPC's time holds that of its requests, so a resource counts one or the other.
		const counted = grouping === 'resource' && members.some(isHttp) ? members.filter(isHttp) : members;
		return counted[0] ? groupOf(trace, run, counted[0], counted) : [];
	});
}

export function inOrder(groups: readonly CallGroup[], order: Order): CallGroup[] {
	return groups.toSorted(comparisons[order]);
}

/** `elapsed` counts the pause before each repeated request too, since that is where a poll's time goes. */
export type FoldedCalls = CallGroup & {elapsed: number | undefined};

/** A node's calls in the order in which it made them, with the repeats of each walk as one group. */
export function foldedCallsOf(trace: Trace, run: Run, nodes: readonly Node[]): FoldedCalls[] {
	const calls = callsOf(trace, run, nodes);
	const requests = calls.filter(isHttp);
	// Where requests are logged, the RPCs around them add nothing, unless one went wrong without any.
	const rpcsWithRequests = new Set(requests.map(({rpc}) => rpc));
	const isTelling = (call: Call) =>
		isHttp(call) || requests.length === 0 || (!rpcsWithRequests.has(call) && outcomeOf(trace, run, call) !== 'ok');
	return [...groupBy(calls.filter(isTelling), call => walkAt(run.walks, call)).values()].flatMap(ofWalk => {
		const pauses = pausesBefore(trace, run, ofWalk.filter(isHttp));
		return inOrder(callGroupsOf(trace, run, ofWalk, 'operation'), 'first').map(group => {
			const paused = group.calls.length > 1 ? group.calls.reduce((sum, call) => sum + (pauses.get(call) ?? 0), 0) : 0;
			return {...group, elapsed: group.total === undefined ? undefined : group.total + paused};
		});
	});
}

/** A pause runs from the same caller's last answer, and not from that of an instance at work beside it. */
function pausesBefore(trace: Trace, run: Run, requests: HttpRequest[]): Map<Call, number> {
	const pauses = new Map<Call, number>();
	for (const own of groupBy(requests, request => request.rpc ?? callerOf(trace, run, request)?.node).values())
		for (const [index, request] of own.entries())
			pauses.set(request, Math.max(0, request.time - (own[index - 1]?.answer?.time ?? request.time)));
	return pauses;
}
