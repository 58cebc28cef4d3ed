import type {Visit} from '../../../store/facts/walks.ts';
import type {Node} from '../../../store/node.ts';

export type Certainty =
	/** Nothing else that was at work could have made it. */
	| 'alone'
	/** Others could, but then some call would have no caller. */
	| 'timing'
	/** Of those that the times allow, its requests hold this one's name, key or id. */
	| 'key'
	/** Its path names an object of this one's type, and all the requests about that object fit no other. */
	| 'object'
	/** It returned this one's error. */
	| 'error'
	/** The log names no instance, and only one block has its type. */
	| 'block'
	/** See `candidates`. */
	| 'several';

/** Who made a call. No line says so, so it is always inferred. */
export type Caller = {
	certainty: Certainty;
	/** The instance, the block, or the provider that was being configured. Missing where several fit. */
	node: Node | undefined;
	/** That node's address. A block's has no keys. */
	address: string | undefined;
	/** Those that fit, where more than one does. Empty otherwise. */
	candidates: Node[];
	/** Core's line that shows it at work. */
	line: number;
	visit?: Visit;
};

type Sighting = {node: Node; line: number; visit?: Visit};

/** `certainty` holds if they are all of one node. */
export function callerAmong(spans: readonly Sighting[], certainty: Certainty): Caller | undefined {
	const [first] = spans;
	if (!first) return undefined;
	const {node, line, visit} = first;
	const candidates = [...new Set(spans.map(span => span.node))];
	if (candidates.length > 1) return {certainty: 'several', node: undefined, address: undefined, candidates, line};
	return {certainty, node, address: node.address.instance, candidates: [], line, visit};
}
