import type {HttpRequest} from '../../../store/facts/calls.ts';
import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Trace} from '../../../store/trace.ts';
import {callerOf} from '../../calls/callers.ts';
import {operationOf, retriesOf} from '../../calls/calls.ts';
import {type FindingBase, type Inquiry, walkAt} from '../finding.ts';

export type Retries = FindingBase & {
	kind: 'retry';
	operation: string;
	isThrottled: boolean;
	/** The request that was tried most often, and how many others were retried. */
	first: HttpRequest;
	last: HttpRequest;
	tries: number;
	others: number;
};

export const retriesFound = ({trace, run}: Inquiry): Retries[] => retryFindings(trace, run);

export function retryFindings(trace: Trace, run: Run): Retries[] {
	// One 4xx and a repeat is how providers poll; it takes throttling, a server's fault or persistence to matter.
	const notable = retriesOf(trace, run).flatMap(({attempts, isThrottled}) => {
		const [first, last] = [attempts[0], attempts.at(-1)];
		if (!first || !last || !(isThrottled || attempts.length > 2 || (first.status ?? 500) >= 500)) return [];
		return {first, last, isThrottled, tries: attempts.length, operation: operationOf(first)};
	});
	const groups = groupBy(
		notable,
		({first, operation, isThrottled}) => `${first.plugin.name} ${operation} ${isThrottled}`,
	);
	return Array.from(groups.values(), retries => {
		const most = retries.reduce((most, retry) => (retry.tries > most.tries ? retry : most));
		return {
			...most,
			kind: 'retry',
			weight: 'remark',
			others: retries.length - 1,
			line: most.first.line,
			nodes: [...new Set(retries.flatMap(({first}) => callerOf(trace, run, first)?.node ?? []))],
			isInferred: true,
			build: walkAt(run.walks, most.first)?.build,
			evidence: [most.first.answer?.line, most.last.line].filter(line => line !== undefined),
		};
	});
}
