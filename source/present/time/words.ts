import type {Bar, Precision} from '../../query/time/bars.ts';
import type {Bound} from '../../query/time/bound.ts';
import {clockStepsOf, noticeableQueue, runLength} from '../../query/time/clock.ts';
import type {Phase} from '../../query/time/phases.ts';
import {longestWork, type Timeline} from '../../query/time/timeline.ts';
import {type Turns, turnsIn} from '../../query/time/turns.ts';
import {recordCommand} from '../../record/hint.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {shortStepName} from '../../terraform/transformers.ts';
import {labelOf} from '../row.ts';
import {buildTitle, count, duration, kindTitle, number} from '../words.ts';

export const noVisits = `This log shows no work that can be timed. For that, run: ${recordCommand()}`;

export const walkTitle = ({kind}: Walk) => (kind === 'graph' ? 'walk' : `${kindTitle(kind)} walk`);

const phaseTitles: Partial<Record<Phase['kind'], string>> = {other: 'state and output', input: 'waiting for a value'};

export function phaseTitle({kind, build, walk, isInferred}: Phase): string {
	if (build) return `build ${buildTitle(build)}`;
	if (walk) return walkTitle(walk);
	return `${phaseTitles[kind] ?? kind}${isInferred ? ' (inferred)' : ''}`;
}

export function slowStepWords({slowSteps = []}: Phase, run: Run): string {
	return slowSteps.map(({step, length}) => `${shortStepName(step.name)} ${duration(length, run)}`).join(', ');
}

const precisionSigns: Record<Precision, string> = {
	logged: '',
	inferred: '~',
	unsplit: '≤',
	'at most': '≤',
	'at least': '≥',
	unknown: '?',
};

/** Such a time reads `<1s`, which takes no further sign. */
const isBelowResolution = (work: number, {hasMilliseconds}: Timeline) =>
	!hasMilliseconds && Math.round(work / 1000) === 0;

/** A bar's work for a column: `1m 21s`, `~4.0s`, `≥30s` or `?`. */
export function workLabel({work, precision}: Pick<Bar, 'work' | 'precision'>, timeline: Timeline): string {
	if (precision === 'unknown') return precisionSigns.unknown;
	if (!isBelowResolution(work, timeline)) return precisionSigns[precision] + duration(work, timeline);
	return precision === 'at least' ? `${precisionSigns[precision]}0s` : duration(work, timeline);
}

function workWords({work, precision, isOpen}: Bar, timeline: Timeline): string {
	const time = `${duration(work, timeline)}${isOpen ? ' so far' : ''}`;
	const words: Record<Precision, string> = {
		logged: `worked ${time}`,
		inferred: `worked about ${time} (inferred)`,
		unsplit: `queued or worked ${time} (the log does not say which)`,
		'at most': `worked at most ${time} (inferred)`,
		'at least': `worked at least ${time}`,
		unknown: 'its end is not in the log',
	};
	if (!isBelowResolution(work, timeline) || precision === 'logged' || precision === 'unsplit') return words[precision];
	return precision === 'inferred' || precision === 'at most' ? `worked ${time} (inferred)` : words.unknown;
}

export function startWords({start}: Bar, timeline: Timeline): string {
	return `${timeline.source === 'visits' ? 'waited' : 'began at'} ${duration(start, timeline)}`;
}

/** Where a node's time went: waiting for its dependencies, queued for a slot, and at work. */
export function spentWords(bar: Bar, timeline: Timeline): string {
	const time = (milliseconds: number) => duration(milliseconds, timeline);
	const parts = [startWords(bar, timeline)];
	if (bar.queued >= noticeableQueue(timeline)) parts.push(`queued ${time(bar.queued)}`);
	const isStillQueued = bar.isOpen && bar.work === 0 && bar.queued > 0;
	parts.push(isStillQueued ? 'has no slot yet' : workWords(bar, timeline));
	if (bar.children.length > 0) parts.push(`then ${count(bar.children.length, 'child', 'children')}`);
	if (bar.isCritical) parts.push('critical');
	else if (bar.slack !== undefined) parts.push(`slack ${time(bar.slack)}`);
	return parts.join(' · ');
}

