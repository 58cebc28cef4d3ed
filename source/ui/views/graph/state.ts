import type {Direction} from '../../../query/graph/chain.ts';
import {standIn} from '../../../query/graph/choose.ts';
import {graphOf} from '../../../query/graph/graphs.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Node} from '../../../store/node.ts';
import {withCursor} from '../../pane.ts';
import {type State, slice, type World} from '../../state.ts';
import {keysAbove} from './step-rows.ts';
import {moduleKey, topKey} from './tree-rows.ts';

export type TreeState = {
	direction: Direction;
	isGrouped: boolean;
	hidesPlumbing: boolean;
	/** Rows are named by the path of node ids that leads to them, so they keep their names from step to step. */
	open: ReadonlySet<string>;
	selected: string | undefined;
};

type StepListState = {
	open: ReadonlySet<string>;
	/** The selected row, where it is not the step's own. */
	selected: string | undefined;
};

export const [treeStateOf, withTree] = slice<TreeState>({
	direction: 'dependencies',
	isGrouped: false,
	hidesPlumbing: false,
	open: new Set(),
	selected: undefined,
});

export const [stepListOf, withStepList] = slice<StepListState>({open: new Set(), selected: undefined});

export function withStep(state: State, step: Step): State {
	const {open} = stepListOf(state);
	const closed = keysAbove(step).filter(key => !open.has(key));
	const moved = withCursor({...state, step, run: step.build.run}, 'detail', 0);
	return withStepList(moved, {selected: undefined, open: closed.length > 0 ? new Set([...open, ...closed]) : open});
}

/** Selects a node at the top of the tree, opened one level. */
export function withNode(state: State, node: Node, {trace}: World): State {
	const tree = treeStateOf(state);
	const graph = graphOf(trace, state.step);
	const shown = (graph && standIn(graph, node)) ?? node;
	const key = topKey(shown, tree.isGrouped);
	const open = new Set([...tree.open, key, moduleKey(shown.address.module)]);
	const hidesPlumbing = tree.hidesPlumbing && shown.address.isResource;
	return withTree(withCursor({...state, node}, 'detail', 0), {open, selected: key, hidesPlumbing});
}
