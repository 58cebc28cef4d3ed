import {focusedId, focusedPane, isFocusShown} from '../layout.ts';
import {follow, jumpToLine} from '../navigate.ts';
import {openRun} from '../overlays/runs.ts';
import type {Pane} from '../pane.ts';
import {type State, say, type Transition, type World, withFocus} from '../state.ts';
import {clamp} from '../view.ts';
import {viewOf} from '../views/index.ts';

/** The borders, and one row that stays in sight from page to page. */
const rowsOutsidePage = 3;

/** `rows` is how far to go, given the height of a page. */
export function moveBy(rows: (page: number) => number): Transition {
	return (state, world) => {
		const {overlay} = state;
		if (overlay?.kind === 'menu') {
			const {cursor, items} = overlay;
			return {...state, overlay: {...overlay, cursor: clamp(cursor + rows(items.length), 0, items.length - 1)}};
		}
		const {pane, slot} = focusedPane(state, world);
		const {above = [], below = [], cursor, count} = pane;
		const page = Math.max(1, slot.height - rowsOutsidePage - above.length - below.length);
		return count > 0 ? pane.select(clamp(cursor + rows(page), 0, count - 1)) : state;
	};
}

function onPane(act: (pane: Pane, state: State, world: World) => State | undefined): Transition {
	return (state, world) => {
		const {pane} = focusedPane(state, world);
		return pane.cursor === -1 ? state : (act(pane, state, world) ?? state);
	};
}

export const unfold = onPane(pane => pane.unfold?.());
export const fold = onPane(pane => pane.fold?.());
export const enter = onPane((pane, state, world) => {
	const entered = pane.enter?.();
	if (entered) return entered;
	const link = pane.link?.(pane.cursor) ?? {};
	return link.run ? openRun(state, link.run, world) : follow(state, link, world);
});

export const openLine = onPane((pane, state, world) => {
	const line = pane.link?.(pane.cursor)?.line;
	return line ? jumpToLine(state, line, world) : say(state, 'This row has no line of its own.');
});

export function moveFocus(direction: 1 | -1): Transition {
	return (state, world) => {
		const ids = Object.keys(viewOf(state, world).panes);
		const at = ids.indexOf(focusedId(state, world));
		const inTurn = ids.map((_, step) => withFocus(state, ids.at((at + direction * (step + 1)) % ids.length) ?? ''));
		// A view with nothing to list leaves some of its panes out.
		return inTurn.find(moved => isFocusShown(moved, world)) ?? state;
	};
}
