import {accent, bold, dim, nameSpans, row, spans} from '../../../present/row.ts';
import {axisSpans, barSpans, legend} from '../../../present/time/gantt.ts';
import {
	barFacts,
	boundWords,
	noVisits,
	phaseBar,
	phaseTitle,
	slowStepWords,
	walkTitle,
} from '../../../present/time/time.ts';
import {count, duration} from '../../../present/words.ts';
import {lastGraphStep} from '../../../query/graph/graphs.ts';
import {boundOf, phasesOf, runLength} from '../../../query/time/phases.ts';
import {longestWalk, type Timeline, timelineOf} from '../../../query/time/timeline.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {lastOnly} from '../../../store/memo.ts';
import {cutEnd, padLine} from '../../../terminal/cells.ts';
import {jumpToStep} from '../../navigate.ts';
import {cursorIn, fitRow, type PaneMaker, withCursor, wrapRows} from '../../pane.ts';
import {type State, toggled, type World, withFocus} from '../../state.ts';
import {currentRun} from '../../view.ts';
import {type GanttRow, ganttRowsOf} from './gantt-rows.ts';
import {timeOf, withTime} from './state.ts';

const timeWidth = 8;
const labelWidthIn = (width: number) => Math.min(64, Math.floor(width * 0.42));
const longestIn = lastOnly((_, run: Run) => longestWalk(run));
const boundIn = lastOnly((trace, run: Run, walk: Walk | undefined) => boundWords(boundOf(trace, run, walk), run));

export function shownTimeline(state: State, world: World): Timeline | undefined {
	const run = currentRun(state, world);
	const walk = run && (run.walks.find(each => each === timeOf(state).walk) ?? longestIn(world.trace, run));
	return walk && timelineOf(world.trace, walk);
}

export function selectedGanttRow(
	state: State,
	world: World,
): {timeline: Timeline | undefined; rows: GanttRow[]; cursor: number} {
	const {sort, group, open, filter, showsAll} = timeOf(state);
	const timeline = shownTimeline(state, world);
	const rows = timeline ? ganttRowsOf(world.trace, timeline, sort, group, open, filter, showsAll) : [];
	const followed = timeOf(state).visit ? rows.findIndex(({bar}) => bar?.visit === timeOf(state).visit) : -1;
	return {timeline, rows, cursor: followed === -1 ? cursorIn(state, 'gantt', rows.length) : followed};
}

export const phasesPane: PaneMaker = (state, world, width) => {
	const run = currentRun(state, world);
	const phases = run ? phasesOf(world.trace, run) : [];
	const walk = shownTimeline(state, world)?.walk;
	const labelWidth = labelWidthIn(width);
	const cursor =
		state.cursors.phases === undefined
			? Math.max(
					0,
					phases.findIndex(phase => walk && phase.walk === walk),
				)
			: cursorIn(state, 'phases', phases.length);
	const slow = run && phases[cursor] && slowStepWords(phases[cursor], run);
	return {
		title: spans('Phases', run && dim(` · ${duration(runLength(run), run)}`)),
		count: phases.length,
		cursor,
		row(index) {
			const phase = phases[index]!;
			const isShown = walk !== undefined && phase.walk === walk;
			const label = cutEnd(
				spans(isShown ? accent('❯ ') : '  ', phaseTitle(phase), dim(` ${slowStepWords(phase, run!)}`)),
				labelWidth,
			);
			return spans(
				padLine(label, labelWidth),
				`${duration(phase.length, run!).padStart(timeWidth - 1)} `,
				phaseBar(phase, run!, width - labelWidth - timeWidth, isShown),
			);
		},
		select(index) {
			const chosen = phases[index]!.walk;
			const moved = withCursor(state, 'phases', index);
			return chosen ? withTime(withCursor(moved, 'gantt', 0), {walk: chosen, zoom: 1, from: 0}) : moved;
		},
		link: index => ({line: phases[index]?.line}),
		enter() {
			const {walk: chosen, build, slowSteps} = phases[cursor] ?? {};
			if (chosen) return withFocus(state, 'gantt');
			const step = slowSteps?.[0]?.step ?? (build && lastGraphStep(build));
			return step && jumpToStep(state, step);
		},
		caption: slow ? [dim(`slow steps: ${slow}`)] : undefined,
	};
};

