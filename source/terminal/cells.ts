import {eastAsianWidth} from 'get-east-asian-width';

export type Tone = 'plain' | 'dim' | 'bold' | 'accent' | 'good' | 'bad' | 'warn' | 'info' | 'match';
export type Span = {text: string; tone?: Tone};
export type Line = Span[];

const ellipsis = '…';
const nowhere = Number.POSITIVE_INFINITY;
const firstCombiningMark = 0x300;
const boxDrawing = {first: 0x2500, last: 0x25fc};
/** The last code point that takes one UTF-16 unit. */
const lastShortCodePoint = 0xffff;
const unitsOf = (codePoint = 0) => (codePoint > lastShortCodePoint ? 2 : 1);
const mayNotBeOneCell = /[\u0300-\uFFFF]/;
// Combining marks, format characters, and the Hangul vowels and finals that join the syllable before them.
const zeroWidth = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11FF]/u;

/**
 * Cells that a code point takes, counted as wcwidth and so tmux and screen do.
 * string-width counts graphemes instead, which is too slow both to load and to run on every frame.
 */
export function codePointWidth(codePoint: number): number {
	const isBoxDrawing = codePoint >= boxDrawing.first && codePoint <= boxDrawing.last;
	if (codePoint < firstCombiningMark || isBoxDrawing) return 1;
	return zeroWidth.test(String.fromCodePoint(codePoint)) ? 0 : eastAsianWidth(codePoint);
}

/** Of a text's first character. */
export const characterWidth = (character: string) => codePointWidth(character.codePointAt(0) ?? 0);

export function widthOf(text: string): number {
	return mayNotBeOneCell.test(text) ? fitStart(text, Number.POSITIVE_INFINITY).width : text.length;
}

export function lineWidth(line: Line): number {
	let width = 0;
	for (const span of line) width += widthOf(span.text);
	return width;
}

export function padLine(line: Line, width: number): Line {
	const missing = width - lineWidth(line);
	return missing > 0 ? [...line, {text: ' '.repeat(missing)}] : line;
}

/** At most `width` cells: one fewer where the cut would split a wide character. */
export function cutEnd(line: Line, width: number): Line {
	if (width <= 0) return [];
	if (fits(line, width)) return line;
	const [head, rest] = splitLine(line, width - 1);
	return [...head, {...rest[0], text: ellipsis}];
}

export function cutStart(line: Line, width: number): Line {
	if (width <= 0) return [];
	return fits(line, width) ? line : [{...line[0], text: ellipsis}, ...lastCells(line, width - 1)];
}

/** Keeps twice as much of the end as of the start, because names differ most at their end. */
export function cutMiddle(line: Line, width: number): Line {
	if (width <= 0) return [];
	if (fits(line, width)) return line;
	const [head, rest] = splitLine(line, Math.floor((width - 1) / 3));
	return [...head, {...rest[0], text: ellipsis}, ...lastCells(rest, width - 1 - lineWidth(head))];
}

/**
 * Breaks at the last space that fits, which is dropped, or else after a dot, slash or underscore, or at the edge.
 * Always gives at least one line. Lines after the first are indented by `hang`.
 */
export function wrapLine(line: Line, width: number, hang = 0): Line[] {
	const rows: Line[] = [];
	let remaining = line;
	do {
		const indent = rows.length > 0 && hang > 0 ? [{text: ' '.repeat(hang)}] : [];
		let [row, rest] = splitLine(remaining, width - lineWidth(indent));
		// A character wider than the row still has to go somewhere.
		if (row.length === 0) [row, rest] = splitLine(remaining, characterWidth(rest[0]?.text ?? ''));
		const following = textOf(splitLine(rest, width + 2)[0]);
		const [end, next] = following ? breakIn(textOf(row), following, width - hang) : [nowhere, nowhere];
		rows.push([...indent, ...sliceLine(row, 0, end)]);
		remaining = sliceLine(remaining, next);
	} while (remaining.length > 0);
	return rows;
}

export function textOf(line: Line): string {
	return line.map(span => span.text).join('');
}

/** What only leads up to the next word, and stays with it. */
const lead = /(?: [·×])?(?: line)?$/;

/** Where a full row ends, and where the next starts, which has `room` cells. */
function breakIn(row: string, following: string, room: number): [end: number, next: number] {
	const text = row + following;
	const last = text.lastIndexOf(' ', row.length);
	const joints = [Math.max(row.lastIndexOf('.'), row.lastIndexOf('/')) + 1, row.lastIndexOf('_') + 1];
	const joint = joints.find(each => each > row.length / 2);
	// A word that has to be broken anyway may as well start here.
	const [word = ''] = text.slice(last + 1).split(' ', 1);
	if (joint && joint > last + 1 && widthOf(word) > room) return [joint, joint];
	const space = row.slice(0, Math.max(0, last)).search(lead);
	// Indentation or a lone mark is not worth a row.
	if (/[^\s\u2190-\u27FF+]/.test(row.slice(0, space))) return [space, space + 1];
	return [joint ?? row.length, joint ?? row.length];
}

function fits(line: Line, width: number): boolean {
	return splitLine(line, width)[1].length === 0;
}

/** The spans that fit in `width` cells, and the rest. Reads no further than the cut. */
export function splitLine(line: Line, width: number): [Line, Line] {
	let room = Math.max(0, width);
	let offset = 0;
	for (const {text} of line) {
		const fit = fitStart(text, room);
		offset += fit.length;
		if (fit.length < text.length) return [sliceLine(line, 0, offset), sliceLine(line, offset)];
		room -= fit.width;
	}
	return [line, []];
}

function lastCells(line: Line, width: number): Line {
	const kept: Line = [];
	let room = width;
	for (const span of line.toReversed()) {
		const fit = fitEnd(span.text, room);
		if (fit.length > 0) kept.unshift({...span, text: span.text.slice(-fit.length)});
		if (fit.length < span.text.length) break;
		room -= fit.width;
	}
	return kept;
}

/** Like `String.slice` on the line's text. Leaves no empty spans. */
export function sliceLine(line: Line, from: number, to = Number.POSITIVE_INFINITY): Line {
	const kept: Line = [];
	let offset = 0;
	for (const span of line) {
		if (offset >= to) break;
		const text = span.text.slice(Math.max(0, from - offset), to - offset);
		if (text) kept.push({...span, text});
		offset += span.text.length;
	}
	return kept;
}

/** A run of text, as UTF-16 units and as cells. */
type Fit = {length: number; width: number};

function fitStart(text: string, room: number): Fit {
	let length = 0;
	let width = 0;
	while (length < text.length) {
		const codePoint = text.codePointAt(length) ?? 0;
		const cells = codePointWidth(codePoint);
		if (width + cells > room) break;
		width += cells;
		length += unitsOf(codePoint);
	}
	return {length, width};
}

function fitEnd(text: string, room: number): Fit {
	let length = 0;
	let width = 0;
	for (let start = text.length; start > 0; ) {
		start -= unitsOf(text.codePointAt(start - 2));
		const cells = codePointWidth(text.codePointAt(start) ?? 0);
		if (width + cells > room) break;
		width += cells;
		// A combining mark is kept only together with its letter.
		if (cells > 0) length = text.length - start;
	}
	return {length, width};
}
