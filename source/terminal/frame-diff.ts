import {type Cell, fromCells, type Styles, sameStyles, toCells, unstyled} from './styled-cells.ts';

export type Size = {columns: number; rows: number};

const blank: Cell = {value: ' ', styles: unstyled};
const eraseToEnd: Cell = {value: '\x1B[K', styles: unstyled};
/** Writing this many unchanged cells again costs about as much as moving the cursor over them. */
const longestBridge = 5;
/** From this many on, blank cells are cheaper erased than written. */
const fewestErased = 6;
/** Underline, inverse, strike-through and backgrounds. */
const showsOnSpace = /^(?:[479]|4[0-8].*|10\d)$/;

/** What to write so that a screen with the rows `shown` shows `next`. Without `shown`, every cell is written. */
export function diffFrames(
	shown: readonly string[] | undefined,
	next: readonly string[],
	{columns, rows}: Size,
): string {
	const cellsOf = (text: string) =>
		toCells(text)
			.slice(0, columns)
			.map(cell => (cell.value === ' ' && hidesOnSpace(cell.styles) ? blank : cell));
	const output: Cell[][] = [];
	for (let row = 0; row < rows; row++) {
		const before = shown && (shown[row] ?? '');
		const after = next[row] ?? '';
		if (before === after) continue;
		output.push(
			before === undefined
				? wholeRow(row, cellsOf(after), columns)
				: changesInRow(row, cellsOf(before), cellsOf(after)),
		);
	}
	// Cursor moves travel as cells, so that a style is set once for all the changes that share it.
	return fromCells(withStylesCarried(output.flat()));
}

function hidesOnSpace(styles: Styles): boolean {
	return !styles.some(style => showsOnSpace.test(style));
}

/** Leaves a style on across the blanks where it does not show. */
function withStylesCarried(cells: Cell[]): Cell[] {
	let styles = unstyled;
	return cells.map(cell => {
		if (cell === blank && hidesOnSpace(styles)) return {value: ' ', styles};
		styles = cell.styles;
		return cell;
	});
}

function wholeRow(row: number, cells: Cell[], columns: number): Cell[] {
	// After a full row the cursor is still on the last cell, which erasing would take.
	return movedBy(moveTo(row, 0), cells.length < columns ? [...cells, eraseToEnd] : cells);
}

function changesInRow(row: number, old: Cell[], cells: Cell[]): Cell[] {
	const runs: {start: number; end: number}[] = [];
	const next = old.length > cells.length ? [...cells, eraseToEnd] : cells;
	for (let column = 0; column < next.length; column++) {
		if (sameCell(old[column] ?? blank, next[column] ?? blank)) continue;
		const run = runs.at(-1);
		if (run && column - run.end <= longestBridge) run.end = column + 1;
		else runs.push({start: column, end: column + 1});
	}
	return runs.flatMap(({start, end}, index) =>
		movedBy(index === 0 ? moveTo(row, start) : moveAlong(start), withEndErased(next.slice(start, end))),
	);
}

/** Erasing leaves the cursor behind, so it suits only the end of a run. */
function withEndErased(run: Cell[]): Cell[] {
	const written = run.findLastIndex(cell => cell !== blank) + 1;
	const blanks = run.length - written;
	return blanks < fewestErased ? run : [...run.slice(0, written), {value: `\x1B[${blanks}X`, styles: unstyled}];
}

function movedBy(move: string, cells: Cell[]): Cell[] {
	return [{value: move, styles: cells[0]?.styles ?? unstyled}, ...cells];
}

function sameCell(a: Cell, b: Cell): boolean {
	return a.value === b.value && sameStyles(a.styles, b.styles);
}

function moveTo(row: number, column: number): string {
	return `\x1B[${row + 1};${column + 1}H`;
}

function moveAlong(column: number): string {
	return `\x1B[${column + 1}G`;
}
