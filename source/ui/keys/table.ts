import {type State, showReport, type Transition, type World} from '../state.ts';
import type {Binding, KeyHints} from '../view.ts';
import {viewOf, views} from '../views/index.ts';
import {findingKeys, generalKeys, movingKeys, overlayHints, overlayKeys} from './common.ts';
import {helpAnswer, type Section} from './help.ts';

const showHelp: Transition = (state, world) =>
	showReport(state, 'Keys', () => helpAnswer(sections, viewOf(state, world)));
const everywhereKeys = generalKeys(showHelp);
const commonKeys = [...findingKeys, ...overlayKeys, ...movingKeys, ...everywhereKeys];

/** Every key, under its heading in the help and the manual. */
export const sections: Section[] = [
	{title: 'Finding and copying', keys: findingKeys},
	...views.filter(({keys}) => keys.length > 0).map(view => ({title: `${view.name} view`, keys: view.keys, view})),
	{title: 'Search, prompts and menus', keys: overlayKeys},
	{title: 'Moving', keys: movingKeys},
	{title: 'Everywhere', keys: everywhereKeys},
];

/** The keys that apply now. The first that fits wins. */
export function bindingsIn(state: State, world: Pick<World, 'loading'>): Binding[] {
	const scope = state.overlay?.kind ?? 'view';
	const common = commonKeys.filter(({scopes}) => scopes.includes(scope));
	return state.overlay ? common : [...viewOf(state, world).keys, ...common];
}

/** What the footer shows as far as there is room, and what it always shows. */
export function hintsIn(state: State, world: World): {optional: KeyHints; always: KeyHints} {
	if (state.overlay) return {optional: overlayHints[state.overlay.kind], always: {escape: 'close'}};
	const {runs} = world.trace.store;
	const choice: KeyHints = runs.length > 1 ? {u: runs.some(({unit}) => unit) ? 'units' : 'runs'} : {};
	const view = viewOf(state, world);
	const hints = view.hintsIfEmpty?.(state, world) ?? view.hints;
	return {optional: {...choice, ...hints}, always: {'?': 'help', q: 'quit'}};
}
