import type {State} from '../state.ts';

/** Changes the text of the search or the prompt. */
export function withText(state: State, change: (text: string) => string): State {
	const {overlay} = state;
	if (overlay?.kind === 'prompt') return {...state, overlay: {...overlay, text: change(overlay.text)}};
	if (overlay?.kind !== 'search') return state;
	return {...state, overlay: {...overlay, text: change(overlay.text), cursor: 0, twin: -1}};
}
