import {type Bound, boundOf, type Phase, phasesOf, runLength} from '../../query/time/phases.ts';
import {type Bar, noticeableQueue, type Timeline} from '../../query/time/timeline.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Trace} from '../../store/trace.ts';
import {type Line, padLine} from '../../terminal/cells.ts';
import {shortStepName} from '../../terraform/transformers.ts';
import type {Answer} from '../answer.ts';
import {figureFormats, figureOf} from '../graph/figure.ts';
import type {Guard} from '../guard.ts';
import {accent, blank, bold, cutName, dim, linked, nameSpans, type Row, row, spans} from '../row.ts';
import {buildTitle, count, duration, kindTitle, runTitle} from '../words.ts';
import {axisSpans, barSpans, legend} from './gantt.ts';
import {traceEvents} from './trace-events.ts';

export const noVisits = 'This log records no visits, so it cannot time them; record it with TF_LOG=trace.';
const mostBars = 25;

export const walkTitle = ({kind}: Walk) => `${kindTitle(kind)} walk`;

export function phaseTitle({kind, build, walk}: Phase): string {
	if (build) return `build ${buildTitle(build)}`;
	return walk
		? walkTitle(walk)
		: kind === 'approval'
			? 'approval (inferred)'
			: kind === 'other'
				? 'state and output'
				: kind;
}

export function slowStepWords({slowSteps = []}: Phase, run: Run): string {
	return slowSteps.map(({step, length}) => `${shortStepName(step.name)} ${duration(length, run)}`).join(', ');
}

export function phaseBar(phase: Phase, run: Run, width: number, isCritical: boolean): Line {
	const {start, length} = phase;
	return barSpans(
		{start, queued: 0, work: length, end: start + length, isOpen: false, isCritical},
		{from: 0, to: runLength(run), width},
		false,
	);
}

/** What set the length, in a sentence. */
export function boundWords(bound: Bound | undefined, run: Run): string {
	const time = (milliseconds: number) => duration(milliseconds, run);
	if (!bound)
		return run.walks.some(walk => walk.visits.length > 0)
			? 'The log cannot tell what bounded this: it lacks the graph, or the ends of visits, or a fine enough clock.'
			: noVisits;
	if (!('timeline' in bound))
		return `Bounded by ${bound.by}, which took ${time(bound.length)} of the run's ${time(runLength(run))}.`;
	const {walk, length, unlimited, queuedCount, criticalPath} = bound.timeline;
	const whole = `the ${walkTitle(walk)}'s ${time(length)}`;
	const estimate =
		unlimited === undefined
			? ''
			: ` ${count(queuedCount, 'resource')} queued; with no limit the walk would take about ${time(unlimited)} (an estimate).`;
	if (bound.by === 'throttling')
		return `Bounded by throttling: retries took ${time(bound.length)} of ${whole}.${estimate}`;
	if (bound.by === 'parallelism') return `Bounded by -parallelism, which set ${whole}.${estimate}`;
	const longest = criticalPath.reduce((most, bar) => (bar.work > most.work ? bar : most));
	if (longest.isOpen)
		return `The ${walkTitle(walk)} is unfinished after ${time(length)}; ${longest.node.name} has been at work for ${time(longest.work)}.`;
	return `Bounded by a chain of dependencies, which set ${whole}; its longest link is ${longest.node.name}, ${time(longest.work)}.${estimate}`;
}

export function barFacts({start, queued, work, slack, isOpen, isCritical, children}: Bar, run: Run): string {
	const time = (milliseconds: number) => duration(milliseconds, run);
	return [
		`waited ${time(start)}`,
		queued > 0 && `queued ${time(queued)}`,
		`worked ${time(work)}${isOpen ? ' so far' : ''}`,
		children.length > 0 && count(children.length, 'child', 'children'),
		isCritical ? 'critical' : slack !== undefined && `slack ${time(slack)}`,
	]
		.filter(Boolean)
		.join(' · ');
}

/** Whether a bar earns a row: resources do, and plumbing that took real time. */
export function isTelling(bar: Bar, {length}: Timeline): boolean {
	if (bar.children.length > 0 && !bar.children.some(child => child.visit.isInstance)) return false;
	const isWorker =
		bar.node.address.isResource &&
		bar.children.length === 0 &&
		(bar.visit.isInstance || (!bar.parent && bar.node.address.role === 'plain'));
	return (
		isWorker ||
		(bar.isOpen && bar.children.length === 0) ||
		(bar.work + bar.queued > length / 50 && bar.work + bar.queued > 0)
	);
}

function criticalPathRows(timeline: Timeline): Row[] {
	const {run, criticalPath, walk, length} = timeline;
	const time = (milliseconds: number) => duration(milliseconds, run);
	const telling = criticalPath.filter(bar => isTelling(bar, timeline));
	const shown = telling.length > 0 ? telling : criticalPath;
	return [
		row(bold(`Critical path of the ${walkTitle(walk)}`), dim(` · ${time(length)} · line ${walk.line}`)),
		...shown.map(({node, work, queued, visit, isOpen}) =>
			linked(
				{node, line: visit.line},
				`${time(work).padStart(8)}  `,
				nameSpans(node.name),
				dim(
					`${queued >= noticeableQueue(run) ? ` · queued ${time(queued)}` : ''}${isOpen ? ' · open' : ''} · line ${visit.line}`,
				),
			),
		),
		...(shown.length < criticalPath.length
			? [row(dim(`          and ${count(criticalPath.length - shown.length, 'instant node')} between them`))]
			: []),
	];
}

