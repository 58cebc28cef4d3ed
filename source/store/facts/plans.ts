import type {Node} from '../node.ts';
import type {Moment} from './moment.ts';

/** `read` is a data source that is put off until apply. `none` leaves the object as it is. */
export type Action = 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget' | 'none';

/** How a replacement goes. With `keeps old`, the old object is forgotten rather than deleted. */
export type ReplaceOrder = 'delete first' | 'create first' | 'keeps old';

/** A line's word on what happens to one object. */
export type Planned = {
	line: number;
	/** The instance, without a suffix. */
	node: Node;
	action: Action;
	order?: ReplaceOrder;
	/** The key of an object that an earlier replacement left behind. */
	deposed?: string;
};

export type ReasonKind =
	/** By `replace_triggered_by`. */
	| 'triggered'
	/** By `-replace`. */
	| 'requested'
	| 'tainted'
	/** An attribute cannot be updated in place. */
	| 'forced'
	/** It takes `create_before_destroy` from a resource that depends on it. */
	| 'inherited order'
	| 'block removed'
	| 'key removed'
	| 'module removed'
	/** A replacement left it behind. */
	| 'deposed'
	/** The whole plan is to destroy. */
	| 'destroy'
	| 'unknown arguments'
	| 'dependency changes'
	/** A data source in a `check` block is always read again. */
	| 'check'
	| 'drift'
	| 'deleted outside'
	/** The state has no object for it. */
	| 'new';

export type Reason = {
	kind: ReasonKind;
	line: number;
	/** The resource that triggered it, or that it inherits from. */
	other?: Node;
	/** Names only, never values. */
	attributes?: string[];
	isInferred?: boolean;
};

/** An attribute that the console shows as changing. Its values are not kept. */
export type ShownAttribute = {name: string; forcesReplacement: boolean; isUnknown: boolean};

/** A change as the console or its `-json` form shows it. */
export type Shown = Planned & {attributes: ShownAttribute[]; movedFrom?: Node};

/** `from` and `to` are instances, whole resources or module instances. */
export type Move = {line: number; from: Node; to: Node};

export type Import = {line: number; id: string | undefined};

/** An apply came back unlike what was planned. `attributes` leaves out those that are empty either way. */
export type Surprise = Moment & {node: Node; attributes: string[]};

/** What a run's lines say of its plan. */
export class PlanFacts {
	/** The end of each instance's planning, in every walk. */
	readonly recorded: (Planned & Moment)[] = [];
	/** What the latest apply graph was built from. It is all that a saved plan leaves. */
	listed: Planned[] = [];
	/** Through 0.11, the same list, but with addresses that lack their module. */
	listedLocally: (Omit<Shown, 'node'> & {address: string})[] = [];
	/** The start of each call that applies a change. A replacement has two: a `create` and a `delete`. */
	readonly begun: (Planned & Moment)[] = [];
	/** The latest plan on the console. */
	shown: Shown[] = [];
	/** By instance, or by block where the line names no instance. */
	readonly reasons = new Map<Node, Reason[]>();
	readonly moves: Move[] = [];
	readonly imports = new Map<Node, Import>();
	/** By a data source's block: the latest line that lists the resources that can put it off. */
	readonly dataDependencyLines = new Map<Node, number>();
	readonly surprises: Surprise[] = [];
}
