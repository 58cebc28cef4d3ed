import {boundOf} from '../../query/time/bound.ts';
import {clockStepsOf, noticeableQueue, runLength} from '../../query/time/clock.ts';
import {isNoticeable, type Phase, phasesOf} from '../../query/time/phases.ts';
import {type Bar, type Timeline, whatMattered} from '../../query/time/timeline.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line} from '../../terminal/cells.ts';
import type {Answer} from '../answer.ts';
import {figureFormats, figureOf} from '../graph/figure.ts';
import type {Guard} from '../guard.ts';
import {accent, blank, bold, dim, lineNote, linked, nameSpans, type Part, type Row, row, spans, warn} from '../row.ts';
import {count, duration, runTitle} from '../words.ts';
import {axisSpans, barSpans, isTelling, legendOf, phaseBar} from './gantt.ts';
import {traceEvents} from './trace-events.ts';
import {boundWords, phaseTitle, slowStepWords, timeNotes, walkTitle, workLabel} from './words.ts';

const mostBars = 20;
const chartWidth = 24;
const timeWidth = 8;

/** The name goes last, so that it is never cut. */
function chartLine(isCritical: boolean, time: string, bar: Line, ...name: Part[]): Line {
	return spans(accent(isCritical ? '★ ' : '  '), `${time.padStart(timeWidth)} `, bar, '  ', ...name);
}

function criticalPathRows(timeline: Timeline): Row[] {
	const {criticalPath, walk, length} = timeline;
	const telling = criticalPath.filter(bar => isTelling(bar, timeline));
	const shown = telling.length > 0 ? telling : criticalPath;
	const rest = criticalPath.length - shown.length;
	return [
		row(bold(`Critical path of the ${walkTitle(walk)}`), dim(` · ${duration(length, timeline)} · line ${walk.line}`)),
		...shown.map(bar => linkRow(bar, timeline)),
		...(rest > 0 ? [row(dim(`  … and ${count(rest, 'node')} that did next to no work`))] : []),
	];
}

function linkRow(bar: Bar, timeline: Timeline): Row {
	const {node, queued, visit, isOpen} = bar;
	return linked(
		{node, line: visit.line},
		`  ${workLabel(bar, timeline).padStart(timeWidth)}  `,
		nameSpans(node.name),
		queued >= noticeableQueue(timeline) && dim(` · queued ${duration(queued, timeline)}`),
		isOpen && dim(' · open'),
		lineNote(visit.line),
	);
}

function verdictRows(trace: Trace, run: Run, timeline: Timeline | undefined, chosen: Walk | undefined): Row[] {
	const notes = timeNotes(run, timeline).map(note => row(warn(note)));
	return [row(boundWords(boundOf(trace, run, chosen), run, timeline)), ...notes];
}

