import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {isPreparing} from '../graph/resources.ts';
import {logsSlots} from '../story/walked.ts';
import {walkAt} from '../verdict/finding.ts';
import type {Call} from './calls.ts';

/** Who made a call. No line says so, so it is always inferred. */
export type Caller = {
	/** `alone`: nothing else that was at work could have made it. `timing`: others were at work, but their times do not fit. `several`: see `candidates`. */
	certainty: 'alone' | 'timing' | 'several';
	/** The instance, or the provider that was being configured. Missing where several fit. */
	node: Node | undefined;
	/** The instance's address, or the block's address without keys where the log names no more than that. */
	address: string | undefined;
	/** Those that fit, where more than one does. Empty otherwise. */
	candidates: Node[];
	/** Core's line that shows it at work. */
	line: number;
};

export function callerOf(trace: Trace, run: Run, call: Call): Caller | undefined {
	const node = callersOf(trace, run).get(call);
	return node && {certainty: 'alone', node, address: node.address.instance, candidates: [], line: call.line};
}

/** The requests and RPCs that these nodes made, in the log's order. Twins, such as `x` and `x (destroy)`, count as one. */
export function callsOf(trace: Trace, run: Run, nodes: Iterable<Node>): Call[] {
	const addresses = new Set(Array.from(nodes, node => node.address.instance));
	return [...callersOf(trace, run)].filter(([, node]) => addresses.has(node.address.instance)).map(([call]) => call);
}

/** The resource behind each call, inferred: no line names it, so it is given only where one instance alone could have made the call. */
export const callersOf = untilChanged((_, run: Run): Map<Call, Node> => {
	const callers = new Map<Call, Node>();
	const calls = [...run.calls.requests, ...run.calls.rpcs.filter(rpc => rpc.resourceType)].sort(
		(a, b) => a.line - b.line,
	);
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

type Span = {node: Node; start: number; end: number};

function workSpans(walk: Walk): Span[] {
	const {visits, applies, logsEnds} = walk;
	const showsQueues = logsSlots(walk);
	const workers = visits.filter(({node, expandLine, work, endLine}) => {
		const {isResource, kind} = node.address;
		return (
			expandLine === 0 &&
			(kind === 'provider' || (isResource && !isPreparing(node) && (work || !showsQueues || endLine > 0)))
		);
	});
	return [
		...workers.map(({node, work, line, endLine}) => ({
			node,
			start: work?.line ?? line,
			end: (logsEnds && endLine) || Number.POSITIVE_INFINITY,
		})),
		...Array.from(applies, ([node, {line, doneLine}]) => ({
			node,
			start: line,
			end: doneLine ?? Number.POSITIVE_INFINITY,
		})),
	].sort((a, b) => a.start - b.start);
}

/** By convention a resource type starts with its provider's name. */
export function isServedBy({type, kind, config}: Node['address'], provider: string): boolean {
	return kind === 'provider'
		? new RegExp(String.raw`[./]${provider.replace(/\W/g, '.')}(?:"|\.|$)`).test(config)
		: type.split('_', 1)[0] === provider.split('-', 1)[0];
}
