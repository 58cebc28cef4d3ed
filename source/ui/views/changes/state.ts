import {foldsIn} from '../../../present/changes/changes.ts';
import {type Forest, forestOf} from '../../../query/changes/forest.ts';
import type {Fold} from '../../../query/changes/outline.ts';
import {lastPlans, planOf} from '../../../query/changes/plan.ts';
import {cursorIn, withCursor} from '../../pane.ts';
import {type State, slice, type World} from '../../state.ts';
import {currentRun} from '../../view.ts';

export const [listingOf, withListing] = slice({isFlat: false});

/** The plan of the run in hand. Until the user chooses a run, the file's last plan stands in for one that it lacks. */
export function shownForest(state: State, world: World): Forest | undefined {
	const {trace} = world;
	const run = currentRun(state, world);
	const plan = (run && planOf(trace, run)) ?? (state.run ? undefined : lastPlans(trace).at(-1));
	return plan && forestOf(trace, plan);
}

export function shownFolds(state: State, world: World): Fold[] {
	const forest = shownForest(state, world);
	return forest ? foldsIn(forest, listingOf(state).isFlat) : [];
}

export function selectedFold(state: State, world: World): Fold | undefined {
	const folds = shownFolds(state, world);
	return folds[cursorIn(state, 'changes', folds.length)];
}

export const withFoldAt = (state: State, index: number) => withCursor(state, 'changes', index, 'change');

/** The selection stays on the same change. */
export function toggleFlat(state: State, world: World): State {
	const [selected] = selectedFold(state, world)?.changes ?? [];
	const next = withListing(state, {isFlat: !listingOf(state).isFlat});
	const index = shownFolds(next, world).findIndex(({changes}) => changes.some(change => change === selected));
	return withFoldAt(next, Math.max(0, index));
}
