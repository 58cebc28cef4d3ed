import {accent, dim, spans} from '../../../present/row.ts';
import {phaseBar} from '../../../present/time/gantt.ts';
import {phaseTitle, slowStepWords} from '../../../present/time/words.ts';
import {duration} from '../../../present/words.ts';
import {lastGraphStep} from '../../../query/graph/graphs.ts';
import {runLength} from '../../../query/time/clock.ts';
import type {Phase} from '../../../query/time/phases.ts';
import {cutEnd, padLine} from '../../../terminal/cells.ts';
import {jumpToStep} from '../../navigate.ts';
import {cursorIn, emptyPane, listOf, type PaneMaker, withCursor} from '../../pane.ts';
import {type State, withFocus} from '../../state.ts';
import {currentRun} from '../../view.ts';
import {columnsIn, timeCell} from './columns.ts';
import {shownPhases, shownTimeline} from './selection.ts';
import {withTime} from './state.ts';

export const phasesPane: PaneMaker = (state, world, width) => {
	const run = currentRun(state, world);
	const phases = shownPhases(state, world);
	if (!run || phases.length === 0) return emptyPane(state, 'Phases', 'This log does not show them.');
	const shownWalk = shownTimeline(state, world)?.walk;
	const isShown = ({walk}: Phase) => walk !== undefined && walk === shownWalk;
	const isUnmoved = state.cursors.phases === undefined;
	const cursor = isUnmoved ? Math.max(0, phases.findIndex(isShown)) : cursorIn(state, 'phases', phases.length);
	const selected = phases[cursor];
	const slow = selected && slowStepWords(selected, run);
	const columns = columnsIn(width);
	return {
		...listOf(state, phases, {
			row(phase) {
				const mark = isShown(phase) ? accent('❯ ') : '  ';
				const label = cutEnd(spans(mark, phaseTitle(phase), dim(` ${slowStepWords(phase, run)}`)), columns.name);
				const bar = phaseBar(phase, run, columns.chart, isShown(phase));
				return spans(padLine(label, columns.name), timeCell(duration(phase.length, run)), bar);
			},
			select({walk}, index) {
				const moved = withCursor(state, 'phases', index);
				return walk ? withTime(withCursor(moved, 'gantt', 0), {walk, zoom: 1, from: 0}) : moved;
			},
			link: ({line}) => ({line}),
		}),
		title: spans('Phases', dim(` · ${duration(runLength(run), run)}`)),
		cursor,
		highlightWidth: columns.name + columns.time - 1,
		enter: () => selected && entered(state, selected),
		caption: slow ? [dim(`slow steps: ${slow}`)] : undefined,
	};
};

function entered(state: State, {walk, build, slowSteps}: Phase): State | undefined {
	if (walk) return withFocus(state, 'gantt');
	const step = slowSteps?.[0]?.step ?? (build && lastGraphStep(build));
	return step && jumpToStep(state, step);
}
