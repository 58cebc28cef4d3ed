import {characterWidth} from './cells.ts';

/** The SGR parameters in force, such as `['1', '31']`. */
export type Styles = readonly string[];
/** One character with its combining marks. An empty `value` is the second cell of a wide character. */
export type Cell = {value: string; styles: Styles};

export const unstyled: Styles = [];

const foreground = /^(3[0-8]|9[0-7])/;
const background = /^(4[0-8]|10[0-7])/;
const endedBy: Record<string, RegExp> = {
	0: /^/,
	22: /^[12]$/,
	23: /^3$/,
	24: /^4$/,
	27: /^7$/,
	29: /^9$/,
	39: foreground,
	49: background,
};

// Both grow only with the number of styles that the program uses.
const interned = new Map<string, Styles>([['', unstyled]]);
const transitions = new Map<Styles, Map<string, Styles>>();

/** One cell for each column of a row of text and SGR codes. */
export function toCells(row: string): Cell[] {
	const cells: Cell[] = [];
	let styles = unstyled;
	let last: Cell | undefined;
	// Splitting on a capture alternates text and parameters.
	for (const [index, part] of row.split(/\x1B\[([\d;]*)m/).entries()) {
		if (index % 2 === 1) {
			styles = stylesAfter(styles, part);
			continue;
		}
		for (const value of part) {
			const width = characterWidth(value);
			if (width > 0) {
				last = {value, styles};
				cells.push(last);
				if (width === 2) cells.push({value: '', styles});
			} else if (last) {
				last.value += value;
			}
		}
	}
	return cells;
}

/** Text that starts and ends unstyled. */
export function fromCells(cells: readonly Cell[]): string {
	let text = '';
	let current = unstyled;
	for (const {value, styles} of cells) {
		if (!sameStyles(current, styles)) text += switchStyles(current, styles);
		current = styles;
		text += value;
	}
	return current.length > 0 ? text + switchStyles(current, unstyled) : text;
}

export function sameStyles(a: Styles, b: Styles): boolean {
	return a === b || (a.length === 0 && b.length === 0);
}

function switchStyles(from: Styles, to: Styles): string {
	return `\x1B[${from.length > 0 && to.length > 0 ? '0;' : ''}${to.join(';')}m`;
}

function stylesAfter(styles: Styles, parameters: string): Styles {
	const known = transitions.get(styles)?.get(parameters);
	if (known) return known;
	const codes: string[] = parameters.match(/[34]8;5;\d+|[34]8;2(;\d+){3}|\d+/g) ?? ['0'];
	const next = codes.reduce(applyCode, styles).toSorted();
	const key = next.join(';');
	const shared = interned.get(key) ?? next;
	interned.set(key, shared);
	transitions.set(styles, (transitions.get(styles) ?? new Map()).set(parameters, shared));
	return shared;
}

function applyCode(styles: Styles, code: string): Styles {
	const ended = endedBy[code];
	if (ended) return styles.filter(style => !ended.test(style));
	const replaced = [foreground, background].find(layer => layer.test(code));
	return [...styles.filter(style => style !== code && !replaced?.test(style)), code];
}
