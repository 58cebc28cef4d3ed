import {reportPane} from './overlays/report.ts';
import {searchPane} from './overlays/search.ts';
import {emptyPane, type Pane} from './pane.ts';
import {type PaneId, type State, shownReport, type World} from './state.ts';
import {alone, type Layout, type Slot} from './view.ts';
import {viewOf} from './views/index.ts';

/** Two lines of header and one of footer. */
const chromeRows = 3;
export const smallest = {columns: 40, rows: 10};

/** A border on each side, and a space inside it. */
export const innerWidth = ({width}: Slot) => Math.max(1, width - 4);

export function focusedId(state: State): PaneId {
	if (shownReport(state)) return 'report';
	if (state.overlay?.kind === 'search') return 'search';
	return state.focus ?? Object.keys(viewOf(state).panes)[0] ?? '';
}

export function layoutOf(state: State, world: World): Layout {
	const room = {columns: world.columns, rows: world.rows - chromeRows};
	const focused = focusedId(state);
	if (focused === 'report' || focused === 'search' || state.isZoomed) return alone(room, focused);
	return viewOf(state).layout(room, state, world);
}

export function paneIn(slot: Slot, state: State, world: World): Pane {
	const width = innerWidth(slot);
	const report = shownReport(state);
	if (report) return reportPane(report, state, world, width);
	if (state.overlay?.kind === 'search') return searchPane(state.overlay, state, world, width);
	return viewOf(state).panes[slot.id]?.(state, world, width) ?? emptyPane(state, slot.id, '');
}

export function focusedPane(state: State, world: World): {pane: Pane; slot: Slot} {
	const id = focusedId(state);
	const slots = layoutOf(state, world).flat();
	const slot = slots.find(each => each.id === id) ?? {id, width: world.columns, height: world.rows - chromeRows};
	return {pane: paneIn(slot, state, world), slot};
}
