import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Trace} from '../../../store/trace.ts';
import {callersOf} from '../../calls/callers.ts';
import {operationOf, retriesOf, statusOf} from '../../calls/calls.ts';
import {type Finding, walkAt} from '../finding.ts';

export function retryFindings(trace: Trace, run: Run): Finding[] {
	// One 4xx and a repeat is how providers poll; it takes throttling, a server's fault or persistence to matter.
	const notable = retriesOf(trace, run).filter(
		({attempts, isThrottled}) => isThrottled || attempts.length > 2 || (attempts[0]!.status ?? 500) >= 500,
	);
	const groups = groupBy(
		notable,
		({attempts: [first], isThrottled}) => `${first!.plugin.name} ${operationOf(first!)} ${isThrottled}`,
	);
	return Array.from(groups.values(), retries => {
		const {attempts, isThrottled} = retries.reduce((most, retry) =>
			retry.attempts.length > most.attempts.length ? retry : most,
		);
		const [first, last] = [attempts[0]!, attempts.at(-1)!];
		const answerOf = (request: typeof first) => (request.status ? statusOf(request) : 'no answer');
		const others = retries.length > 1 ? ` ${retries.length - 1} more like it were retried too.` : '';
		const callers = callersOf(trace, run);
		return {
			kind: 'retry',
			message: `${operationOf(first)} tried ${attempts.length} times${isThrottled ? ', throttled' : ''}`,
			detail: `The first try got ${answerOf(first)}; the last got ${answerOf(last)}.${others}`,
			line: first.line,
			nodes: [...new Set(retries.flatMap(retry => callers.get(retry.attempts[0]!) ?? []))],
			isInferred: true,
			build: walkAt(run.walks, first)?.build,
			evidence: [first.answer?.line, last.line].filter(line => line !== undefined),
		};
	});
}
