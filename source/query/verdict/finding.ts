import type {Build} from '../../store/facts/builds.ts';
import type {HttpRequest, Rpc} from '../../store/facts/calls.ts';
import type {Crash} from '../../store/facts/errors.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';

/** `running` is only ever seen while following a log; `unknown` is a run whose end the log cannot show. */
export type Outcome = 'completed' | 'failed' | 'crashed' | 'interrupted' | 'unfinished' | 'running' | 'unknown';

/** One error, with all that the log says of it joined. */
export type Failure = {
	line: number;
	message: string;
	detail: string;
	location: string | undefined;
	node: Node | undefined;
	/** The node is deduced, not named by the error's own line. */
	isInferred: boolean;
	/** Its detail comes from a diagnostic that would fit another node as well. */
	isCauseGuessed?: boolean;
	walk: Walk | undefined;
	/** No line reports the error itself; the message says how it shows. */
	isSilent?: boolean;
	/** The block that its diagnostic points into, where nothing names the node. */
	block?: string;
	/** The lines of the diagnostics that were joined to it. */
	evidence: number[];
};

export type Running = {
	node: Node;
	/** Undefined where the log lacks the start. */
	milliseconds: number | undefined;
	lastLine: number;
	/** It had not shown that it held a parallelism slot. */
	isQueued: boolean;
	/** How many resources wait on it; undefined without a graph. */
	waiting: number | undefined;
	/** The provider call that it was waiting on. Always inferred. */
	call: HttpRequest | Rpc | undefined;
};

export type Finding = {
	/** `running` is what `stuck` would be, in a run that is still live. */
	kind: 'panic' | 'cycle' | 'error' | 'stuck' | 'running' | 'retry' | 'warning';
	message: string;
	line: number;
	nodes: Node[];
	/** The graph in which it occurred. */
	build: Build | undefined;
	detail?: string;
	location?: string;
	isInferred?: boolean;
	/** The log records no ends, so the nodes may have finished. */
	isDoubtful?: boolean;
	evidence?: number[];
	/** What this finding kept from running. */
	skipped?: Node[];
	/** Errors that only follow from it. */
	consequences?: Failure[];
	crash?: Crash;
	/** Those of a crash's nodes that had begun when it happened. */
	inFlight?: Node[];
	running?: Running[];
};

export function walkAt(walks: readonly Walk[], {line}: Pick<Moment, 'line'>): Walk | undefined {
	return walks.findLast(walk => walk.line <= line);
}

export function nodesOf(items: readonly {node: Node | undefined}[]): Node[] {
	return [...new Set(items.flatMap(({node}) => node ?? []))];
}

export const firstLine = (text: string) => text.split('\n', 1)[0]!.trim();
