import type {Visit} from '../../../store/facts/walks.ts';
import type {Node} from '../../../store/node.ts';

/** Who made a call. No line says so, so it is always inferred. */
export type Caller = {
	/**
	 * `alone`: nothing else that was at work could have made it. `timing`: others could, but then some call would have
	 * no caller. `key`: its requests hold this instance's key or id. `error`: it returned this instance's error.
	 * `block`: the log names no instance, and one block has this type. `several`: see `candidates`.
	 */
	certainty: 'alone' | 'timing' | 'key' | 'error' | 'block' | 'several';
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
export function callerAmong(spans: readonly Sighting[], certainty: Caller['certainty']): Caller | undefined {
	const [first] = spans;
	if (!first) return undefined;
	const {node, line, visit} = first;
	const candidates = [...new Set(spans.map(span => span.node))];
	if (candidates.length > 1) return {certainty: 'several', node: undefined, address: undefined, candidates, line};
	return {certainty, node, address: node.address.instance, candidates: [], line, visit};
}
