import type {Guard} from '../../present/guard.ts';
import {cutName, dim, spans} from '../../present/row.ts';
import {number} from '../../present/words.ts';
import {cutEnd, type Line, lineWidth, padLine, splitLine, type Tone, wrapLine} from '../../terminal/cells.ts';
import {type Look, paint, type Selection} from '../../terminal/paint.ts';
import {innerWidth} from '../layout.ts';
import type {Pane} from '../pane.ts';
import {clamp, type Slot} from '../view.ts';

/** `top` is the first row that the pane showed in the frame before. */
type Canvas = {look: Look; guard: Guard; isFocused: boolean; top: number | undefined};

/** Painted lines, and the first row of the list that they show. */
type Drawn = {lines: string[]; top: number};

/** A pane with its border, exactly as large as the slot. */
export function drawPane(pane: Pane, slot: Slot, canvas: Canvas): Drawn {
	const {look, guard, isFocused} = canvas;
	const width = innerWidth(slot);
	const tone = isFocused ? 'accent' : 'dim';
	const fixed = (lines: Line[] = []) =>
		lines.map(line => paint(padLine(cutEnd(guard.spans(line), width), width), look));
	const room = slot.height - 2;
	// On a very short screen, the list itself comes first.
	const hasRoom = room > (pane.above?.length ?? 0) + (pane.below?.length ?? 0) + 1;
	const [above, below] = hasRoom ? [fixed(pane.above), fixed(pane.below)] : [[], []];
	const height = room - above.length - below.length;
	const {lines, top} =
		pane.count === 0
			? {lines: fixed(wrapLine(guard.spans([dim(pane.empty ?? '')]), width)), top: 0}
			: drawRows(pane, width, height, canvas);
	const list = Array.from({length: height}, (_, index) => lines[index] ?? ' '.repeat(width));
	const side = paint([{text: '│', tone}], look);
	const position = pane.count > height && pane.cursor >= 0 ? `${number(pane.cursor + 1)}/${number(pane.count)}` : '';
	const titleTone = isFocused ? 'bold' : 'plain';
	const title = guard.spans(pane.title).map(span => ({...span, tone: span.tone ?? titleTone}));
	return {
		top,
		lines: [
			paint(topBorder(title, slot.width, tone), look),
			...[...above, ...list, ...below].map(line => `${side} ${line} ${side}`),
			paint(bottomBorder(guard.spans(pane.caption ?? []), position, slot.width, tone), look),
		],
	};
}

/** Two corners, a stroke before the right one, and a space on each side of the label. */
const borderCells = 5;

export function topBorder(title: Line, width: number, tone: Tone): Line {
	return border('╭', cutName(title, width - borderCells), '', '╮', width, tone);
}

export function bottomBorder(caption: Line, figure: string, width: number, tone: Tone): Line {
	const padded = figure && ` ${figure} `;
	return border('╰', cutEnd(caption, width - borderCells - padded.length), padded, '╯', width, tone);
}

function border(left: string, label: Line, figure: string, right: string, width: number, tone: Tone): Line {
	const start = spans({text: left, tone}, lineWidth(label) > 0 && spans(' ', label, ' '));
	const end = spans(figure && dim(figure), {text: `─${right}`, tone});
	const rule = '─'.repeat(Math.max(0, width - lineWidth(start) - lineWidth(end)));
	return spans(start, {text: rule, tone}, end);
}

function drawRows(pane: Pane, width: number, height: number, canvas: Canvas): Drawn {
	const {look, guard, isFocused} = canvas;
	const laidOut = new Map<number, Line[]>();
	function linesOf(index: number): Line[] {
		const lines = laidOut.get(index) ?? layOut(pane.isGuarded ? pane.row(index) : guard.spans(pane.row(index)));
		laidOut.set(index, lines);
		return lines;
	}
	function layOut(line: Line): Line[] {
		if (!pane.wrapIndent) return [cutEnd(line, width)];
		return wrapLine(cutEnd(line, width * height), width, pane.wrapIndent).slice(0, height);
	}
	const top = scrolled(pane, canvas.top, height, index => (pane.wrapIndent ? linesOf(index).length : 1));
	const lines: string[] = [];
	for (let index = top; index < pane.count && lines.length < height; index++) {
		const selection = index === pane.cursor ? selectionOf(pane, isFocused) : undefined;
		for (const line of linesOf(index)) {
			const [head, rest] = splitLine(padLine(line, width), pane.highlightWidth ?? width);
			const [lead, marked] = splitLine(head, pane.highlightFrom ?? 0);
			lines.push(paint(lead, look) + paint(marked, look, selection) + paint(rest, look));
		}
	}
	return {lines, top};
}

function selectionOf({isProse}: Pane, isFocused: boolean): Selection | undefined {
	if (isFocused) return 'focused';
	return isProse ? undefined : 'unfocused';
}

/** The first row to show, so that all of the selected one is in sight. */
function scrolled(
	{cursor, count}: Pane,
	before: number | undefined,
	height: number,
	heightOf: (row: number) => number,
): number {
	const isInSight = before !== undefined && (cursor === -1 || (cursor >= before && cursor < before + height));
	// Scrolling by half a page sends far less over a slow link than scrolling by a row.
	const top = clamp(isInSight ? before : cursor - Math.floor(height / 2), 0, count - height);
	let used = 0;
	for (let row = cursor; row >= top; row--) {
		used += heightOf(row);
		if (used > height) return row + 1;
	}
	return top;
}
