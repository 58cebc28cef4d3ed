import type {Build} from '../../store/facts/builds.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Running} from './at-work.ts';
import type {Ending} from './ending/ending.ts';
import type {Failure} from './failures/failure.ts';
import type {finders} from './findings/index.ts';

/** `running` is a run whose log is still being written; `unknown` is one whose end the log cannot show. */
export type Outcome = 'completed' | 'failed' | 'crashed' | 'interrupted' | 'unfinished' | 'running' | 'unknown';

/** What every finding has. Each kind adds facts of its own, and has its words in present/verdict/findings. */
export type FindingBase = {
	/** A `cause` made the run fail, a `state` tells where it stands short of its end, and a `remark` is no problem. */
	weight: 'cause' | 'state' | 'remark';
	line: number;
	nodes: Node[];
	/** The graph in which it occurred. */
	build: Build | undefined;
	/** No line says it outright. */
	isInferred?: boolean;
	/** Further lines that bear it out. */
	evidence?: number[];
	/** The errors that it accounts for, which no later finder gets. */
	explains?: Failure[];
	/** What it kept from running. */
	skipped?: Node[];
	/** Set where its nodes were at work, and have not failed. */
	running?: Running[];
};

export type Finding = ReturnType<(typeof finders)[keyof typeof finders][number]>[number];

/** What a finder is given. */
export type Inquiry = {
	trace: Trace;
	run: Run;
	ending: Ending;
	/** When the run was asked to stop. */
	stop: Moment | undefined;
	/** Every error of the run, and those that no earlier finding explains. */
	failures: readonly Failure[];
	unexplained: readonly Failure[];
	/** What the finders before this one found. */
	found: readonly FindingBase[];
	/** The outcome, going by what has been found so far. */
	outcome(): Outcome;
};

export function walkAt(walks: readonly Walk[], {line}: Pick<Moment, 'line'>): Walk | undefined {
	return walks.findLast(walk => walk.line <= line);
}

export function nodesOf(items: readonly {node?: Node | undefined}[]): Node[] {
	return [...new Set(items.flatMap(({node}) => node ?? []))];
}
