import {accent, dim, spans} from '../present/row.ts';
import {groupBy} from '../store/groups.ts';
import {cutEnd, cutMiddle, type Line, lineWidth, wrapLine} from '../terminal/cells.ts';
import {bindings, keyLabel} from './keys.ts';
import {scopeOf} from './reducer.ts';
import type {State, World} from './state.ts';

/** Help and quit, or close, always show. */
const alwaysShown = 2;
/** In lines. A message covers the bottom of the panes until the next key. */
const longestMessage = 3;

/** A prompt, else a message, else as many keys as fit. */
export function footerLines(state: State, {columns, rows, guard}: World): Line[] {
	const {modal, message} = state;
	if (modal?.kind === 'prompt')
		return [cutMiddle(guard.spans(spans(` ${modal.label}: `, modal.text, accent('▏'))), columns)];
	if (message)
		return wrapLine(guard.spans(spans(' ', message)), columns, 1).slice(0, Math.min(longestMessage, rows >> 2));
	const scope = scopeOf(state);
	// The key that leaves comes last.
	const hinted = bindings
		.filter(({hints}) => hints?.[scope])
		.sort((a, b) => Number(a.keys.includes('q')) - Number(b.keys.includes('q')));
	const hints = Array.from(
		groupBy(hinted, ({hints}) => hints![scope]!),
		([words, own]) => spans(' ', accent(own.map(({keys}) => keyLabel(keys[0]!)).join(' ')), dim(` ${words} `)),
	);
	while (hints.length > alwaysShown && lineWidth(hints.flat()) > columns) hints.splice(-alwaysShown - 1, 1);
	return [cutEnd(hints.flat(), columns)];
}
