import type {Rpc} from '../../store/facts/calls.ts';
import {groupBy} from '../../store/groups.ts';
import {walkAt} from '../verdict/finding.ts';
import {coveredTime, type Stretch, totalTime} from './stretches.ts';
import type {Timeline} from './timeline.ts';

/** Resources of one type that were at work together, while their provider sent the requests of one at a time. */
export type Turns = {resourceType: string; count: number; length: number};

/** Fewer may follow each other by chance. */
const fewestTurns = 5;
/** On average, this many must have been at work. */
const leastCrowd = 2;
/** How much of the time must show one turn, and no more. A turn's last reads may overlap the next. */
const leastShare = 0.85;
/** Of the walk. */
const shareWorthTelling = 0.1;

/** The longest such queue in a walk. No line tells of a provider's own lock, so this is always inferred. */
export function turnsIn({run, walk, length}: Timeline): Turns | undefined {
	const firstSent = new Map<Rpc | undefined, number>();
	for (const {rpc, time} of run.calls.requests) if (!firstSent.has(rpc)) firstSent.set(rpc, time);
	const changes = run.calls.rpcs.filter(
		rpc => rpc.name === 'ApplyResourceChange' && rpc.isServed && firstSent.has(rpc) && walkAt(run.walks, rpc) === walk,
	);
	const queues = [...groupBy(changes, rpc => rpc.resourceType)].flatMap(([resourceType, rpcs]) => {
		const atWork = rpcs.map(rpc => ({start: rpc.time, end: rpc.lastTime}));
		const turns = rpcs.map(rpc => ({start: firstSent.get(rpc) ?? rpc.time, end: rpc.lastTime}));
		if (!resourceType || !areTakenInTurn(atWork, turns)) return [];
		return {resourceType, count: rpcs.length, length: coveredTime(turns)};
	});
	return queues.sort((a, b) => b.length - a.length).find(queue => queue.length > length * shareWorthTelling);
}

function areTakenInTurn(atWork: Stretch[], turns: Stretch[]): boolean {
	const [working, busy] = [coveredTime(atWork), coveredTime(turns)];
	const isCrowded = atWork.length >= fewestTurns && totalTime(atWork) >= working * leastCrowd;
	return isCrowded && busy >= working * leastShare && busy >= totalTime(turns) * leastShare;
}
