import type {Guard} from '../present/guard.ts';
import {dim, spans} from '../present/row.ts';
import {number} from '../present/words.ts';
import {cutEnd, cutMiddle, type Line, lineWidth, padLine, splitLine, type Tone, wrapLine} from '../terminal/cells.ts';
import {type Look, paint} from '../terminal/paint.ts';
import type {Slot} from './layout.ts';
import type {Pane} from './pane.ts';
import {innerWidth} from './panes/index.ts';

/** Where each pane is scrolled to. It follows the cursor, so it belongs to the drawing and not to the state. */
export type Viewports = Map<string, number>;

type Canvas = {look: Look; guard: Guard; viewports: Viewports};

/** A pane with its border, as painted lines of exactly the slot's size. */
export function drawPane(pane: Pane, slot: Slot, isFocused: boolean, canvas: Canvas): string[] {
	const {look, guard} = canvas;
	const width = innerWidth(slot);
	const tone = isFocused ? 'accent' : 'dim';
	const fixed = (lines: Line[] = []) =>
		lines.map(line => paint(padLine(cutEnd(guard.spans(line), width), width), look));
	const room = slot.height - 2;
	// On a very short screen, the list itself comes first.
	const [above, below] = room > (pane.above?.length ?? 0) + 2 ? [fixed(pane.above), fixed(pane.below)] : [[], []];
	const height = room - above.length - below.length;
	const list =
		pane.count === 0
			? fixed(wrapLine(guard.spans([dim(pane.empty ?? '')]), width))
			: drawRows(pane, slot, height, isFocused, canvas);
	const body = [...above, ...Array.from({length: height}, (_, index) => list[index] ?? ' '.repeat(width)), ...below];
	const side = paint([{text: '│', tone}], look);
	const position = pane.count > height && pane.cursor >= 0 ? `${number(pane.cursor + 1)}/${number(pane.count)}` : '';
	const title = guard.spans(pane.title).map(span => ({...span, tone: span.tone ?? (isFocused ? 'bold' : 'plain')}));
	return [
		paint(border('╭╮', title, '', slot.width, tone), look),
		...body.map(line => `${side} ${line} ${side}`),
		paint(border('╰╯', guard.spans(pane.caption ?? []), position, slot.width, tone), look),
	];
}

export function border(corners: string, label: Line, figure: string, width: number, tone: Tone): Line {
	const right = figure && ` ${figure} `;
	const left =
		lineWidth(label) > 0
			? spans(' ', (corners[0] === '╭' ? cutMiddle : cutEnd)(label, width - 5 - right.length), ' ')
			: [];
	const rule = '─'.repeat(Math.max(0, width - 3 - lineWidth(left) - right.length));
	return spans({text: corners[0]!, tone}, left, {text: rule, tone}, right && dim(right), {
		text: `─${corners[1]}`,
		tone,
	});
}

function drawRows(
	pane: Pane,
	slot: Slot,
	height: number,
	isFocused: boolean,
	{look, guard, viewports}: Canvas,
): string[] {
	const width = innerWidth(slot);
	const {cursor, count} = pane;
	const layOut = (index: number) => {
		const line = pane.isGuarded ? pane.row(index) : guard.spans(pane.row(index));
		return pane.wrapIndent
			? wrapLine(cutEnd(line, width * height), width, pane.wrapIndent).slice(0, height)
			: [cutEnd(line, width)];
	};
	const laidOut = new Map<number, Line[]>();
	const linesOf = (index: number) => laidOut.get(index) ?? laidOut.set(index, layOut(index)).get(index)!;
	let top = viewports.get(slot.id) ?? 0;
	// Scrolling by half a page sends far less over a slow link than scrolling by a row.
	if (cursor >= 0 && (cursor < top || cursor >= top + height)) top = cursor - Math.floor(height / 2);
	top = Math.max(0, Math.min(top, count - height));
	if (pane.wrapIndent && cursor >= 0) {
		let used = linesOf(cursor).length;
		for (let index = cursor - 1; index >= top; index--) {
			used += linesOf(index).length;
			if (used > height) top = index + 1;
		}
	}
	viewports.set(slot.id, top);
	const painted: string[] = [];
	for (let index = top; index < count && painted.length < height; index++) {
		const selection =
			index !== cursor || (pane.isProse && !isFocused) ? undefined : isFocused ? 'focused' : 'unfocused';
		for (const line of linesOf(index)) {
			const [marked, rest] = splitLine(padLine(line, width), pane.highlightWidth ?? width);
			painted.push(paint(marked, look, selection) + paint(rest, look));
		}
	}
	return painted;
}
