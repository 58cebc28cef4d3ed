import {type Cell, fromCells, sameStyles, toCells, unstyled} from './styled-cells.ts';

export type Size = {columns: number; rows: number};

const blank: Cell = {value: ' ', styles: unstyled};
const eraseToEnd = '\x1B[K';
/** Writing this many unchanged cells again costs about as much as moving the cursor over them. */
const longestBridge = 8;

/** What to write so that a screen showing the rows `shown` shows `next`. Without `shown`, every cell is written. */
export function diffFrames(shown: readonly string[] | undefined, next: readonly string[], {columns, rows}: Size): string {
	const cellsOf = (text: string) => toCells(text).slice(0, columns);
	let output = '';
	for (let row = 0; row < rows; row++) {
		const before = shown && (shown[row] ?? '');
		const after = next[row] ?? '';
		if (before === after) continue;
		output += before === undefined ? wholeRow(row, cellsOf(after), columns) : changesInRow(row, cellsOf(before), cellsOf(after));
	}
	return output;
}

function wholeRow(row: number, cells: Cell[], columns: number): string {
	// After a full row the cursor is still on the last cell, which erasing would take.
	return moveTo(row, 0) + fromCells(cells) + (cells.length < columns ? eraseToEnd : '');
}

function changesInRow(row: number, before: Cell[], after: Cell[]): string {
	const runs: {start: number; end: number}[] = [];
	for (let column = 0; column < after.length; column++) {
		if (sameCell(before[column] ?? blank, after[column]!)) continue;
		const run = runs.at(-1);
		if (run && column - run.end <= longestBridge) run.end = column + 1;
		else runs.push({start: column, end: column + 1});
	}
	const changes = runs.map(({start, end}) => moveTo(row, start) + fromCells(after.slice(start, end))).join('');
	return before.length > after.length ? changes + moveTo(row, after.length) + eraseToEnd : changes;
}

function sameCell(a: Cell, b: Cell): boolean {
	return a.value === b.value && sameStyles(a.styles, b.styles);
}

function moveTo(row: number, column: number): string {
	return `\x1B[${row + 1};${column + 1}H`;
}
