import {changesAnswer} from '../../../present/changes/changes.ts';
import {paneMargins} from '../../pane.ts';
import {alone, bind, clamp, stacked, type View} from '../../view.ts';
import {changePane, changesPane} from './panes.ts';
import {listingOf, shownFolds, shownForest, toggleFlat} from './state.ts';

const borderRows = 2;

export const changesView: View = {
	name: 'Changes',
	panes: {changes: changesPane, change: changePane},
	layout(room, state, world) {
		const {length} = shownFolds(state, world);
		if (length === 0 && changePane(state, world, room.columns - paneMargins).count === 0) return alone(room, 'changes');
		return stacked(room, 'changes', 'change', clamp(length + borderRows, 4, room.rows * 0.6));
	},
	keys: [bind('f', 'List every change by action, or show the forest of causes again', toggleFlat)],
	hints: {f: 'flat list', y: 'copy', Y: 'as Markdown', enter: 'go to it', o: 'log line', tab: 'why'},
	hintsIfEmpty: (state, world) => (shownForest(state, world) ? undefined : {}),
	subject(state, world) {
		const run = shownForest(state, world)?.plan.run;
		const {isFlat} = listingOf(state);
		return run && {label: 'changes', answer: () => changesAnswer(world.trace, [run], isFlat, world.guard)};
	},
	run: (state, world) => shownForest(state, world)?.plan.run,
};
