import type {Answer} from '../present/answer.ts';
import {defaultRun} from '../query/graph/choose.ts';
import type {Run} from '../store/facts/run.ts';
import type {Size} from '../terminal/frame-diff.ts';
import type {PaneMaker} from './pane.ts';
import type {PaneId, State, Transition, World} from './state.ts';

/** `keys` are names from terminal/keys.ts, and `does` is the key's sentence in the help and the manual. */
export type Binding = {keys: string[]; does: string; act: Transition};

/** Words for the footer, by the keys that they explain, such as `{'[ ]': 'step'}`. The last give way first. */
export type KeyHints = Record<string, string>;

/** Texts by their format, each already guarded. */
export type Formats = Record<string, () => string>;

/** Something that can be copied or saved. `format` is the one that `y` takes, if not text. */
export type CopySubject = {label: string; format?: string} & (
	| {answer(): Answer}
	/** One that takes too long to make within a key. */
	| {formats: string[]; prepare(): Promise<Formats>}
);

export type Slot = {id: PaneId; width: number; height: number};

/** Bands from top to bottom, each of panes from left to right. */
export type Layout = Slot[][];

/** One way into the log, on a digit key. */
export type View = {
	name: string;
	/** In the order that Tab takes them. The first has the focus when the view opens. */
	panes: Record<PaneId, PaneMaker>;
	/** Fills `room` exactly. */
	layout(room: Size, state: State, world: World): Layout;
	/** These win over the keys that all views share. */
	keys: Binding[];
	hints: KeyHints;
	/** Those that still apply where the log has nothing for this view. Otherwise undefined. */
	hintsIfEmpty?(state: State, world: World): KeyHints | undefined;
	/** What `y` copies. */
	subject(state: State, world: World): CopySubject | undefined;
	/** What `Y` offers besides. */
	moreSubjects?(state: State, world: World): CopySubject[];
	/** The run that the header tells of, where the selected row decides that. */
	run?(state: State, world: World): Run | undefined;
	/** Set if it is true of a half-read log. Other views wait, since there a finished run would seem to be running. */
	showsWhileLoading?: boolean;
	/** Catches up before each frame with work that no key waits for, such as a search of the file. */
	settle?: Transition;
};

export const bind = (keys: string, does: string, act: Transition): Binding => ({keys: keys.split(' '), does, act});

export const clamp = (value: number, least: number, most: number) => Math.round(Math.max(least, Math.min(most, value)));

export function alone({columns, rows}: Size, id: PaneId): Layout {
	return [[{id, width: columns, height: rows}]];
}

export function stacked({columns, rows}: Size, top: PaneId, bottom: PaneId, topHeight: number): Layout {
	return [[{id: top, width: columns, height: topHeight}], [{id: bottom, width: columns, height: rows - topHeight}]];
}

export function sideBySide({columns, rows}: Size, left: PaneId, right: PaneId, leftWidth: number): Layout {
	return [
		[
			{id: left, width: leftWidth, height: rows},
			{id: right, width: columns - leftWidth, height: rows},
		],
	];
}

/** The run that the user chose, or else the most telling one. */
export function currentRun({run}: State, {trace, loading}: World): Run | undefined {
	return run ?? (loading === undefined ? defaultRun(trace) : trace.store.runs.at(-1));
}