export function criticalPathAnswer(trace: Trace, timeline: Timeline, guard: Guard): Answer {
	const {run, walk, criticalPath} = timeline;
	const nodes = criticalPath.map(bar => bar.node);
	const edges = () =>
		nodes
			.slice(1)
			.map((from, index) => ({from, to: nodes[index]!, label: duration(criticalPath[index + 1]!.work, run)}));
	return {
		rows: () => [
			row(dim(`From ${trace.name}, ${runTitle(run)}`)),
			row(boundWords(boundOf(trace, run, walk), run)),
			blank,
			...criticalPathRows(timeline),
		],
		json: () => timelineJson(trace, run, timeline, walk),
		formats: {
			trace: () => guard.json(traceEvents(trace, run, timeline)),
			...figureFormats(() => figureOf(`Critical path of the ${walkTitle(walk)}`, nodes, edges()), guard),
		},
	};
}

/** `chosen` is the walk that the user asked about, if any. */
export function timelineAnswer(
	trace: Trace,
	run: Run,
	timeline: Timeline | undefined,
	chosen: Walk | undefined,
	guard: Guard,
): Answer {
	return {
		rows: () => [
			row(bold(`${trace.name}: ${runTitle(run)}`), dim(` · ${duration(runLength(run), run)}`)),
			row(boundWords(boundOf(trace, run, chosen), run)),
			blank,
			...phaseRows(trace, run, timeline),
			...(timeline ? [blank, ...chartRows(timeline, guard)] : []),
			...(timeline?.criticalPath[0] ? [blank, ...criticalPathRows(timeline)] : []),
		],
		json: () => timelineJson(trace, run, timeline, chosen),
		formats: {
			...(timeline && criticalPathAnswer(trace, timeline, guard).formats),
			trace: () => guard.json(traceEvents(trace, run, timeline)),
		},
	};
}

function phaseRows(trace: Trace, run: Run, timeline: Timeline | undefined): Row[] {
	const phases = phasesOf(trace, run);
	const isCharted = ({walk}: Phase) => walk !== undefined && walk === timeline?.walk;
	const shown = phases.filter(phase => isCharted(phase) || phase.length >= runLength(run) / 100);
	return [
		...shown.map(phase =>
			row(
				`  ${phaseTitle(phase).padEnd(28)}${duration(phase.length, run).padStart(8)} `,
				phaseBar(phase, run, 40, isCharted(phase)),
				phase.slowSteps?.[0] && dim(`\n  ${slowStepWords(phase, run)}`),
			),
		),
		...(shown.length < phases.length
			? [row(dim(`  … and ${count(phases.length - shown.length, 'shorter phase')}`))]
			: []),
	];
}

function chartRows(timeline: Timeline, guard: Guard): Row[] {
	const {run, length, walk, bars} = timeline;
	const scale = {from: 0, to: length, width: 40};
	const telling = bars.filter(bar => isTelling(bar, timeline));
	const longest = new Set(telling.toSorted((a, b) => b.work + b.queued - a.work - a.queued).slice(0, mostBars));
	return [
		row(padLine([bold(walkTitle(walk))], 39), axisSpans(scale, run)),
		...telling
			.filter(bar => longest.has(bar))
			.map(bar =>
				row(
					accent(bar.isCritical ? '★ ' : '  '),
					padLine(cutName(guard.spans(nameSpans(bar.node.name)), 28), 28),
					`${duration(bar.work, run).padStart(8)} `,
					barSpans(bar, scale),
				),
			),
		...(telling.length > longest.size
			? [row(dim(`  … and ${count(telling.length - longest.size, 'shorter visit')}`))]
			: []),
		row(spans('  ', legend)),
	];
}

function timelineJson(trace: Trace, run: Run, timeline: Timeline | undefined, chosen: Walk | undefined) {
	const bound = boundOf(trace, run, chosen);
	return {
		walk: timeline && {kind: timeline.walk.kind, line: timeline.walk.line, ms: timeline.length},
		resolutionMs: run.hasMilliseconds ? 1 : 1000,
		boundBy: bound?.by,
		verdict: boundWords(bound, run),
		estimatedUnlimitedMs: timeline?.unlimited,
		phases: phasesOf(trace, run).map(phase => ({
			name: phaseTitle(phase),
			line: phase.line,
			startMs: phase.start,
			ms: phase.length,
		})),
		nodes: (timeline?.bars ?? []).map(({node, start, queued, work, slack, isOpen, parent, visit}) => ({
			name: node,
			startMs: start,
			queuedMs: queued,
			workMs: work,
			slackMs: slack,
			open: isOpen,
			parent: parent?.node,
			line: visit.line,
		})),
		criticalPath: (timeline?.criticalPath ?? []).map(bar => bar.node),
	};
}