export function criticalPathAnswer(trace: Trace, timeline: Timeline, guard: Guard): Answer {
	const {run, walk, criticalPath} = timeline;
	const nodes = criticalPath.map(bar => bar.node);
	const edges = () =>
		criticalPath.flatMap((bar, index) => {
			const to = nodes[index - 1];
			return to ? {from: bar.node, to, label: workLabel(bar, timeline)} : [];
		});
	return {
		rows: () => [
			row(dim(`From ${trace.name}, ${runTitle(run)}`)),
			...verdictRows(trace, run, timeline, walk),
			blank,
			...(criticalPath.length > 0 ? criticalPathRows(timeline) : chartRows(timeline)),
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
		rows() {
			const hasLength = run.hasClock && run.gaps.length === 0 && runLength(run) > 0;
			const sections = [phaseRows(trace, run, timeline)];
			if (timeline?.bars.length) sections.push(chartRows(timeline));
			if (timeline?.criticalPath.length) sections.push(criticalPathRows(timeline));
			return [
				row(bold(`${trace.name}: ${runTitle(run)}`), hasLength && dim(` · ${duration(runLength(run), run)}`)),
				...verdictRows(trace, run, timeline, chosen),
				...sections.flatMap(rows => (rows.length > 0 ? [blank, ...rows] : [])),
			];
		},
		json: () => timelineJson(trace, run, timeline, chosen),
		formats: {
			...(timeline && criticalPathAnswer(trace, timeline, guard).formats),
			trace: () => guard.json(traceEvents(trace, run, timeline)),
		},
	};
}

function phaseRows(trace: Trace, run: Run, timeline: Timeline | undefined): Row[] {
	const phases = phasesOf(trace, run);
	if (phases.length === 0) return [];
	const isCharted = ({walk}: Phase) => walk !== undefined && walk === timeline?.walk;
	const shown = phases.filter(phase => isCharted(phase) || isNoticeable(phase, run));
	const rest = phases.length - shown.length;
	const rowOf = (phase: Phase) => {
		const bar = phaseBar(phase, run, chartWidth, isCharted(phase));
		const steps = slowStepWords(phase, run);
		return row(chartLine(false, duration(phase.length, run), bar, phaseTitle(phase), steps && dim(` · ${steps}`)));
	};
	return [
		row(bold('Phases')),
		row(chartLine(false, '', axisSpans({from: 0, to: runLength(run), width: chartWidth}, run))),
		...shown.map(rowOf),
		...(rest > 0 ? [row(dim(`  … and ${count(rest, 'shorter phase')}`))] : []),
	];
}

function chartRows(timeline: Timeline): Row[] {
	const {length, walk, bars} = timeline;
	const scale = {from: 0, to: length, width: chartWidth};
	const telling = bars.filter(bar => isTelling(bar, timeline));
	const shown = whatMattered(timeline, telling, mostBars);
	const rest = telling.length - shown.length;
	const isLongest = rest > 0 && shown.some(({work}) => work > 0);
	const rowOf = (bar: Bar) =>
		linked(
			{node: bar.node, line: bar.visit.line},
			chartLine(bar.isCritical, workLabel(bar, timeline), barSpans(bar, scale), nameSpans(bar.node.name)),
		);
	return [
		row(bold(`${isLongest ? 'Longest work' : 'Work'} in the ${walkTitle(walk)}`)),
		row(chartLine(false, '', axisSpans(scale, timeline))),
		...shown.map(rowOf),
		...(rest > 0 ? [row(dim(`  … and ${count(rest, 'other visit')}`))] : []),
		row('  ', legendOf(timeline)),
	];
}

function timelineJson(trace: Trace, run: Run, timeline: Timeline | undefined, chosen: Walk | undefined) {
	const bound = boundOf(trace, run, chosen);
	return {
		walk: timeline && {kind: timeline.walk.kind, line: timeline.walk.line, ms: timeline.length},
		source: timeline?.source,
		resolutionMs: (timeline ?? run).hasMilliseconds ? 1 : 1000,
		boundBy: bound?.by,
		boundByNode: bound && 'node' in bound ? bound.node : undefined,
		verdict: boundWords(bound, run, timeline),
		notes: timeNotes(run, timeline),
		clockSteps: clockStepsOf(run).map(({line, milliseconds}) => ({line, ms: milliseconds})),
		estimatedUnlimitedMs: timeline?.unlimited,
		phases: phasesOf(trace, run).map(phase => ({
			name: phaseTitle(phase),
			line: phase.line,
			startMs: phase.start,
			ms: phase.length,
		})),
		nodes: (timeline?.bars ?? []).map(({node, start, queued, work, precision, slack, isOpen, parent, visit}) => ({
			name: node,
			startMs: start,
			queuedMs: queued,
			workMs: work,
			precision,
			slackMs: slack,
			open: isOpen,
			parent: parent?.node,
			line: visit.line,
		})),
		criticalPath: (timeline?.criticalPath ?? []).map(bar => bar.node),
	};
}
