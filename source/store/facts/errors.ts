import type {Node} from '../node.ts';
import type {Plugin, Rpc} from './calls.ts';
import type {Place} from './place.ts';
import type {Walk} from './walks.ts';

/** A kind of error that a query reasons about. The parser tells them by their words. */
export type Meaning =
	| 'cycle'
	| 'lost plugin'
	/** A validation, precondition, postcondition or assertion, which a test may expect to fail. */
	| 'failed condition'
	| 'failed check'
	| 'state lock'
	| 'state not saved'
	/** The state went to `errored.tfstate`. */
	| 'state rescued'
	| 'inconsistent plan'
	| 'inconsistent result'
	| 'already exists'
	| 'no connection'
	| 'denied'
	| 'timeout';

/** What suggests a failure: a provisioner aborted, a new object was tainted, or a sub-graph had errors. */
export type Hint = 'provisioner' | 'creation' | 'sub-graph';

export type NodeError = {
	line: number;
	message: string;
	meanings: Meaning[];
	node: Node | undefined;
	/** Whether the node is deduced from neighbouring lines. */
	isInferred: boolean;
	/** `hint` only suggests a failure, and counts where the version logs nothing better. */
	weight: 'error' | 'warning' | 'hint';
	/** Missing for a hint that has the error's own words. */
	sign?: Hint;
	walk: Walk | undefined;
};

export type Diagnostic = {
	line: number;
	origin: 'console' | 'provider';
	isError: boolean;
	summary: string;
	detail: string;
	meanings: Meaning[];
	/** The instance that it names. */
	node?: Node;
	place?: Place;
	/** The call that returned it, if a provider logged it. */
	rpc?: Rpc;
	/** The block that it points into, without its module: `aws_instance.web`, or only the type. */
	block?: string;
};

export type Crash = {
	line: number;
	kind: 'panic' | 'signal' | 'exit';
	message: string;
	/** Missing where Terraform itself crashed. */
	plugin: Plugin | undefined;
	/** For an exit before the plugin answered Terraform's handshake: how long it had had. */
	unreadyFor?: number | undefined;
	/** The node whose visit panicked. */
	node?: Node;
	frame?: {call: string; location: string; line: number};
};
