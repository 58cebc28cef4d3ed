import type {WalkKind} from '../../terraform/graph-kinds.ts';
import type {Node} from '../node.ts';
import type {Build} from './builds.ts';
import type {Moment} from './moment.ts';

export type Walk = Moment & {
	kind: WalkKind;
	build: Build | undefined;
	/** Visits to `root` are left out: every sub-graph has one. */
	visits: Visit[];
	lastRootLine: number;
	skips: {node: Node; line: number}[];
	/** Whether the end of each visit is logged; before 0.6.7 it is not. */
	logsEnds: boolean;
	/** Changes seen to start where no visit is logged, as below trace level. */
	applies: Map<Node, Moment & {doneLine?: number; failure?: Moment}>;
	/** How many changes ended. At debug level the line that shows it names no resource. */
	stateUpdates: number;
	/** The latest "is waiting for" of each node, kept only where the log lacks the start of the walk. */
	waits: Map<Node, Moment & {on: Node}> | undefined;
	/** Where the clock was first seen to have been set back, and by at least how much. */
	clockSteps: {line: number; milliseconds: number}[];
};

export function newWalk(kind: WalkKind, at: Moment): Walk {
	return {
		kind,
		line: at.line,
		time: at.time,
		build: undefined,
		visits: [],
		lastRootLine: 0,
		skips: [],
		logsEnds: false,
		applies: new Map(),
		stateUpdates: 0,
		waits: undefined,
		clockSteps: [],
	};
}

export type StageKind = 'upgrade' | 'refresh' | 'plan' | 'apply' | 'read';

/** A part of an instance's work, from core's last line before a call to its provider to the first line after it. */
export type Stage = Moment & {
	kind: StageKind;
	/** Zero while it is open. */
	endLine: number;
	endTime: number;
};

const noStages: readonly Stage[] = [];

export class Visit {
	readonly node: Node;
	readonly line: number;
	readonly time: number;
	/** Whether it does a resource instance's own work. */
	isInstance = false;
	/** When it first showed that it held one of the parallelism slots. */
	work: Moment | undefined = undefined;
	stages = noStages;
	/** How many visits held or wanted a slot when it began, itself included. */
	contenders = 1;
	/** Non-zero once it expands into a sub-graph. */
	expandLine = 0;
	/** Zero while it is open. */
	endLine = 0;
	endTime: number;
	/** The latest line that tells what it is doing. */
	lastLine: number;
	hasFailedChild = false;
	/** An open visit with the same name, which this one hides. */
	outer: Visit | undefined = undefined;

	constructor(node: Node, line: number, time: number) {
		this.node = node;
		this.line = this.lastLine = line;
		this.time = this.endTime = time;
	}
}
