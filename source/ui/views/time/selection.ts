import {isNoticeable, type Phase, phasesOf} from '../../../query/time/phases.ts';
import {longestWalk, type Timeline, timelineOf} from '../../../query/time/timeline.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import {cursorIn} from '../../pane.ts';
import type {State, World} from '../../state.ts';
import {currentRun} from '../../view.ts';
import {type GanttRow, ganttRowsOf} from './gantt-rows.ts';
import {timeOf} from './state.ts';

const longestIn = lastOnly((_, run: Run) => longestWalk(run));

export function shownTimeline(state: State, world: World): Timeline | undefined {
	const run = currentRun(state, world);
	const walk = run && (run.walks.find(each => each === timeOf(state).walk) ?? longestIn(world.trace, run));
	return walk && timelineOf(world.trace, walk);
}

/** A walk can always be chosen. Other phases that took next to no time are plumbing. */
export function shownPhases(state: State, world: World): Phase[] {
	const run = currentRun(state, world);
	if (!run) return [];
	const phases = phasesOf(world.trace, run);
	const isChoice = ({walk}: Phase) => walk !== undefined && walk.kind !== 'modules';
	return timeOf(state).showsAll ? phases : phases.filter(phase => isChoice(phase) || isNoticeable(phase, run));
}

export function shownRows(state: State, world: World, timeline: Timeline): {rows: GanttRow[]; cursor: number} {
	const {sort, group, open, filter, showsAll, visit} = timeOf(state);
	const rows = ganttRowsOf(world.trace, timeline, sort, group, open, filter, showsAll);
	const followed = visit ? rows.findIndex(({bar}) => bar?.visit === visit) : -1;
	if (followed !== -1) return {rows, cursor: followed};
	return {rows, cursor: state.cursors.gantt === undefined ? longestOf(rows) : cursorIn(state, 'gantt', rows.length)};
}

const longestOf = (rows: readonly GanttRow[]) =>
	rows.reduce((best, {work}, index) => (work > (rows[best]?.work ?? -1) ? index : best), -1);
