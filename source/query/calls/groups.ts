import type {RequestKind} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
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
export function chosenCalls(trace: Trace, run: Run, {nodes, text, isTroubleOnly, line}: CallFilter): Call[] {
	const all = nodes ? callsOf(trace, run, nodes) : [...run.calls.requests, ...run.calls.rpcs];
	const wanted = text?.toLowerCase();
	return all.filter(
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
		absent: 0,
		open: 0,
		retries: 0,
		total: undefined,
		longest: undefined,
	};
	for (const call of calls) {
		const outcome = outcomeOf(trace, run, call);
		if (outcome === 'failed' || outcome === 'unreached') group.failed++;
		else if (outcome === 'absent') group.absent++;
		else if (outcome === 'open') group.open++;
		const retry = isHttp(call) ? attempts.get(call)?.retry : undefined;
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
const requestsFirst: Comparison = (a, b) => Number(isHttp(b.first)) - Number(isHttp(a.first));
const byTime: Comparison = (a, b) => (b.total ?? 0) - (a.total ?? 0);

const comparisons: Record<Order, Comparison> = {
	trouble: (a, b) =>
		hasTrouble(b) - hasTrouble(a) || requestsFirst(a, b) || b.open - a.open || b.failed - a.failed || byTime(a, b),
	time: (a, b) => requestsFirst(a, b) || byTime(a, b),
	calls: (a, b) => requestsFirst(a, b) || b.calls.length - a.calls.length,
	first: (a, b) => a.first.line - b.first.line,
};

export function callGroupsOf(trace: Trace, run: Run, calls: Call[], grouping: Grouping, order: Order): CallGroup[] {
	const keyOf = (call: Call) => {
		const provider = `${call.plugin.name} ${isHttp(call)}`;
		if (grouping === 'operation') return `${provider} ${operationKey(trace, run, call)}`;
		return callerOf(trace, run, call)?.address ?? `${call.plugin.name} ${call.resourceType}`;
	};
	const groups = [...groupBy(calls, keyOf).values()].flatMap(members => {
		// An RPC's time holds that of its requests, so a resource counts one or the other.
		const counted = grouping === 'resource' && members.some(isHttp) ? members.filter(isHttp) : members;
		return counted[0] ? groupOf(trace, run, counted[0], counted) : [];
	});
	return groups.sort(comparisons[order]);
}

/** A node's calls in the order in which it made them, with each run of repeats as one group. */
export function foldedCallsOf(trace: Trace, run: Run, nodes: readonly Node[]): CallGroup[] {
	const calls = callsOf(trace, run, nodes);
	const requests = calls.filter(isHttp);
	// Where requests are logged, the RPCs around them add nothing, unless one went wrong without any.
	const rpcsWithRequests = new Set(requests.map(({rpc}) => rpc));
	const isTelling = (call: Call) =>
		isHttp(call) || requests.length === 0 || (!rpcsWithRequests.has(call) && outcomeOf(trace, run, call) !== 'ok');
	const stageOf = (call: Call) => run.walks.findLastIndex(walk => walk.line <= call.line);
	const stages = [...groupBy(calls.filter(isTelling), stageOf).values()];
	return stages.flatMap(stage => callGroupsOf(trace, run, stage, 'operation', 'first'));
}