export const ganttPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const {timeline, rows, cursor} = selectedGanttRow(state, world);
	const {sort, group, filter, zoom, from, open} = timeOf(state);
	const run = currentRun(state, world);
	const bound = run
		? wrapRows(
				[row(boundIn(trace, run, timeline && timeline.walk === timeOf(state).walk ? timeline.walk : undefined))],
				guard,
				width,
			)
		: [];
	if (!timeline || !run)
		return {title: [{text: 'Walk'}], count: 0, cursor: -1, row: () => [], select: () => state, empty: noVisits};
	const labelWidth = labelWidthIn(width);
	const span = timeline.length / zoom;
	const scale = {from, to: from + span, width: width - labelWidth - timeWidth};
	const selected = rows[cursor];
	const panTo = (time: number) => Math.max(0, Math.min(timeline.length - span, time));
	const pan = (direction: number) =>
		zoom > 1 ? withTime(state, {from: panTo(from + (direction * span) / 4)}) : undefined;
	const toggle = () =>
		selected && !selected.bar ? withTime(state, {open: toggled(open, selected.group!)}) : undefined;
	const settings = [
		`by ${sort}`,
		group !== 'nothing' && `grouped by ${group}`,
		filter && `/${filter}`,
		zoom > 1 && `×${zoom}`,
	].filter(Boolean);
	return {
		title: spans(
			walkTitle(timeline.walk),
			dim(` · ${duration(timeline.length, run)} · ${count(timeline.bars.length, 'visit')} · ${settings.join(' · ')}`),
		),
		count: rows.length,
		cursor,
		above: [
			...bound.slice(0, 3).map(each => each.spans),
			spans(dim('work '.padStart(labelWidth + timeWidth)), axisSpans(scale, run)),
		],
		below: [
			spans(
				selected &&
					dim(
						selected.bar
							? `${barFacts(selected.bar, run)} · line ${selected.bar.visit.line}`
							: `${count(selected.size, 'visit')}; their work is added up`,
					),
			),
		],
		row(index) {
			const each = rows[index]!;
			const star = accent(each.stretch.isCritical ? '★ ' : '  ');
			const label = each.bar
				? fitRow(guard, labelWidth, spans(each.group && '  ', star), nameSpans(each.bar.node.name))
				: fitRow(
						guard,
						labelWidth,
						spans(star, dim(open.has(each.group!) ? '▾ ' : '▸ ')),
						[bold(each.group!)],
						[dim(String(each.size))],
					);
			const work = each.bar && !timeline.walk.logsEnds ? '?' : duration(each.bar ? each.bar.work : each.work, run);
			return spans(label, `${work.padStart(timeWidth - 1)} `, barSpans(each.stretch, scale));
		},
		highlightWidth: labelWidth + timeWidth - 1,
		select(index) {
			const {stretch, bar} = rows[index]!;
			const isInView = stretch.end >= scale.from && stretch.start <= scale.to;
			return withTime(withCursor(state, 'gantt', index), {
				visit: bar?.visit,
				from: isInView ? from : panTo(stretch.start - span / 4),
			});
		},
		link: index =>
			rows[index]?.bar && {
				node: rows[index].bar.node,
				line: rows[index].bar.visit.line,
				step: timeline.walk.build && lastGraphStep(timeline.walk.build),
			},
		enter: toggle,
		unfold: () => pan(1) ?? (open.has(selected?.group ?? '') ? undefined : toggle()),
		fold: () => pan(-1) ?? (open.has(selected?.group ?? '') ? toggle() : undefined),
		caption: legend,
		empty: 'No visit matches.',
	};
};