/** What set the length, in a sentence or two. */
export function boundWords(bound: Bound | undefined, run: Run, timeline: Timeline | undefined): string {
	if (!bound) return unboundWords(timeline);
	const time = (milliseconds: number) => duration(milliseconds, run);
	if (!('timeline' in bound))
		return `Bounded by ${bound.by}, which took ${time(bound.length)} of the run's ${time(runLength(run))}.`;
	const {walk, length, criticalPath} = bound.timeline;
	const whole = `the ${walkTitle(walk)}'s ${time(length)}`;
	const estimate = estimateWords(bound.timeline);
	if ('node' in bound) {
		const retries = bound.node ? `${bound.node.name} retried for` : 'requests were being retried for';
		return `Bounded by ${bound.by}: ${retries} ${time(bound.length)} of ${whole}.${estimate}`;
	}
	if (bound.by === 'parallelism') return `Bounded by -parallelism, which set ${whole}.${estimate}`;
	const longest = criticalPath.reduce((most, bar) => (bar.work > most.work ? bar : most));
	const [name, work] = [labelOf(longest.node.name), workLabel(longest, bound.timeline)];
	if (longest.isOpen)
		return `The ${walkTitle(walk)} is unfinished after ${time(length)}; ${name} has been at work for ${work}.`;
	return `Bounded by a chain of dependencies, which set ${whole}; its longest link is ${name}, ${work}.${estimate}`;
}

/** An estimate this close to the walk's own length promises nothing. */
const shareWorthTelling = 0.95;

/** What a higher -parallelism would gain, and what it would not. */
function estimateWords(timeline: Timeline): string {
	const {unlimited = Number.POSITIVE_INFINITY, queuedCount, length} = timeline;
	const turns = turnsIn(timeline);
	const inTurn = turns ? turnsWords(turns, timeline) : '';
	// The estimate knows nothing of the turns, so it tells nothing where they take longer.
	if (unlimited > length * shareWorthTelling || unlimited < (turns?.length ?? 0)) return inTurn;
	const least = `with no limit the walk would still take at least ${duration(unlimited, timeline)}`;
	return ` ${count(queuedCount, 'resource')} queued; ${least} (an estimate: providers serialise some work).${inTurn}`;
}

function turnsWords({resourceType, count: resources, length}: Turns, timeline: Timeline): string {
	const queue = `${number(resources)} ${resourceType} one at a time, ${duration(length, timeline)} in all`;
	return ` The provider took ${queue}, whatever -parallelism is (inferred).`;
}

function unboundWords(timeline: Timeline | undefined): string {
	if (!timeline || timeline.bars.length === 0) return noVisits;
	if (timeline.source === 'visits')
		return 'The log cannot tell what bounded this: it lacks the graph, or the ends of visits, or a fine enough clock.';
	const [longest] = longestWork(timeline.bars, 1);
	if (!longest) return 'Nothing here shows any work to have taken a measurable time.';
	return `Longest work that shows: ${longest.node.name}, ${workLabel(longest, timeline)}.`;
}

/** What the times cannot be trusted for. */
export function timeNotes(run: Run, timeline: Timeline | undefined): string[] {
	const notes = clockNotes(run);
	if (!timeline || timeline.bars.length === 0) return notes;
	const trace = `A trace adds queues and the critical path: ${recordCommand()}`;
	if (timeline.source === 'changes')
		notes.push(`Ends are inferred from the console, errors and provider calls. ${trace}`);
	if (timeline.source === 'console')
		notes.push(`Times are the console's${timeline.hasMilliseconds ? '' : ', and starts are inferred'}. ${trace}`);
	const unsplit = timeline.bars.filter(bar => bar.precision === 'unsplit' && bar.work >= noticeableQueue(run)).length;
	if (unsplit > 0) notes.push(`For ${count(unsplit, 'visit')}, marked ≤, the log cannot split queueing from work.`);
	return notes;
}

export function clockNotes(run: Run): string[] {
	const [step, ...later] = clockStepsOf(run);
	if (!step) return [];
	const again = later.length > 0 ? `, and ${count(later.length, 'time')} more` : '';
	const back = `The clock stepped back by about ${duration(step.milliseconds, run)} before line ${step.line}${again}`;
	return [`${back}, so times that span it are lower bounds.`];
}
