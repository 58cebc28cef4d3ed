import {focusedId, layoutOf, type Slot} from '../layout.ts';
import type {Pane, PaneMaker} from '../pane.ts';
import type {PaneId, State, World} from '../state.ts';
import {callsPane, groupsPane} from './calls.ts';
import {detailPane} from './detail.ts';
import {logPane} from './log.ts';
import {nodesPane} from './nodes.ts';
import {findingPane, findingsPane} from './problems.ts';
import {reportPane} from './report.ts';
import {searchPane} from './search.ts';
import {stepsPane} from './steps.ts';
import {ganttPane, phasesPane} from './time.ts';

const makers: Record<PaneId, PaneMaker> = {
	steps: stepsPane,
	nodes: nodesPane,
	detail: detailPane,
	findings: findingsPane,
	finding: findingPane,
	phases: phasesPane,
	gantt: ganttPane,
	log: logPane,
	groups: groupsPane,
	calls: callsPane,
	report: reportPane,
	search: searchPane,
};

/** A border on each side, and a space inside it. */
export const innerWidth = ({width}: Slot) => Math.max(1, width - 4);

export function paneIn(slot: Slot, state: State, world: World): Pane {
	return makers[slot.id](state, world, innerWidth(slot));
}

export function focusedPane(state: State, world: World): {pane: Pane; slot: Slot} {
	const id = focusedId(state);
	const slot = layoutOf(state, world)
		.flat()
		.find(each => each.id === id)!;
	return {pane: paneIn(slot, state, world), slot};
}
