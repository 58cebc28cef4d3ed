import type {Guard} from '../present/guard.ts';
import {cutName, type Link, type Row} from '../present/row.ts';
import {type Line, lineWidth, padLine, textOf, wrapLine} from '../terminal/cells.ts';
import type {PaneId, State, World} from './state.ts';

/** A list, as a pure function of the state. Only the rows that are on screen are ever asked for. */
export type Pane = {
	title: Line;
	count: number;
	/** -1 where nothing is selected. */
	cursor: number;
	row(index: number): Line;
	select(index: number): State;
	link?(index: number): Link | undefined;
	/** Opens or closes the selected row, or gives undefined where that means nothing. */
	unfold?(): State | undefined;
	fold?(): State | undefined;
	/** What Enter does, where it is not to follow the row's link. */
	enter?(): State | undefined;
	/** Fixed lines above and below the list. */
	above?: Line[];
	below?: Line[];
	/** Set into the bottom border. */
	caption?: Line;
	/** Said in place of an empty list. */
	empty?: string;
	/** Its rows have passed the guard, and may be very long. */
	isGuarded?: boolean;
	/** Set where long rows wrap. */
	wrapIndent?: number;
	/** How much of the selected row is highlighted. A chart would be unreadable in inverse. */
	highlightWidth?: number;
	/** The cell at which the highlight starts. */
	highlightFrom?: number;
	/** A text to read: it shows its cursor only while it has the focus. */
	isProse?: boolean;
	/** It has more work to do, and wants another frame. */
	isBusy?: boolean;
};

/** A border on each side, and a space inside it. */
export const paneMargins = 4;

/** `width` is the room inside the border. */
export type PaneMaker = (state: State, world: World, width: number) => Pane;

type Listing<Item> = {
	row(item: Item, index: number): Line;
	select(item: Item, index: number): State;
	link?(item: Item): Link | undefined;
};

/** The part of a pane that has a row for each item. */
export function listOf<Item>(state: State, items: ArrayLike<Item>, {row, select, link}: Listing<Item>) {
	const at = <Result>(index: number, use: (item: Item, index: number) => Result) => {
		const item = items[index];
		return item === undefined ? undefined : use(item, index);
	};
	return {
		count: items.length,
		row: index => at(index, row) ?? [],
		select: index => at(index, select) ?? state,
		link: index => link && at(index, link),
	} satisfies Partial<Pane>;
}

export function emptyPane(state: State, title: string, empty: string): Pane {
	return {title: [{text: title}], count: 0, cursor: -1, row: () => [], select: () => state, empty};
}

export function prosePane(state: State, id: PaneId, title: Line, rows: readonly Row[]): Pane {
	return {
		...listOf(state, rows, {
			row: ({spans}) => spans,
			link: row => row,
			select: (_, index) => withCursor(state, id, index),
		}),
		title,
		cursor: cursorIn(state, id, rows.length),
		isProse: true,
	};
}

export function cursorIn(state: State, id: PaneId, count: number): number {
	return Math.min(state.cursors[id] ?? 0, count - 1);
}

/** `others` are panes whose content follows this one's selection, and so start again at their top. */
export function withCursor(state: State, id: PaneId, index: number, ...others: PaneId[]): State {
	const tops = Object.fromEntries(others.map(other => [other, 0]));
	return {...state, cursors: {...state.cursors, ...tops, [id]: index}};
}

/** A row with a fixed start, a name that gives way, and figures at the right edge. */
export function fitRow(guard: Guard, width: number, start: Line, name: Line, figures: Line = []): Line {
	const right = lineWidth(figures) > 0 ? [{text: ' '}, ...figures] : [];
	const room = width - lineWidth(start) - lineWidth(right);
	return [...start, ...padLine(cutName(guard.spans(name), room), room), ...right];
}

/** Wrapping is done up front, so a longer text is cut at the edge instead. */
const mostRowsToWrap = 3000;
const longestWrapped = 6000;
/** Indentation, and a label or a mark that stands before the words. */
const margin = /^ *(?:\S.{0,16}? {2,}|[A-Z][a-z]{1,6}: |[★↓+−→←✖◐▲↻○✔] ?)?/;

/** Guards rows and wraps them, each under its own indentation. */
export function wrapRows(rows: readonly Row[], guard: Guard, width: number): readonly Row[] {
	if (rows.length > mostRowsToWrap) return rows;
	return guard.rows(rows).flatMap(row => {
		const spans = row.spans.map(span =>
			span.text.length > longestWrapped ? {...span, text: `${span.text.slice(0, longestWrapped)}…`} : span,
		);
		if (lineWidth(spans) <= width) return [row];
		const hang = Math.min(Math.floor(width / 3), margin.exec(textOf(spans))?.[0].length ?? 0);
		return wrapLine(spans, width, hang).map(line => ({...row, spans: line}));
	});
}
