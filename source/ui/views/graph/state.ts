import type {Direction} from '../../../query/graph/chain.ts';
import type {Step} from '../../../store/facts/builds.ts';
import {memo} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import {withCursor} from '../../pane.ts';
import {centred, type State, slice, type World} from '../../state.ts';
import {shownNode} from './selection.ts';
import {keysAbove} from './steps/rows.ts';
import {type GraphScene, halfReadSceneOf, needsPlumbing, type Outline, sceneOf} from './tree/outline.ts';
import {plumbingOutline} from './tree/plumbing.ts';
import {resourceOutline} from './tree/resources.ts';
import {keysTo} from './tree/rows.ts';

export type TreeState = {
	direction: Direction;
	isGrouped: boolean;
	/** Undefined leaves it to the graph. */
	showsPlumbing: boolean | undefined;
	/** Whether lanes take the tree's place. */
	isDrawn: boolean;
	/** Where the drawing starts, once the selection has moved off that node. */
	drawnFrom: Node | undefined;
	/** By the keys of rows. */
	open: ReadonlySet<string>;
	selected: string | undefined;
};

type StepListState = {
	open: ReadonlySet<string>;
	/** The selected row, where it is not the step's own. */
	selected: string | undefined;
};

export const [treeOf, withTree] = slice<TreeState>({
	direction: 'dependencies',
	isGrouped: false,
	showsPlumbing: undefined,
	isDrawn: false,
	drawnFrom: undefined,
	open: new Set(),
	selected: undefined,
});

export const [stepListOf, withStepList] = slice<StepListState>({open: new Set(), selected: undefined});

const outlineOf = memo(
	(scene: GraphScene, direction: Direction, showsPlumbing: boolean) =>
		showsPlumbing ? plumbingOutline(scene, direction) : resourceOutline(scene, direction),
	(...key) => key,
);

export function outlineIn(state: State, {trace, loading}: Pick<World, 'trace' | 'loading'>): Outline | undefined {
	const {direction, showsPlumbing} = treeOf(state);
	const scene = state.step && (loading === undefined ? sceneOf : halfReadSceneOf)(trace, state.step, state.pinned);
	return scene && outlineOf(scene, direction, showsPlumbing ?? needsPlumbing(scene));
}

export function withStep(state: State, step: Step): State {
	const {open} = stepListOf(state);
	const closed = keysAbove(step).filter(key => !open.has(key));
	const moved = withTree(withCursor({...state, step, run: step.build.run}, 'detail', 0), {drawnFrom: undefined});
	return withStepList(moved, {selected: undefined, open: closed.length > 0 ? new Set([...open, ...closed]) : open});
}

/** Selects a node at the top of the tree, opened one level, or an instance under its resource. */
export function withNode(state: State, node: Node, world: World): State {
	const selected = withTree(centred(withCursor({...state, node}, 'detail', 0), 'nodes'), {drawnFrom: undefined});
	const outline = outlineIn(state, world);
	const place = outline?.placeOf(node);
	if (outline && place) {
		const {open, isGrouped} = treeOf(state);
		const keys = keysTo(outline, place, isGrouped);
		return withTree(selected, {open: new Set([...open, ...keys]), selected: keys.at(-1)});
	}
	const isHiddenPlumbing = outline?.showsPlumbing === false && shownNode(selected, world) !== undefined;
	if (isHiddenPlumbing) return withNode(withTree(state, {showsPlumbing: true}), node, world);
	return withTree(selected, {selected: undefined});
}
