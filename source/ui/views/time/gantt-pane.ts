import type {Guard} from '../../../present/guard.ts';
import {accent, bold, dim, labelOf, nameSpans, row, spans, warn} from '../../../present/row.ts';
import {axisSpans, barSpans, legendOf} from '../../../present/time/gantt.ts';
import {boundWords, spentWords, timeNotes, walkTitle, workLabel} from '../../../present/time/words.ts';
import {count, duration} from '../../../present/words.ts';
import {lastGraphStep} from '../../../query/graph/graphs.ts';
import {boundOf} from '../../../query/time/bound.ts';
import type {Timeline} from '../../../query/time/timeline.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Line} from '../../../terminal/cells.ts';
import {emptyPane, fitRow, listOf, type PaneMaker, withCursor, wrapRows} from '../../pane.ts';
import {toggled} from '../../state.ts';
import {currentRun} from '../../view.ts';
import {columnsIn, timeCell} from './columns.ts';
import type {GanttRow} from './gantt-rows.ts';
import {shownRows, shownTimeline} from './selection.ts';
import {type TimeState, timeOf, withTime} from './state.ts';

/** `isChosen`: the user picked the walk, so the verdict is on it and not on the whole run. */
const verdictOn = lastOnly((trace, run: Run, timeline: Timeline | undefined, isChosen: boolean) => ({
	bound: boundWords(boundOf(trace, run, isChosen ? timeline?.walk : undefined), run, timeline),
	notes: timeNotes(run, timeline),
}));

export const ganttPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const own = timeOf(state);
	const run = currentRun(state, world);
	if (!run) return emptyPane(state, 'Walk', 'This log has no run yet.');
	const timeline = shownTimeline(state, world);
	const {bound, notes} = verdictOn(trace, run, timeline, timeline?.walk === own.walk);
	if (!timeline?.bars.length) return emptyPane(state, 'Walk', bound);

	const {rows, cursor} = shownRows(state, world, timeline);
	const selected = rows[cursor];
	const columns = columnsIn(width);
	const span = timeline.length / own.zoom;
	const scale = {from: own.from, to: own.from + span, width: columns.chart};
	const panTo = (time: number) => Math.max(0, Math.min(timeline.length - span, time));
	const pan = (direction: number) =>
		own.zoom > 1 ? withTime(state, {from: panTo(own.from + (direction * span) / 4)}) : undefined;
	const heading = selected && !selected.bar ? selected.group : undefined;
	const toggle = () => (heading === undefined ? undefined : withTime(state, {open: toggled(own.open, heading)}));
	const isUnfolded = heading !== undefined && own.open.has(heading);
	const verdict = wrapRows([row(bound), ...notes.map(note => row(warn(note)))], guard, width);
	const step = timeline.walk.build && lastGraphStep(timeline.walk.build);
	return {
		...listOf(state, rows, {
			row: each =>
				spans(
					nameCell(each, own, guard, columns.name),
					timeCell(workLabel(each, timeline)),
					barSpans(each.stretch, scale),
				),
			select({stretch, bar}, index) {
				const isInView = stretch.end >= scale.from && stretch.start <= scale.to;
				const from = isInView ? own.from : panTo(stretch.start - span / 4);
				return withTime(withCursor(state, 'gantt', index), {visit: bar?.visit, from});
			},
			link: ({bar}) => bar && {node: bar.node, line: bar.visit.line, step},
		}),
		title: titleOf(timeline, own),
		cursor,
		above: [
			...verdict.slice(0, Math.floor(world.rows / 6)).map(each => each.spans),
			spans(' '.repeat(columns.name), dim(timeCell('work')), axisSpans(scale, timeline)),
		],
		below: [spans(selected && dim(factsOf(selected, timeline)))],
		highlightWidth: columns.name + columns.time - 1,
		enter: toggle,
		unfold: () => pan(1) ?? (isUnfolded ? undefined : toggle()),
		fold: () => pan(-1) ?? (isUnfolded ? toggle() : undefined),
		caption: legendOf(timeline),
		empty: 'No visit matches.',
	};
};

function titleOf(timeline: Timeline, {sort, group, filter, zoom}: TimeState): Line {
	const size = count(timeline.bars.length, timeline.source === 'visits' ? 'visit' : 'operation');
	const parts = [duration(timeline.length, timeline), size, `by ${sort}`];
	if (group !== 'nothing') parts.push(`grouped by ${group}`);
	if (filter) parts.push(`/${filter}`);
	if (zoom > 1) parts.push(`×${zoom}`);
	return spans(walkTitle(timeline.walk), dim(` · ${parts.join(' · ')}`));
}

function nameCell(each: GanttRow, {open}: TimeState, guard: Guard, width: number): Line {
	const star = accent(each.stretch.isCritical ? '★ ' : '  ');
	if (each.bar) return fitRow(guard, width, spans(each.group && '  ', star), nameSpans(labelOf(each.bar.node.name)));
	const arrow = dim(open.has(each.group) ? '▾ ' : '▸ ');
	return fitRow(guard, width, spans(star, arrow), [bold(each.group)], [dim(`(${each.size})`)]);
}

function factsOf(each: GanttRow, timeline: Timeline): string {
	if (!each.bar) return `${count(each.size, 'visit')}; their work is added up`;
	return `${spentWords(each.bar, timeline)} · line ${each.bar.visit.line}`;
}
