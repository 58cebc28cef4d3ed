import {meansThrottling, onlyReads} from '../../providers/answers.ts';
import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {walkAt} from '../verdict/finding.ts';
import {callerOf} from './callers.ts';
import {apiErrorOf, hasFailed, operationOf, type Reply, replyOf} from './calls.ts';

/** Attempts at one request, each but the last of them failed. */
export type Retry = {
	attempts: HttpRequest[];
	first: HttpRequest;
	last: HttpRequest;
	isThrottled: boolean;
	/** From the first attempt to the last. */
	milliseconds: number;
	/** How much of that was spent waiting between attempts. */
	backoff: number;
};

/** The retries of one operation that are worth a finding. */
export type RetriedOperation = {
	retries: Retry[];
	/** The one with most attempts. */
	worst: Retry;
	firstReply: Reply;
	lastReply: Reply;
	/** The API's own words, in the worst one's last refusal. */
	apiMessage: string | undefined;
	/** Undefined where the requests have different names. */
	operation: string | undefined;
	isThrottled: boolean;
	backoff: number;
	/** Those that lost most time first. */
	nodes: Node[];
	/** For the retries whose instance is not known. */
	resourceTypes: string[];
};

const notFound = 404;
const tooManyRequests = 429;

function isThrottled(trace: Trace, request: HttpRequest): boolean {
	if (request.status === tooManyRequests) return true;
	if (!hasFailed(request) || request.status === notFound) return false;
	return meansThrottling(request.plugin.name, apiErrorOf(trace, request).code ?? '');
}

/** Without an RPC's id, an unanswered twin may only be running beside it. */
const mayBeRetried = (request: HttpRequest) => hasFailed(request) || (request.answerLine === 0 && request.rpc);

/** Requests that were all under way at once are no retries. */
function hasRepeat(list: HttpRequest[]): boolean {
	const last = list.at(-1);
	return list.some(request => request !== last && mayBeRetried(request) && request.answerLine <= (last?.line ?? 0));
}

/** Lists of equal requests, of which at least one failed. Bodies are read only where all else is equal. */
function repeatsIn(trace: Trace, run: Run): HttpRequest[][] {
	const failed = run.calls.requests.filter(mayBeRetried);
	const suspects = new Set(failed.map(({rpc, target}) => rpc ?? target));
	const related = run.calls.requests.filter(({rpc, target}) => suspects.has(rpc ?? target));
	const identity = ({plugin, method, operation, target}: HttpRequest) =>
		`${plugin.name} ${method} ${operation} ${target}`;
	const bodyOf = (request: HttpRequest) =>
		request.rpc || request.method === 'GET' || request.kind.form === 'notice' ? '' : trace.readRequest(request).body;
	const split = (lists: HttpRequest[][], keyOf: (request: HttpRequest) => unknown) =>
		lists.flatMap(list => [...groupBy(list, keyOf).values()]).filter(list => hasRepeat(list));
	const alike = split(
		split([related], request => request.rpc ?? walkAt(run.walks, request)),
		identity,
	);
	// A notice has no body to compare.
	return alike.flatMap(list => (list.some(({kind}) => kind.form === 'notice') ? [list] : split([list], bodyOf)));
}

function isRetriedBy(request: HttpRequest, next: HttpRequest, isFirst: boolean): boolean {
	if (!mayBeRetried(request) || request.answerLine > next.line) return false;
	// A 404 that is followed by other work is a look before a create, not a failure.
	return request.status !== notFound || next.status === notFound || !isFirst;
}

/** Repeats of an identical request that kept failing, whatever the SDK's own counter says. The longest come first. */
export const retriesOf = untilChanged((trace, run: Run): Retry[] => {
	const retries: Retry[] = [];
	for (const requests of repeatsIn(trace, run)) {
		let attempts: HttpRequest[] = [];
		let backoff = 0;
		for (const [index, last] of requests.entries()) {
			const next = requests[index + 1];
			attempts.push(last);
			if (next && isRetriedBy(last, next, attempts.length === 1)) {
				backoff += Math.max(0, next.time - (last.answer?.time ?? next.time));
				continue;
			}
			const [first = last] = attempts;
			if (first !== last) {
				const milliseconds = Math.max(0, last.time - first.time);
				const wasThrottled = attempts.some(attempt => isThrottled(trace, attempt));
				retries.push({attempts, first, last, isThrottled: wasThrottled, milliseconds, backoff});
			}
			attempts = [];
			backoff = 0;
		}
	}
	return retries.sort((a, b) => b.milliseconds - a.milliseconds);
});

/** Which try each repeated request was, from 1, and of which retry. */
export const attemptsOf = untilChanged((trace, run: Run) => {
	const attempts = new Map<HttpRequest, {number: number; retry: Retry}>();
	for (const retry of retriesOf(trace, run))
		for (const [index, request] of retry.attempts.entries()) attempts.set(request, {number: index + 1, retry});
	return attempts;
});

/** Providers poll with 404s, or one 4xx and a repeat. It takes throttling, a fault or persistence to matter. */
function isNotable({attempts, first, isThrottled}: Retry): boolean {
	const {plugin, method, operation, status = 500} = first;
	if (status === notFound && onlyReads(plugin.name, method, operation)) return false;
	return isThrottled || attempts.length > 2 || status >= 500;
}

const notableRetriesOf = (trace: Trace, run: Run) => retriesOf(trace, run).filter(isNotable);

/** The requests whose callers `retriedOperationsOf` asks for. */
export const retriedRequestsOf = (trace: Trace, run: Run) => notableRetriesOf(trace, run).map(({first}) => first);

/** Those that cost most come first. Throttled requests with no operation's name count as one for each provider. */
export const retriedOperationsOf = untilChanged((trace, run: Run): RetriedOperation[] => {
	const groups = groupBy(notableRetriesOf(trace, run), ({first, isThrottled}) => {
		const name = first.operation ?? (isThrottled ? '' : `${first.method} ${first.target}`);
		return `${first.plugin.name} ${name} ${isThrottled}`;
	});
	const operations = Array.from(groups.values(), (retries): RetriedOperation => {
		const worst = retries.reduce((most, retry) => (retry.attempts.length > most.attempts.length ? retry : most));
		const isOneName = retries.every(({first}) => first.operation ?? first.target === worst.first.target);
		const callers = retries.map(({first}) => callerOf(trace, run, first)?.node);
		const types = retries.flatMap(({first}, index) => (callers[index] ? [] : (first.resourceType ?? [])));
		const refused = worst.attempts.findLast(hasFailed);
		return {
			retries,
			worst,
			firstReply: replyOf(trace, worst.first),
			lastReply: replyOf(trace, worst.last),
			apiMessage: refused && apiErrorOf(trace, refused).message,
			operation: isOneName ? operationOf(trace, worst.first) : undefined,
			isThrottled: worst.isThrottled,
			backoff: retries.reduce((sum, retry) => sum + retry.backoff, 0),
			nodes: [...new Set(callers.filter(node => node !== undefined))],
			resourceTypes: [...new Set(types)],
		};
	});
	return operations.sort((a, b) => b.backoff - a.backoff);
});
