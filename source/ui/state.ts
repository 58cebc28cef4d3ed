import type {Answer} from '../present/answer.ts';
import type {Guard} from '../present/guard.ts';
import type {Direction} from '../query/graph/chain.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Visit, Walk} from '../store/facts/walks.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import type {Line} from '../terminal/cells.ts';

export const views = ['graph', 'problems', 'time', 'log', 'calls'] as const;
export type View = (typeof views)[number];

export type PaneId =
	| 'steps'
	| 'nodes'
	| 'detail'
	| 'findings'
	| 'finding'
	| 'phases'
	| 'gantt'
	| 'log'
	| 'groups'
	| 'calls'
	| 'report'
	| 'search';

/** What the reducer and the panes may look at, but not change. */
export type World = {
	trace: Trace;
	guard: Guard;
	columns: number;
	rows: number;
	/** From 0 to 1 while the log is being read. */
	loading: number | undefined;
};

export type MenuItem = {label: string; choose(state: State, world: World): State};

export type Modal =
	/** With `whyFrom`, the match is the other end of a "why". `twin` is -1 on the address itself. */
	| {kind: 'search'; text: string; cursor: number; twin: number; whyFrom?: Node}
	| {kind: 'prompt'; label: string; text: string; accept(state: State, text: string, world: World): State}
	| {kind: 'menu'; title: string; items: MenuItem[]; cursor: number; behind?: Modal}
	/** `answer` is asked again when secrets are revealed or masked. */
	| {kind: 'report'; title: string; answer(guard: Guard): Answer; cursor: number};

/** What the reducer asks the outside to do. */
export type Effect =
	{kind: 'quit'} | {kind: 'copy' | 'show'; text: string} | {kind: 'save'; text: string; name: string};

export type TreeState = {
	direction: Direction;
	isGrouped: boolean;
	hidesPlumbing: boolean;
	/** Rows are named by the path of node ids that leads to them, so they keep their names from step to step. */
	open: ReadonlySet<string>;
	selected: string | undefined;
};

export type TimeState = {
	walk: Walk | undefined;
	/** The selected visit, which stays selected as a live log adds rows. */
	visit?: Visit;
	sort: 'start' | 'work' | 'queue' | 'slack';
	group: 'nothing' | 'module' | 'type';
	open: ReadonlySet<string>;
	filter: string;
	showsAll: boolean;
	zoom: number;
	/** The time at the left edge. */
	from: number;
};

export type LogState = {
	/** Infinite while the view follows the end. */
	line: number;
	level: number;
	source: number | undefined;
	node: Node | undefined;
	search: string;
	showsOnlyMatches: boolean;
	unfolded: ReadonlySet<number>;
	wraps: boolean;
	/** The line that was last opened as evidence. It wraps even while others do not. */
	cited: number | undefined;
	/** A move to the next match, which waits for the search to get there. */
	seeking: {from: number; direction: 1 | -1} | undefined;
};

export type State = {
	view: View;
	focus: PaneId;
	modal: Modal | undefined;
	/** Until the first key, the selection follows the verdict. */
	isUntouched: boolean;
	step: Step | undefined;
	/** The selected row of the step list, where it is not `step`'s own. */
	stepRow: string | undefined;
	openSteps: ReadonlySet<string>;
	node: Node | undefined;
	tree: TreeState;
	detailOf: 'step' | 'node';
	pinned: Step | undefined;
	isZoomed: boolean;
	time: TimeState;
	log: LogState;
	/** For panes whose rows have no identity of their own. */
	cursors: Partial<Record<PaneId, number>>;
	/** Where jumps came from. */
	back: readonly State[];
	isRevealing: boolean;
	message: Line | undefined;
	lastCopy: string | undefined;
	effect: Effect | undefined;
};

export const unfilteredLog = {level: 0, source: undefined, node: undefined, showsOnlyMatches: false};

export const initialState: State = {
	view: 'graph',
	focus: 'nodes',
	modal: undefined,
	isUntouched: true,
	step: undefined,
	stepRow: undefined,
	openSteps: new Set(),
	node: undefined,
	tree: {direction: 'dependencies', isGrouped: false, hidesPlumbing: false, open: new Set(), selected: undefined},
	detailOf: 'node',
	pinned: undefined,
	isZoomed: false,
	time: {
		walk: undefined,
		sort: 'start',
		group: 'nothing',
		open: new Set(),
		filter: '',
		showsAll: false,
		zoom: 1,
		from: 0,
	},
	log: {...unfilteredLog, line: 1, search: '', unfolded: new Set(), wraps: false, cited: undefined, seeking: undefined},
	cursors: {},
	back: [],
	isRevealing: false,
	message: undefined,
	lastCopy: undefined,
	effect: undefined,
};

export function toggled<Item>(set: ReadonlySet<Item>, item: Item): Set<Item> {
	const copy = new Set(set);
	if (!copy.delete(item)) copy.add(item);
	return copy;
}

export function say(state: State, text: string): State {
	return {...state, message: [{text, tone: 'warn'}]};
}
