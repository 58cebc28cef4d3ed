import {bold} from '../../present/row.ts';
import {cutEnd, widthOf} from '../../terminal/cells.ts';
import {type Look, paint} from '../../terminal/paint.ts';
import {focusedId, layoutOf, paneIn, smallest} from '../layout.ts';
import type {Menu, State, World} from '../state.ts';
import {clamp, type Slot} from '../view.ts';
import {bottomBorder, drawPane, topBorder} from './draw-pane.ts';
import {footerLines} from './footer.ts';
import {headerLines} from './header.ts';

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
	/** Where the panes scrolled to keep their selection in sight. */
	scroll: State['scroll'];
	/** A pane has more work to do, and wants another frame. */
	isBusy: boolean;
};

/** Its borders and one row. A long message covers the rest of such a pane. */
const shortestPane = 3;
const narrowestMenu = 30;
/** Borders, their padding, and the pointer. */
const menuMargins = 8;

export function frameOf(state: State, world: World, look: Look): Frame {
	const {columns, rows, guard} = world;
	const scroll = {...state.scroll};
	if (columns < smallest.columns || rows < smallest.rows) {
		const plea = paint(cutEnd([{text: `tftrace needs ${smallest.columns}x${smallest.rows}; q quits`}], columns), look);
		return {columns, look, header: [plea], bands: [], footer: [], menu: undefined, scroll, isBusy: false};
	}
	const menu = state.overlay?.kind === 'menu' ? menuFrame(state.overlay, world, look) : undefined;
	const header = headerLines(state, world).map(line => paint(cutEnd(line, columns), look));
	const footer = footerLines(state, world).map(line => paint(line, look));
	const layout = layoutOf(state, world);
	let isBusy = false;
	const bands = layout.map(band =>
		band.map(slot => {
			const pane = paneIn(slot, state, world);
			const isFocused = !menu && slot.id === focusedId(state, world);
			const height = slot.height - (band === layout.at(-1) ? footer.length - 1 : 0);
			const drawn = {...slot, height: Math.max(shortestPane, height)};
			const {lines, top} = drawPane(pane, drawn, {look, guard, isFocused, top: scroll[slot.id]});
			scroll[slot.id] = top;
			isBusy ||= pane.isBusy ?? false;
			return {...slot, height, lines};
		}),
	);
	return {columns, look, header, bands, footer, menu, scroll, isBusy};
}

function menuFrame({title, items, cursor}: Menu, {columns, rows, guard}: World, look: Look): MenuFrame {
	const labels = items.map(({label}, index) => `${index + 1} ${guard.text(label)}`);
	const width = clamp(Math.max(...[title, ...labels].map(widthOf)) + menuMargins, narrowestMenu, columns);
	const inside = paint([{text: `│${' '.repeat(width - 2)}│`, tone: 'accent'}], look);
	const box = [
		paint(topBorder(guard.spans([bold(title)]), width, 'accent'), look),
		...labels.map(() => inside),
		paint(bottomBorder([], '', width, 'accent'), look),
	];
	const left = Math.floor((columns - width) / 2);
	const top = Math.max(0, Math.floor((rows - box.length) / 2));
	return {title, labels, cursor, width, box, left, top};
}
