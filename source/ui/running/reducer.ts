import type {Key} from '../../terminal/keys.ts';
import {bindingsIn} from '../keys/table.ts';
import {openingState} from '../opening.ts';
import {withText} from '../overlays/typing.ts';
import type {State, Transition, World} from '../state.ts';
import {withNode, withStep} from '../views/graph/state.ts';

const longestInput = 200;

/** Every key comes here, in order. */
export const reduce =
	(key: Key): Transition =>
	(previous, world) => {
		const state: State = {...previous, isUntouched: false, message: undefined, effect: undefined};
		const {overlay} = state;
		const {text} = key;
		if (text && (overlay?.kind === 'search' || overlay?.kind === 'prompt'))
			return withText(state, old => (old + text).slice(0, longestInput));
		if (overlay?.kind === 'menu' && /^[1-9]$/.test(key.name))
			return overlay.items[Number(key.name) - 1]?.choose(state, world) ?? state;
		const binding = bindingsIn(state, world).find(({keys}) => keys.includes(key.name));
		const next = binding?.act(state, world) ?? state;
		// Choosing a view while the log is read must not leave the selection on a half-read graph.
		const onlyChoseView = previous.isUntouched && world.loading !== undefined && /^\d$/.test(key.name);
		return onlyChoseView ? {...next, isUntouched: true, chosenView: next.view} : next;
	};

/** Catches up with a log that has grown. */
export function catchUp(state: State, world: World): State {
	if (state.isUntouched) {
		const opened = openingState(state, world);
		return {...opened, view: state.chosenView ?? opened.view, chosenView: state.chosenView, message: state.message};
	}
	if (state.step || state.run) return state;
	// Keys came before the first graph did.
	const {step, node} = openingState(state, world);
	const placed = step ? withStep(state, step) : state;
	return node && !state.node ? withNode(placed, node, world) : placed;
}
