import type {Size} from '../../source/terminal/frame-diff.ts';
import {type Cell, type Styles, toCells} from '../../source/terminal/styled-cells.ts';
import {blocks, boxPath, cellHeight, cellWidth} from './box-drawing.ts';

/** `palette` holds the eight base colours. */
type Theme = {background: string; foreground: string; palette: string[]};

export const themes = {
	dark: {
		background: '#16181d',
		foreground: '#d7dae0',
		palette: ['#3b4048', '#f0717a', '#8fce7b', '#e8c36f', '#68aef5', '#cf8ef0', '#5cc8d6', '#d7dae0'],
	},
	light: {
		background: '#ffffff',
		foreground: '#24292f',
		palette: ['#24292f', '#c91b00', '#00a600', '#999900', '#0225c7', '#b200b2', '#00a6b2', '#bfbfbf'],
	},
} satisfies Record<string, Theme>;

const grey = '#7f8591';
const font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"';
const margin = 14;
const baseline = 14;

/** Neighbouring cells in one style. */
type Stretch = {column: number; styles: Styles; cells: Cell[]};

/** Draws the output of `tmux capture-pane -e`. */
export function screenToSvg(capture: string, {columns, rows}: Size, theme: Theme): string {
	const [width, height] = [columns * cellWidth + 2 * margin, rows * cellHeight + 2 * margin];
	const shapes = rowsOf(capture).flatMap((cells, row) =>
		stretchesOf(cells).map(stretch => draw(stretch, row * cellHeight, theme)),
	);
	return [
		`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
		'<title>The tftrace explorer in a terminal</title>',
		`<rect width="${width}" height="${height}" rx="8" fill="${theme.background}"/>`,
		`<g transform="translate(${margin} ${margin})" ${font} text-anchor="middle">`,
		...shapes.filter(Boolean),
		'</g></svg>\n',
	].join('\n');
}

/** tmux carries a style from one row into the next, so the capture is read as one text. */
function rowsOf(capture: string): Cell[][] {
	const rows: Cell[][] = [[]];
	for (const cell of toCells(capture)) {
		if (cell.value === '\n') rows.push([]);
		else rows.at(-1)?.push(cell);
	}
	return rows;
}

function stretchesOf(cells: Cell[]): Stretch[] {
	const stretches: Stretch[] = [];
	for (const [column, cell] of cells.entries()) {
		if (cell.styles === cells[column - 1]?.styles) stretches.at(-1)?.cells.push(cell);
		else stretches.push({column, styles: cell.styles, cells: [cell]});
	}
	return stretches;
}

function draw({column, styles, cells}: Stretch, y: number, theme: Theme): string {
	const {ink, paper} = coloursOf(styles, theme);
	const [left, width] = [column * cellWidth, cells.length * cellWidth];
	let shapes = styles.includes('4') ? rectangle(left, y + baseline + 2, width, 1) : '';
	let lines = '';
	let glyphs = '';
	for (const [index, {value}] of cells.entries()) {
		const x = left + index * cellWidth;
		const path = boxPath(value, x, y);
		const block = blocks[value];
		// Each glyph is centred in its own cell, so that the viewer's font cannot shift a column.
		const centre = x + (cells[index + 1]?.value === '' ? cellWidth : cellWidth / 2);
		if (path) lines += path;
		else if (block) shapes += rectangle(x, y + 2, block.width, cellHeight - 4, ` opacity="${block.opacity}"`);
		else if (value.trim())
			glyphs += `<tspan x="${centre}">${value.replace(/[&<>]/, sign => `&#${sign.charCodeAt(0)};`)}</tspan>`;
	}
	if (lines) shapes += `<path d="${lines}" fill="none" stroke="${ink}"/>`;
	if (glyphs)
		shapes += `<text y="${y + baseline}"${styles.includes('1') ? ' font-weight="bold"' : ''}>${glyphs}</text>`;
	const behind = paper === theme.background ? '' : rectangle(left, y, width, cellHeight, ` fill="${paper}"`);
	return behind + (shapes && `<g fill="${ink}"${styles.includes('2') ? ' opacity=".55"' : ''}>${shapes}</g>`);
}

function coloursOf(styles: Styles, {background, foreground, palette}: Theme): {ink: string; paper: string} {
	const colour = (codes: RegExp) => palette[Number(styles.find(code => codes.test(code))?.at(-1))];
	const ink = styles.includes('90') ? grey : (colour(/^[39][0-7]$/) ?? foreground);
	const paper = colour(/^(4|10)[0-7]$/) ?? background;
	return styles.includes('7') ? {ink: paper, paper: ink} : {ink, paper};
}

function rectangle(x: number, y: number, width: number, height: number, attributes = ''): string {
	return `<rect x="${x}" y="${y}" width="${width}" height="${height}"${attributes}/>`;
}
