import type {Key} from '../terminal/keys.ts';
import {settleSeeking} from './actions/log.ts';
import {openingState, withNode, withStep} from './actions/navigate.ts';
import {bindings, type Scope, withText} from './keys.ts';
import type {State, World} from './state.ts';

const longestInput = 200;

export const scopeOf = ({modal, view}: State): Scope => modal?.kind ?? view;

/** Every key comes here, in order. */
export function reduce(previous: State, key: Key, world: World): State {
	const state: State = {...previous, isUntouched: false, message: undefined, effect: undefined};
	const {modal} = state;
	const {text} = key;
	if (text && (modal?.kind === 'search' || modal?.kind === 'prompt'))
		return withText(state, old => (old + text).slice(0, longestInput));
	if (modal?.kind === 'menu' && /^[1-9]$/.test(key.name))
		return modal.items[Number(key.name) - 1]?.choose(state, world) ?? state;
	const binding = bindings.find(({keys, scopes}) => keys.includes(key.name) && scopes.includes(scopeOf(state)));
	return binding ? settle(binding.act(state, world), world) : state;
}

/** Catches up with what has changed without a key: more of the log, or more of a search. */
export function settle(state: State, world: World): State {
	if (state.isUntouched) return {...openingState(state, world), message: state.message};
	if (state.step || state.stepRow) return settleSeeking(state, world);
	// Keys came before the first graph did.
	const {step, node} = openingState(state, world);
	const placed = step ? withStep(state, step) : state;
	return settleSeeking(node && !state.node ? withNode(placed, node, world) : placed, world);
}
