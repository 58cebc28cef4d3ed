import type {Link} from '../present/row.ts';
import {reportPane} from './overlays/report.ts';
import {previewPane, searchLayout, searchPane} from './overlays/search.ts';
import {emptyPane, type Pane, paneMargins} from './pane.ts';
import {type PaneId, type State, shownReport, type World} from './state.ts';
import {alone, type Layout, type Slot} from './view.ts';
import {viewOf} from './views/index.ts';

/** Two lines of header and one of footer. */
const chromeRows = 3;
export const smallest = {columns: 40, rows: 10};

export const innerWidth = ({width}: Slot) => Math.max(1, width - paneMargins);

export function focusedId(state: State, world: World): PaneId {
	if (shownReport(state)) return 'report';
	if (state.overlay?.kind === 'search') return 'search';
	return state.focus ?? Object.keys(viewOf(state, world).panes)[0] ?? '';
}

export function layoutOf(state: State, world: World): Layout {
	const room = {columns: world.columns, rows: world.rows - chromeRows};
	const focused = focusedId(state, world);
	if (focused === 'search') return searchLayout(room);
	if (focused === 'report' || state.isZoomed) return alone(room, focused);
	return viewOf(state, world).layout(room, state, world);
}

export function paneIn(slot: Slot, state: State, world: World): Pane {
	const width = innerWidth(slot);
	const report = shownReport(state);
	if (report) return reportPane(report, state, world, width);
	if (state.overlay?.kind === 'search')
		return (slot.id === 'search' ? searchPane : previewPane)(state.overlay, state, world, width);
	return viewOf(state, world).panes[slot.id]?.(state, world, width) ?? emptyPane(state, slot.id, '');
}

function focusedSlot(state: State, world: World): Slot | undefined {
	const id = focusedId(state, world);
	const slots = layoutOf(state, world).flat();
	return slots.find(slot => slot.id === id);
}

export const isFocusShown = (state: State, world: World) => focusedSlot(state, world) !== undefined;

export function focusedPane(state: State, world: World): {pane: Pane; slot: Slot} {
	const whole = {id: focusedId(state, world), width: world.columns, height: world.rows - chromeRows};
	const slot = focusedSlot(state, world) ?? whole;
	return {pane: paneIn(slot, state, world), slot};
}

export function selectedLink(state: State, world: World): Link {
	const {pane} = focusedPane(state, world);
	return pane.cursor === -1 ? {} : (pane.link?.(pane.cursor) ?? {});
}
