import {accent, dim, spans} from '../../present/row.ts';
import {cutEnd, cutMiddle, type Line, lineWidth, wrapLine} from '../../terminal/cells.ts';
import {keyLabel} from '../keys/help.ts';
import {hintsIn} from '../keys/table.ts';
import type {State, World} from '../state.ts';
import type {KeyHints} from '../view.ts';

/** In lines. A message takes its room from the bottom panes until the next key. */
const longestMessage = 3;

/** A prompt, else a message, else as many keys as fit. */
export function footerLines(state: State, world: World): Line[] {
	const {columns, rows, guard} = world;
	const {overlay, message} = state;
	if (overlay?.kind === 'prompt')
		return [cutMiddle(guard.spans(spans(` ${overlay.label}: `, overlay.text, accent('▏'))), columns)];
	if (message) {
		const most = Math.min(longestMessage, Math.floor(rows / 4));
		return wrapLine(guard.spans(spans(' ', message)), columns, 1).slice(0, most);
	}
	const {optional, always} = hintsIn(state, world);
	const shown = hintSpans(optional);
	const last = hintSpans(always).flat();
	while (shown.length > 0 && lineWidth(shown.flat()) + lineWidth(last) > columns) shown.pop();
	return [cutEnd([...shown.flat(), ...last], columns)];
}

function hintSpans(hints: KeyHints): Line[] {
	return Object.entries(hints).map(([keys, words]) =>
		spans(' ', accent(keys.split(' ').map(keyLabel).join(' ')), dim(` ${words} `)),
	);
}
