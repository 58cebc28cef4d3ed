import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {groupBy} from '../../../store/groups.ts';
import {untilChanged} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {isPreparing} from '../../graph/resources.ts';
import {walkedGraph} from '../../story/walked.ts';
import type {Call} from '../calls.ts';
import {type Caller, callerAmong} from './caller.ts';
import {isOfParty, type Party} from './spans.ts';

const resourcesByType = untilChanged((trace, walk: Walk) =>
	groupBy(walkedGraph(trace, walk)?.nodes ?? [], ({address}) => address.type),
);

/** For a walk that shows nothing at work, as a plan does at debug level. Its errors and its graph still name nodes. */
export function blockCallers(trace: Trace, run: Run, walk: Walk, party: Party, calls: Call[]): Map<Call, Caller> {
	if (party.of !== 'type') return new Map();
	const nodes = resourcesByType(trace, walk).get(party.type) ?? [];
	const own = nodes.filter(({address}) => isOfParty(address, party));
	const blocks = Array.from(
		groupBy(own, ({address}) => address.config),
		([config, twins]) => trace.store.nodes.find(config) ?? twins[0] ?? [],
	).flat();
	const anyBlock = callerAmong(
		blocks.map(node => ({node, line: walk.line})),
		'block',
	);
	const failed = failedCallers(run, walk, party, new Set(calls));
	const callers = new Map<Call, Caller>();
	for (const call of calls) {
		const caller = failed.get(call) ?? anyBlock;
		if (caller) callers.set(call, caller);
	}
	return callers;
}

/** Core repeats the summary of a provider's error, and names the instance. */
function failedCallers(run: Run, walk: Walk, party: Party, calls: ReadonlySet<Call>): Map<Call, Caller | undefined> {
	const returned = run.diagnostics.filter(({isError, rpc}) => isError && rpc && calls.has(rpc));
	const isOwn = (node: Node) => isOfParty(node.address, party) && !isPreparing(node);
	const errors = run.errors.flatMap(({node, line, message, walk: own}) =>
		own === walk && node && isOwn(node) ? {node, line, message} : [],
	);
	const errorsByMessage = groupBy(errors, ({message}) => message);
	const callers = new Map<Call, Caller | undefined>();
	for (const [summary, diagnostics] of groupBy(returned, ({summary}) => summary)) {
		const alike = errorsByMessage.get(summary) ?? [];
		// With fewer errors than diagnostics, some instance is not named.
		if (alike.length < diagnostics.length) continue;
		const caller = callerAmong(alike, 'error');
		for (const {rpc} of diagnostics) if (rpc) callers.set(rpc, caller);
	}
	return callers;
}
