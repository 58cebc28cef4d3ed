import {criticalPathAnswer} from '../../../present/time/time.ts';
import {withCursor} from '../../pane.ts';
import {ask, nextOf, type State, type Transition} from '../../state.ts';
import {bind, clamp, stacked, type View} from '../../view.ts';
import {ganttPane} from './gantt-pane.ts';
import {phasesPane} from './phases-pane.ts';
import {shownPhases, shownRows, shownTimeline} from './selection.ts';
import {groupings, sorts, type TimeState, timeOf, withTime} from './state.ts';

/** A change that reorders the rows starts again at the top. */
const rearranged = (state: State, change: Partial<TimeState>) =>
	withTime(withCursor(state, 'gantt', 0), {visit: undefined, ...change});

const nextSort: Transition = state => rearranged(state, {sort: nextOf(sorts, timeOf(state).sort)});
const nextGrouping: Transition = state => rearranged(state, {group: nextOf(groupings, timeOf(state).group)});
const togglePlumbing: Transition = state =>
	rearranged({...state, cursors: {...state.cursors, phases: undefined}}, {showsAll: !timeOf(state).showsAll});
const askForFilter: Transition = state =>
	ask(state, 'Show visits that match', (now, filter) => rearranged(now, {filter}));

/** Around the selected visit, and no finer than the log's clock. */
function zoomBy(factor: number): Transition {
	return (state, world) => {
		const timeline = shownTimeline(state, world);
		if (!timeline) return state;
		const {rows, cursor} = shownRows(state, world, timeline);
		const zoom = Math.max(1, timeOf(state).zoom * factor);
		const span = timeline.length / zoom;
		if (factor > 1 && span < (timeline.hasMilliseconds ? 10 : 4000)) return state;
		const {start = 0, queued = 0} = rows[cursor]?.stretch ?? {};
		return withTime(state, {zoom, from: Math.max(0, Math.min(timeline.length - span, start + queued - span / 4))});
	};
}

/** On a short screen the phases give way, so that the rows that mattered are all in view. */
const leastGanttHeight = 16;

export const timeView: View = {
	name: 'Time',
	panes: {gantt: ganttPane, phases: phasesPane},
	layout(room, state, world) {
		const phases = shownPhases(state, world).length;
		const spare = Math.min(room.rows * 0.3, room.rows - leastGanttHeight);
		return stacked(room, 'phases', 'gantt', clamp(phases + 2, 3, Math.floor(spare)));
	},
	keys: [
		bind('+ =', 'Zoom in; the side arrows then pan', zoomBy(2)),
		bind('-', 'Zoom out', zoomBy(0.5)),
		bind('s', 'Sort by impact, work, queue time, slack or start', nextSort),
		bind('m', 'Group by module, by resource type, or not at all', nextGrouping),
		bind('/', 'Show only the visits that match', askForFilter),
		bind('p', 'Show or hide plumbing and phases that took no time', togglePlumbing),
	],
	hints: {y: 'copy critical path', '+ -': 'zoom', s: 'sort', m: 'group', '/': 'filter', enter: 'node', tab: 'phases'},
	subject(state, world) {
		const timeline = shownTimeline(state, world);
		return timeline && {label: 'critical path', answer: () => criticalPathAnswer(world.trace, timeline, world.guard)};
	},
};
