import type {Plugin} from '../../../store/facts/calls.ts';
import type {StageKind, Visit, Walk} from '../../../store/facts/walks.ts';
import {groupBy} from '../../../store/groups.ts';
import {untilChanged} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import type {Address} from '../../../terraform/address.ts';
import {isPreparing} from '../../graph/resources.ts';
import {logsSlots, runOf} from '../../story/walked.ts';
import {begunIn} from '../../time/begun.ts';
import {type Interval, never, relayLag} from './matching.ts';

/** A stretch of core's lines in which a node may call its provider. */
export type WorkSpan = Interval & {node: Node; visit?: Visit};

/** Whose calls are asked about: a resource type's, a provider's own, or any that a plugin serves. */
export type Party =
	{of: 'type'; type: string; isDataSource: boolean} | {of: 'provider' | 'actions' | 'anything'; plugin: Plugin};

const stageOfRpc = new Map<string | undefined, StageKind>([
	['UpgradeResourceState', 'upgrade'],
	['ReadResource', 'refresh'],
	['PlanResourceChange', 'plan'],
	['ApplyResourceChange', 'apply'],
	['ReadDataSource', 'read'],
]);

/** An inferred end may be early by this much: the console counts whole seconds, and so do old versions' clocks. */
const oneSecond = 1000;

/** By convention a resource type starts with its provider's name. */
export function isServedBy({type, kind, config}: Address, provider: string): boolean {
	if (kind === 'provider') return new RegExp(String.raw`[./]${provider.replace(/\W/g, '.')}(?:"|\.|$)`).test(config);
	const ownType = kind === 'action' ? (config.split('.').at(-2) ?? '') : type;
	return ownType.split('_', 1)[0] === provider.split('-', 1)[0];
}

export function isOfParty(address: Address, party: Party): boolean {
	if (party.of === 'type')
		return address.type === party.type && party.isDataSource === (address.kind === 'data source');
	if (party.of === 'provider' && address.kind !== 'provider') return false;
	if (party.of === 'actions' && address.kind !== 'action') return false;
	return isServedBy(address, party.plugin.name);
}

/** The visits that can call a provider, by resource type. Providers and actions have the type ''. */
const workersIn = untilChanged((_, walk: Walk) => {
	const workers = walk.visits.filter(({node, expandLine, isInstance}) => {
		const {isResource, kind} = node.address;
		const canCall = kind === 'provider' || (kind === 'action' && isInstance) || (isResource && !isPreparing(node));
		return canCall && expandLine === 0;
	});
	return {all: workers, byType: groupBy(workers, ({node}) => node.address.type)};
});

const begunByType = untilChanged((trace, walk: Walk) => groupBy(begunIn(trace, walk), ({node}) => node.address.type));

/** The spans in which a party could have made an RPC of this name, or with no name any call, in the log's order. */
export function workSpans(trace: Trace, walk: Walk, party: Party, rpcName: string | undefined): WorkSpan[] {
	const spans =
		walk.visits.length > 0 ? visitSpans(trace, walk, party, rpcName) : changeSpans(trace, walk, party, rpcName);
	return spans.sort((a, b) => a.line - b.line);
}

function visitSpans(trace: Trace, walk: Walk, party: Party, rpcName: string | undefined): WorkSpan[] {
	const {all, byType} = workersIn(trace, walk);
	const near = party.of === 'anything' ? all : byType.get(party.of === 'type' ? party.type : '');
	const visits = near?.filter(({node}) => isOfParty(node.address, party)) ?? [];
	const {hasMilliseconds, hasClock, unit} = runOf(trace, walk);
	// Terragrunt stamps each line as it passes it on, so there a plugin's own times are of no use.
	const lag = unit === undefined ? 0 : relayLag;
	const slack = hasMilliseconds ? lag : oneSecond;
	const spanOf = (
		visit: Visit,
		{line, time}: Pick<Visit, 'line' | 'time'>,
		end: Pick<Visit, 'endLine' | 'endTime'>,
	) => {
		// Without a clock, nothing bounds how late a call's lines are relayed.
		const hasEnded = hasClock && walk.logsEnds && end.endLine > 0;
		const [endLine, endTime] = hasEnded ? [end.endLine, end.endTime + slack] : [never, never];
		return {node: visit.node, visit, line, time, endLine, endTime};
	};
	const whole = (visit: Visit) => spanOf(visit, visit.work ?? visit, visit);

	if (rpcName === 'ImportResourceState') {
		// An import writes no line of its own until it is over.
		return visits.flatMap(visit => {
			const [first] = visit.stages;
			if (first?.kind === 'upgrade') return [];
			return spanOf(visit, visit.work ?? visit, first ? {endLine: first.line, endTime: first.time} : visit);
		});
	}
	const kind = stageOfRpc.get(rpcName);
	if (kind && visits.some(({stages}) => stages.some(stage => stage.kind === kind))) {
		return visits.flatMap(visit => {
			const stages = visit.stages.filter(stage => stage.kind === kind);
			// A deletion is planned with no line before it.
			if (stages.length === 0 && kind === 'plan' && visit.node.address.role !== 'plain') return whole(visit);
			return stages.map(stage => spanOf(visit, stage, stage));
		});
	}
	const showsQueues = logsSlots(walk);
	const isQueued = ({node, work, stages, endLine}: Visit) =>
		showsQueues && node.address.kind === 'resource' && !work && stages.length === 0 && endLine === 0;
	return visits.filter(visit => !isQueued(visit)).map(whole);
}

/** Below trace level, only the changes that an apply begins are named. */
function changeSpans(trace: Trace, walk: Walk, party: Party, rpcName: string | undefined): WorkSpan[] {
	if (rpcName !== undefined && stageOfRpc.get(rpcName) !== 'apply') return [];
	const near = party.of === 'type' ? begunByType(trace, walk).get(party.type) : begunIn(trace, walk);
	return (near ?? [])
		.filter(({node}) => isOfParty(node.address, party))
		.map(({node, start, end, result}) => {
			const last = result ?? end;
			const endTime = last ? last.time + (!result && end?.by === 'console' ? oneSecond : 0) : never;
			return {node, ...start, endLine: last?.line ?? never, endTime};
		});
}
