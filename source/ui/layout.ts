import {phasesOf} from '../query/time/phases.ts';
import {problemsIn} from './panes/problems.ts';
import {currentRun} from './selection.ts';
import type {PaneId, State, View, World} from './state.ts';

export type Slot = {id: PaneId; width: number; height: number};

/** Two lines of header and one of footer. */
const chromeRows = 3;
const threePanesFrom = 118;
export const smallest = {columns: 40, rows: 10};

/** In the order that Tab takes them; the first has the focus when the view opens. */
export const panesByView: Record<View, PaneId[]> = {
	graph: ['nodes', 'detail', 'steps'],
	problems: ['findings', 'finding'],
	time: ['gantt', 'phases'],
	log: ['log'],
	calls: ['groups', 'calls'],
};

const clamp = (value: number, least: number, most: number) => Math.round(Math.max(least, Math.min(most, value)));

export function focusedId({modal, focus}: State): PaneId {
	const shown = modal?.kind === 'menu' ? modal.behind : modal;
	return shown?.kind === 'report' || shown?.kind === 'search' ? shown.kind : focus;
}

/** Bands from top to bottom, each of panes from left to right. */
export function layoutOf(state: State, world: World): Slot[][] {
	const {columns: width} = world;
	const height = world.rows - chromeRows;
	const focused = focusedId(state);
	const stacked = (top: PaneId, bottom: PaneId, topHeight: number) => [
		[{id: top, width, height: topHeight}],
		[{id: bottom, width, height: height - topHeight}],
	];
	if (focused === 'report' || focused === 'search' || focused === 'log' || state.isZoomed)
		return [[{id: focused, width, height}]];
	if (state.view === 'problems')
		return stacked('findings', 'finding', clamp(problemsIn(world.trace).length + 2, 4, height * 0.4));
	if (state.view === 'calls') return stacked('groups', 'calls', clamp(height * 0.55, 4, height - 3));
	if (state.view === 'time') {
		const run = currentRun(state, world);
		return stacked(
			'phases',
			'gantt',
			clamp((run ? phasesOf(world.trace, run).length : 0) + 2, 3, Math.max(3, Math.floor(height * 0.34))),
		);
	}
	const steps = clamp(width * 0.26, Math.min(31, Math.floor(width * 0.42)), 46);
	if (width >= threePanesFrom) {
		const detail = clamp((width - steps) * 0.45, 38, 90);
		return [
			[
				{id: 'steps', width: steps, height},
				{id: 'nodes', width: width - steps - detail, height},
				{id: 'detail', width: detail, height},
			],
		];
	}
	const top = height - clamp(height * 0.43, 3, 16);
	return [
		[
			{id: 'steps', width: steps, height: top},
			{id: 'nodes', width: width - steps, height: top},
		],
		[{id: 'detail', width, height: height - top}],
	];
}
