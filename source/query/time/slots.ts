import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Visit, Walk} from '../../store/facts/walks.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {callerOf, callsOf} from '../calls/callers.ts';
import {logsSlots, runOf} from '../story/walked.ts';
import {noticeableQueue} from './clock.ts';

const defaultParallelism = 10;

function parallelismOf({args}: Run): number {
	const values = [...args.join(' ').matchAll(/(?:^| )--?parallelism[= ](\d+)/g)];
	return Number(values.at(-1)?.[1] ?? defaultParallelism);
}

/**
 * When a visit began its work. `queued`: it is still waiting for a parallelism slot. `unknown`: it may have waited,
 * and no line shows for how long. Imports, actions, providers and old versions write no line on getting a slot.
 */
export function workStartOf(trace: Trace, walk: Walk, visit: Visit): Moment | 'queued' | 'unknown' {
	if (visit.work) return visit.work;
	if (!contestedIn(trace, walk).has(visit)) return visit;
	if (isProvider(visit)) return 'unknown';
	const run = runOf(trace, walk);
	const firstCall = callsOf(trace, run, [visit.node]).find(call => callerOf(trace, run, call)?.visit === visit);
	const [firstStage] = visit.stages;
	if (firstCall && firstCall.line < (firstStage?.line ?? Number.POSITIVE_INFINITY)) return firstCall;
	const {isResource, type} = visit.node.address;
	const wouldShowItsSlot = isResource && capabilitiesOf(run).logsSlots && logsSlots(walk);
	const isSilent = visit.endLine === 0 && !firstStage;
	return wouldShowItsSlot && isSilent && !typesBeingImported(trace, run).has(type) ? 'queued' : 'unknown';
}

const isProvider = ({node}: Visit) => node.address.kind === 'provider';

const typesBeingImported = untilChanged((_, run: Run) => {
	const imports = run.calls.rpcs.filter(({name, answer}) => name === 'ImportResourceState' && !answer);
	return new Set(imports.map(rpc => rpc.resourceType));
});

/** The visits that may have found every slot taken. One that begins a moment later can win the race for the last. */
const contestedIn = untilChanged((trace, walk: Walk): Set<Visit> => {
	const run = runOf(trace, walk);
	const limit = parallelismOf(run);
	const contested = new Set<Visit>();
	const providers = walk.visits.filter(isProvider).length;
	const firstInstanceLine = walk.visits.find(visit => visit.isInstance)?.line ?? Number.POSITIVE_INFINITY;
	// Variables crowd the start of a walk, but free their slots at once.
	const mayWait = (visit: Visit) =>
		visit.isInstance || (isProvider(visit) && (providers > limit || visit.line > firstInstanceLine));
	let nextCrowdTime = Number.POSITIVE_INFINITY;
	for (const visit of walk.visits.toReversed()) {
		if (visit.contenders > limit) nextCrowdTime = visit.time;
		if (!visit.work && nextCrowdTime - visit.time < noticeableQueue(run) && mayWait(visit)) contested.add(visit);
	}
	return contested;
});
