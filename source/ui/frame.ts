import {bold} from '../present/row.ts';
import {cutEnd, widthOf} from '../terminal/cells.ts';
import {type Look, paint} from '../terminal/paint.ts';
import {border, drawPane, type Viewports} from './draw-pane.ts';
import {footerLines} from './footer.ts';
import {headerLines} from './header.ts';
import {focusedId, layoutOf, type Slot, smallest} from './layout.ts';
import {paneIn} from './panes/index.ts';
import type {State, World} from './state.ts';

export type MenuFrame = {
	title: string;
	labels: string[];
	cursor: number;
	left: number;
	top: number;
	width: number;
	box: string[];
};

/** Everything on the screen, as painted lines for Ink to lay out. */
export type Frame = {
	columns: number;
	look: Look;
	header: string[];
	bands: (Slot & {lines: string[]})[][];
	footer: string[];
	menu: MenuFrame | undefined;
	/** A pane has more work to do, and wants another frame. */
	isBusy: boolean;
};

export function frameOf(state: State, world: World, look: Look, viewports: Viewports): Frame {
	const {columns, rows, guard} = world;
	if (columns < smallest.columns || rows < smallest.rows) {
		const plea = paint(cutEnd([{text: `tftrace needs ${smallest.columns}x${smallest.rows}; q quits`}], columns), look);
		return {columns, look, header: [plea], bands: [], footer: [], menu: undefined, isBusy: false};
	}
	let isBusy = false;
	const footer = footerLines(state, world).map(line => paint(line, look));
	const bands = layoutOf(state, world).map((band, index, all) =>
		band.map(slot => {
			const pane = paneIn(slot, state, world);
			isBusy ||= pane.isBusy ?? false;
			const height = slot.height - (index === all.length - 1 ? footer.length - 1 : 0);
			return {
				...slot,
				height,
				lines: drawPane(pane, slot, slot.id === focusedId(state) && state.modal?.kind !== 'menu', {
					look,
					guard,
					viewports,
				}),
			};
		}),
	);
	const header = headerLines(state, world).map(line => paint(cutEnd(line, columns), look));
	return {columns, look, header, bands, footer, menu: menuOf(state, world, look), isBusy};
}

function menuOf({modal}: State, {columns, rows, guard}: World, look: Look): MenuFrame | undefined {
	if (modal?.kind !== 'menu') return undefined;
	const labels = modal.items.map(({label}, index) => `${index + 1} ${guard.text(label)}`);
	const width = Math.min(columns, Math.max(30, widthOf(modal.title) + 6, ...labels.map(label => widthOf(label) + 8)));
	const inside = paint([{text: `│${' '.repeat(width - 2)}│`, tone: 'accent'}], look);
	const edge = (corners: string, label: string) =>
		paint(border(corners, guard.spans([bold(label)]), '', width, 'accent'), look);
	const box = [edge('╭╮', modal.title), ...labels.map(() => inside), edge('╰╯', '')];
	return {
		title: modal.title,
		labels,
		cursor: modal.cursor,
		width,
		box,
		left: (columns - width) >> 1,
		top: Math.max(0, (rows - box.length) >> 1),
	};
}
