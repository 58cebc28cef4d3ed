import type {Answer} from '../present/answer.ts';
import type {Guard} from '../present/guard.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import type {Line} from '../terminal/cells.ts';
import type {Source} from './running/editor.ts';

/** Unique across the views. */
export type PaneId = string;

/** What the reducer and the panes may look at, but not change. */
export type World = {
	trace: Trace;
	guard: Guard;
	columns: number;
	rows: number;
	/** Whether the terminal shows nothing but ASCII. */
	isAscii: boolean;
	/** From 0 to 1 while the log is being read. */
	loading: number | undefined;
};

export type Transition = (state: State, world: World) => State;

export type MenuItem = {label: string; choose: Transition};

/** With `whyFrom`, the match is the other end of a "why". `twin` is -1 on the address itself. */
export type Search = {kind: 'search'; text: string; cursor: number; twin: number; whyFrom?: Node};
export type TextPrompt = {
	kind: 'prompt';
	label: string;
	text: string;
	accept(state: State, text: string, world: World): State;
};
export type Menu = {kind: 'menu'; title: string; items: MenuItem[]; cursor: number; behind?: Report};
/** `answer` is asked again when secrets are revealed or masked. */
export type Report = {kind: 'report'; title: string; answer(guard: Guard): Answer; cursor: number};

/** What is open over the view. */
export type Overlay = Search | TextPrompt | Menu | Report;

/** What the reducer asks the outside to do. */
export type Effect =
	| {kind: 'quit'}
	| {kind: 'copy' | 'show'; text: string}
	| {kind: 'save'; text: string; name: string}
	| {kind: 'edit'; source: Source}
	/** Keys go on working while the `work` is done, and then the action that it gives is applied. */
	| {kind: 'wait'; saying: string; work(): Promise<Transition>};

/** What the views share. Each keeps the rest in a `slice` of its own. */
export type State = {
	/** A view's name. */
	view: string;
	/** Undefined for the view's first pane. */
	focus: PaneId | undefined;
	focusBefore: PaneId | undefined;
	isZoomed: boolean;
	overlay: Overlay | undefined;
	/** Until the first key, the selection follows the verdict. */
	isUntouched: boolean;
	/** A view that was asked for while the log was being read. */
	chosenView: string | undefined;
	run: Run | undefined;
	step: Step | undefined;
	node: Node | undefined;
	pinned: Step | undefined;
	slices: ReadonlyMap<object, object>;
	/** For panes whose rows have no identity of their own. */
	cursors: Partial<Record<PaneId, number>>;
	/** The first row that each pane shows. One that has none centres its selection. */
	scroll: Partial<Record<PaneId, number>>;
	/** Where jumps came from. */
	back: readonly State[];
	isRevealing: boolean;
	message: Line | undefined;
	lastCopy: string | undefined;
	effect: Effect | undefined;
};

export const initialState: State = {
	view: 'Graph',
	focus: undefined,
	focusBefore: undefined,
	isZoomed: false,
	overlay: undefined,
	isUntouched: true,
	chosenView: undefined,
	run: undefined,
	step: undefined,
	node: undefined,
	pinned: undefined,
	slices: new Map(),
	cursors: {},
	scroll: {},
	back: [],
	isRevealing: false,
	message: undefined,
	lastCopy: undefined,
	effect: undefined,
};

/** A view's own part of the state, as a function that reads it and one that changes it. */
export function slice<Own extends object>(initial: Own) {
	const read = (state: State) => (state.slices.get(initial) as Own | undefined) ?? initial;
	const change = (state: State, changes: Partial<Own>): State => ({
		...state,
		slices: new Map(state.slices).set(initial, {...read(state), ...changes}),
	});
	return [read, change] as const;
}

export function toggled<Item>(set: ReadonlySet<Item>, item: Item): Set<Item> {
	const copy = new Set(set);
	if (!copy.delete(item)) copy.add(item);
	return copy;
}

/** The choice that follows `current`, and the first again after the last. */
export function nextOf<Choice>(choices: readonly Choice[], current: Choice): Choice {
	return choices[(choices.indexOf(current) + 1) % choices.length] ?? current;
}

export function say(state: State, text: string): State {
	return {...state, message: [{text, tone: 'warn'}]};
}

export function showView(state: State, view: string): State {
	return {...state, view, focus: undefined, focusBefore: undefined, overlay: undefined, isZoomed: false};
}

export function withFocus(state: State, focus: PaneId): State {
	return {...state, focus, focusBefore: state.focus};
}

export function showReport(state: State, title: string, answer: Report['answer'], cursor = 0): State {
	return centred({...state, overlay: {kind: 'report', title, answer, cursor}}, 'report');
}

/** Scrolls a pane's selection to its middle. */
export function centred(state: State, id: PaneId): State {
	return {...state, scroll: {...state.scroll, [id]: undefined}};
}

/** The report on screen, which a menu may cover. */
export function shownReport({overlay}: State): Report | undefined {
	if (overlay?.kind === 'menu') return overlay.behind;
	return overlay?.kind === 'report' ? overlay : undefined;
}

export function showMenu(state: State, title: string, items: MenuItem[]): State {
	return {...state, overlay: {kind: 'menu', title, items, cursor: 0, behind: shownReport(state)}};
}

export function ask(state: State, label: string, accept: TextPrompt['accept']): State {
	return {...state, overlay: {kind: 'prompt', label, text: '', accept}};
}
