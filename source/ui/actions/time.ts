import {withCursor} from '../pane.ts';
import {selectedGanttRow} from '../panes/time.ts';
import type {State, TimeState, World} from '../state.ts';

const sorts: TimeState['sort'][] = ['start', 'work', 'queue', 'slack'];
const groupings: TimeState['group'][] = ['nothing', 'module', 'type'];
const after = <Item>(items: Item[], item: Item) => items[(items.indexOf(item) + 1) % items.length]!;

/** A change that reorders the rows starts again at the top. */
export const rearranged = (state: State, change: Partial<TimeState>): State => ({
	...withCursor(state, 'gantt', 0),
	time: {...state.time, visit: undefined, ...change},
});

export const nextSort = (state: State) => rearranged(state, {sort: after(sorts, state.time.sort)});
export const nextGrouping = (state: State) => rearranged(state, {group: after(groupings, state.time.group)});

export function askForFilter(state: State): State {
	return {
		...state,
		modal: {
			kind: 'prompt',
			label: 'Show visits that match',
			text: '',
			accept: (now, filter) => rearranged(now, {filter}),
		},
	};
}

/** Around the selected visit, and no finer than the log's clock. */
export function zoomBy(state: State, factor: number, world: World): State {
	const {timeline, rows, cursor} = selectedGanttRow(state, world);
	if (!timeline) return state;
	const zoom = Math.max(1, state.time.zoom * factor);
	const span = timeline.length / zoom;
	if (factor > 1 && span < (timeline.run.hasMilliseconds ? 10 : 4000)) return state;
	const {start = 0, queued = 0} = rows[cursor]?.stretch ?? {};
	return {
		...state,
		time: {...state.time, zoom, from: Math.max(0, Math.min(timeline.length - span, start + queued - span / 4))},
	};
}
