// Stands in for string-width in the bundle, so that Ink measures text as the panes do, and compiles no
// patterns for emoji.
import {stripVTControlCharacters} from 'node:util';
import {widthOf} from '../cells.ts';

export default function stringWidth(text: string): number {
	return widthOf(text.includes('\x1B') ? stripVTControlCharacters(text) : text);
}
