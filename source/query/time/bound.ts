import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {callerOf} from '../calls/callers.ts';
import {retriesOf} from '../calls/retries.ts';
import {walkAt} from '../verdict/finding.ts';
import {noticeableTime} from './clock.ts';
import {type Phase, phasesOf} from './phases.ts';
import {coveredTime, type Stretch} from './stretches.ts';
import {longestWalk, longestWork, type Timeline, timelineOf} from './timeline.ts';

const causeOfPhase = {
	build: 'graph building',
	'provider schemas': 'provider schemas',
	'start-up': 'start-up',
	'state lock': 'the state lock',
	approval: 'the wait for approval',
	input: 'the wait for a value',
} as const satisfies Partial<Record<Phase['kind'], string>>;

export type Bound =
	| {by: 'chain' | 'parallelism'; timeline: Timeline}
	/** `node` is set where one resource's retries are most of `length`. */
	| {by: 'throttling' | 'retries'; timeline: Timeline; length: number; node: Node | undefined}
	| {by: (typeof causeOfPhase)[keyof typeof causeOfPhase]; length: number};

/** The limit is to blame if the walk could take less than this share of its length without it. */
const shareWithoutLimit = 0.85;

/** What set the run's length, or with `chosen` that walk's. */
export function boundOf(trace: Trace, run: Run, chosen?: Walk): Bound | undefined {
	const outside = chosen ? undefined : boundOutsideWalks(trace, run);
	if (outside) return outside;
	const walk = chosen ?? longestWalk(run);
	const timeline = walk && timelineOf(trace, walk);
	if (!timeline || timeline.length < noticeableTime(timeline, 1)) return undefined;
	const isLimited = (timeline.unlimited ?? timeline.length) < timeline.length * shareWithoutLimit;
	const retried = boundByRetries(trace, timeline, isLimited);
	if (retried || timeline.criticalPath.length === 0) return retried;
	return {by: isLimited ? 'parallelism' : 'chain', timeline};
}

function boundOutsideWalks(trace: Trace, run: Run): Bound | undefined {
	const phases = groupBy<string, Phase>(phasesOf(trace, run), phase => phase.kind);
	const totalOf = (kind: string) => phases.get(kind)?.reduce((sum, {length}) => sum + length, 0) ?? 0;
	const causes = Object.entries(causeOfPhase).map(([kind, by]) => ({by, length: totalOf(kind)}));
	return causes.sort((a, b) => b.length - a.length).find(({length}) => length > totalOf('walk'));
}

/** Retries set the length if they fill half of it. `isLimited`: slots were short, and a retry holds one. */
function boundByRetries(trace: Trace, timeline: Timeline, isLimited: boolean): Bound | undefined {
	const {run, walk, criticalPath} = timeline;
	const deciding = new Set(
		(criticalPath.length > 0 ? criticalPath : longestWork(timeline.bars, 1)).map(bar => bar.node),
	);
	const retries = retriesOf(trace, run)
		.filter(({first}) => walkAt(run.walks, first) === walk)
		.map(({first, milliseconds, isThrottled}) => ({
			first,
			isThrottled,
			start: first.time,
			end: first.time + milliseconds,
		}));
	// This spares finding their callers.
	if (coveredTime(retries) <= timeline.length / 2) return undefined;
	const backoffs = retries
		.map(retry => ({...retry, node: callerOf(trace, run, retry.first)?.node}))
		.filter(({node, isThrottled}) => {
			if (node && deciding.has(node)) return true;
			return isThrottled && (isLimited || !node);
		});
	const length = Math.min(timeline.length, coveredTime(backoffs));
	if (length <= timeline.length / 2) return undefined;
	const isMostOf = (some: Stretch[]) => coveredTime(some) > length / 2;
	const dominant = [...groupBy(backoffs, ({node}) => node)].filter(([, own]) => isMostOf(own));
	return {
		by: isMostOf(backoffs.filter(({isThrottled}) => isThrottled)) ? 'throttling' : 'retries',
		timeline,
		length,
		node: dominant.length === 1 ? dominant[0]?.[0] : undefined,
	};
}
