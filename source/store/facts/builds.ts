import type {BuildKind} from '../../terraform/graph-kinds.ts';
import type {Dump} from '../dump.ts';
import type {Node} from '../node.ts';
import type {Moment} from './moment.ts';
import type {Run} from './run.ts';
import type {Walk} from './walks.ts';

export type Build = Moment & {
	id: number;
	run: Run;
	kind: BuildKind;
	parent: Build | undefined;
	steps: Step[];
	isFinished: boolean;
	endTime: number;
	walk: Walk | undefined;
	/** The lines that explain edges. They are bulky and seldom needed, so they are read on demand. */
	noteLines: number[] | undefined;
};

export type Step = Moment & {
	name: string;
	build: Build;
	dump: Dump | undefined;
	/**
	 * `changed` has a dump; `silent` steps leave no word of their result; `inferred` stands for a build logged below
	 * trace level.
	 */
	result: 'changed' | 'unchanged' | 'silent' | 'inferred';
	isNested: boolean;
};

export type Removal = {
	node: Node;
	line: number;
	build: Build;
	/** `target` is targeting by either flag; `excluded` is a node that was never added, since nothing depends on it. */
	reason: 'target' | 'unused' | 'excluded';
	/** The flag behind a `target` removal. Undefined where the arguments do not show it, as with a saved plan. */
	flag: '-target' | '-exclude' | undefined;
};

/** A line's word that `from` waits for `to`, or with `cancels` that it does not after all. */
export type Claim = {from: Node; to: Node; line: number; cause: ClaimCause; cancels?: boolean};
export type ClaimCause = 'reference' | 'provider' | 'module' | 'destroy order' | 'create_before_destroy';

/** What a build's note lines say. */
export type Notes = {claims: Claim[]; nodes: Set<Node>};
