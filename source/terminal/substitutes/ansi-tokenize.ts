// Stands in for @alcalzone/ansi-tokenize in the bundle. Ink passes every cell of every frame through it, and the
// original segments graphemes and compares lists of codes for each one. This one knows SGR codes only, not hyperlinks.
import {type Cell, toCells} from '../styled-cells.ts';

export {fromCells as styledCharsToString} from '../styled-cells.ts';

export function tokenize(row: string): Cell[] {
	return toCells(row);
}

/** Ink adds the second cell of a wide character itself. */
export function styledCharsFromTokens(cells: Cell[]): Cell[] {
	return cells.filter(cell => cell.value !== '');
}
