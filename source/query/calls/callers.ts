import type {HttpRequest, Plugin} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {addTo, groupBy} from '../../store/groups.ts';
import {memo, untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {walkAt} from '../verdict/finding.ts';
import {blockCallers} from './callers/blocks.ts';
import {type Caller, callerAmong} from './callers/caller.ts';
import {isDeletion, namesAcrossDeletion} from './callers/deletions.ts';
import {errandCallers, type Naming} from './callers/errand.ts';
import {holdersOf, intervalOf} from './callers/matching.ts';
import {objectCallers} from './callers/objects.ts';
import {isServedBy, type Party, workSpans} from './callers/spans.ts';
import {type Call, isHttp} from './calls.ts';

export {type Caller, isServedBy};

/** The calls that compete for the same callers. They are attributed together, and only when one is asked about. */
type Group = {walk: Walk; party: Party; rpcName: string | undefined; calls: Call[]};

export function callerOf(trace: Trace, run: Run, call: Call): Caller | undefined {
	const subject = subjectOf(call);
	const group = groupsOf(trace, run).byCall.get(subject);
	return group && callersIn(trace, run, group).byCall.get(subject);
}

/** A request has the caller of its RPC. */
const subjectOf = (call: Call) => (isHttp(call) && call.rpc) || call;

/**
 * The requests and RPCs that these nodes made, in the log's order. Twins, such as `x` and `x (destroy)`, count as one,
 * and a node without keys stands for all its instances.
 */
export function callsOf(trace: Trace, run: Run, nodes: Iterable<Node>): Call[] {
	const {byType, requestsByRpc} = groupsOf(trace, run);
	const calls = new Set<Call>();
	for (const {address} of nodes) {
		const untyped = byType.get('')?.filter(({party}) => party.of !== 'type' && isServedBy(address, party.plugin.name));
		for (const group of new Set([...(byType.get(address.type) ?? []), ...(untyped ?? [])])) {
			for (const call of callersIn(trace, run, group).byAddress.get(address.instance) ?? []) {
				if (isHttp(call) || !call.isImplied) calls.add(call);
				for (const request of requestsByRpc.get(call) ?? []) calls.add(request);
			}
		}
	}
	return [...calls].sort((a, b) => a.line - b.line);
}

/** Attributes some calls, or all, ahead of any question. It pauses before each group, and the largest go first. */
export function* attributeCalls(trace: Trace, run: Run, calls?: readonly Call[]): Generator<undefined, void> {
	if (calls?.length === 0) return;
	yield;
	const {byCall, byType} = groupsOf(trace, run);
	const groups = calls?.flatMap(call => byCall.get(subjectOf(call)) ?? []) ?? [...byType.values()].flat();
	for (const group of [...new Set(groups)].sort((a, b) => b.calls.length - a.calls.length)) {
		yield;
		callersIn(trace, run, group);
	}
}

const groupsOf = untilChanged((_, run: Run) => {
	const {rpcs, impliedRpcs, requests} = run.calls;
	const requestsByRpc = groupBy<Call | undefined, HttpRequest>(requests, ({rpc}) => rpc);
	const byCall = new Map<Call, Group>();
	const byType = new Map<string, Group[]>();
	for (const call of [...rpcs, ...impliedRpcs, ...(requestsByRpc.get(undefined) ?? [])]) {
		const walk = walkAt(run.walks, call);
		if (!walk) continue;
		const party = partyOf(call);
		const rpcName = isHttp(call) ? undefined : call.name;
		const type = party.of === 'type' ? party.type : '';
		let group = byType
			.get(type)
			?.findLast(other => other.walk === walk && other.rpcName === rpcName && isSameParty(other.party, party));
		if (!group) {
			group = {walk, party, rpcName, calls: []};
			addTo(byType, type, group);
		}
		group.calls.push(call);
		byCall.set(call, group);
	}
	return {byCall, byType, requestsByRpc};
});

function partyOf(call: Call): Party {
	const {plugin, resourceType: type} = call;
	if (isHttp(call)) return {of: 'anything', plugin};
	if (call.name.endsWith('Action')) return {of: 'actions', plugin};
	return type ? {of: 'type', type, isDataSource: call.isDataSource} : {of: 'provider', plugin};
}

const traitOf = (party: Party): Plugin | boolean | undefined =>
	party.of === 'type' ? party.isDataSource : party.plugin;
const isSameParty = (a: Party, b: Party) => a.of === b.of && traitOf(a) === traitOf(b);

const callersIn = memo(
	(trace: Trace, run: Run, group: Group) => {
		const byCall = attribute(trace, run, group, node => namesFromPartner(trace, run, group)(node));
		const byAddress = new Map<string, Call[]>();
		for (const [call, caller] of byCall) {
			const node = caller?.node;
			for (const address of new Set(node && [node.address.instance, node.address.config]))
				addTo(byAddress, address, call);
		}
		return {byCall, byAddress};
	},
	(_trace, _run, group) => [group],
);

/** A refresh reads the object that a deletion then removes, so each can name the other's callers. */
const partnerRpc = new Map<string | undefined, string>([
	['ReadResource', 'ApplyResourceChange'],
	['ApplyResourceChange', 'ReadResource'],
]);

const namesFromPartner = memo(
	(trace: Trace, run: Run, {walk, party, rpcName}: Group): Naming => {
		const {byType, requestsByRpc} = groupsOf(trace, run);
		const wanted = partnerRpc.get(rpcName);
		const near = wanted && party.of === 'type' ? byType.get(party.type) : undefined;
		const partner = near?.find(other => other.rpcName === wanted);
		const applyWalk = wanted === 'ReadResource' ? walk : partner?.walk;
		const changes = applyWalk ? workSpans(trace, applyWalk, party, 'ApplyResourceChange') : [];
		if (!partner || !changes.some(({node}) => isDeletion(node))) return () => [];
		const known = [...attribute(trace, run, partner)].flatMap(([call, caller]) => {
			const request = requestsByRpc.get(call)?.[0];
			return caller?.node && request ? {node: caller.node, request} : [];
		});
		return namesAcrossDeletion(trace, known);
	},
	(_trace, _run, group) => [group],
);

function attribute(trace: Trace, run: Run, group: Group, learnedNames?: Naming): Map<Call, Caller | undefined> {
	const {walk, party, rpcName, calls} = group;
	// Any expression may call a provider's function.
	if (rpcName === 'CallFunction') return new Map();
	calls.sort((a, b) => a.line - b.line);
	const spans = workSpans(trace, walk, party, rpcName);
	const hasVisits = walk.visits.length > 0;
	if (spans.length === 0 && !hasVisits) return blockCallers(trace, run, walk, party, calls);
	const {requestsByRpc} = groupsOf(trace, run);
	const errands = calls.map(call => ({...intervalOf(call), requests: requestsByRpc.get(call) ?? []}));
	// A replacement is planned twice in one span.
	const isOneEach = rpcName !== undefined && !(rpcName === 'PlanResourceChange' && calls.length !== spans.length);
	const holders = holdersOf(errands, spans, isOneEach && !hasVisits);
	const paired = isOneEach ? errandCallers(trace, run, errands, holders, learnedNames) : [];
	const isCrowded = party.of === 'anything' && holders.some(({length}) => length > 1);
	const types = new Set(spans.map(({node}) => node.address.type));
	const owners: Map<Call, Caller> = isCrowded
		? objectCallers(trace, run, walk, calls.filter(isHttp), types)
		: new Map();
	return new Map(
		calls.map((call, index) => {
			const overlapping = holders[index] ?? [];
			const known = overlapping.length > 1 ? (paired[index] ?? owners.get(call)) : undefined;
			return [call, known && known !== 'unpaired' ? known : callerAmong(overlapping, 'alone')];
		}),
	);
}
