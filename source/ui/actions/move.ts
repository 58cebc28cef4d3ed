import {panesByView} from '../layout.ts';
import type {Pane} from '../pane.ts';
import {focusedPane} from '../panes/index.ts';
import {selectedTreeRow} from '../panes/nodes.ts';
import {keysBelow} from '../panes/tree-rows.ts';
import {shownNode} from '../selection.ts';
import {type State, say, type TreeState, type World} from '../state.ts';
import {follow, jumpToLine, withNode} from './navigate.ts';

export type Action = (state: State, world: World) => State;

/** `rows` is how far to go, given the height of a page. */
export function moveBy(rows: (page: number) => number): Action {
	return (state, world) => {
		const within = (cursor: number, count: number, page: number) =>
			Math.max(0, Math.min(count - 1, cursor + rows(page)));
		const {modal} = state;
		if (modal?.kind === 'menu')
			return {...state, modal: {...modal, cursor: within(modal.cursor, modal.items.length, modal.items.length)}};
		const {pane, slot} = focusedPane(state, world);
		const page = Math.max(1, slot.height - 3 - (pane.above?.length ?? 0) - (pane.below?.length ?? 0));
		return pane.count > 0 ? pane.select(within(pane.cursor, pane.count, page)) : state;
	};
}

const onPane =
	(act: (pane: Pane, state: State, world: World) => State | undefined): Action =>
	(state, world) => {
		const {pane} = focusedPane(state, world);
		return (pane.cursor >= 0 && act(pane, state, world)) || state;
	};

export const unfold = onPane(pane => pane.unfold?.());
export const fold = onPane(pane => pane.fold?.());
export const enter = onPane(
	(pane, state, world) => pane.enter?.() ?? follow(state, pane.link?.(pane.cursor) ?? {}, world),
);

export const openLine = onPane((pane, state, world) => {
	const line = pane.link?.(pane.cursor)?.line;
	return line ? jumpToLine(state, line, world) : say(state, 'This row has no line of its own.');
});

export function moveFocus(direction: 1 | -1): Action {
	return state => {
		const ids = panesByView[state.view];
		const focus = ids.at((ids.indexOf(state.focus) + direction) % ids.length)!;
		return {...state, focus, detailOf: focus === 'steps' ? 'step' : focus === 'nodes' ? 'node' : state.detailOf};
	};
}

/** Changes how the tree is drawn, and keeps the selected node in sight. */
export function reshapeTree(change: (tree: TreeState) => Partial<TreeState>): Action {
	return (state, world) => {
		const changed = change(state.tree);
		const reshaped: State = {
			...state,
			focus: 'nodes',
			tree: {...state.tree, ...changed, open: new Set(), selected: undefined},
		};
		const node = shownNode(state, world);
		return node && !(changed.hidesPlumbing && !node.address.isResource) ? withNode(reshaped, node, world) : reshaped;
	};
}

export const openAllBelow: Action = (state, world) => {
	const {tree, rows, cursor} = selectedTreeRow(state, world);
	return tree && rows[cursor]
		? {...state, tree: {...state.tree, open: new Set([...state.tree.open, ...keysBelow(tree, rows[cursor])])}}
		: state;
};
