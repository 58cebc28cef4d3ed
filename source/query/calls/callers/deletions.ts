import type {HttpRequest} from '../../../store/facts/calls.ts';
import {addTo, groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {type Naming, requestText, wordsIn} from './errand.ts';

type Known = {node: Node; request: HttpRequest};

/** A shorter word, such as a number in a list, is one request's alone by chance. */
const shortestWord = 4;

export const isDeletion = ({address}: Node) => address.role === 'destroy';

/**
 * Names a deletion by the words that only its instance's refresh used, and a refresh by those of the deletion.
 * A creation is never named so: it may take over another instance's name, as when the indexes of a `count` shift.
 */
export function namesAcrossDeletion(trace: Trace, known: Known[]): Naming {
	const usersByWord = new Map<string, Node[]>();
	for (const {node, request} of known) {
		for (const word of new Set(wordsIn(requestText(trace, request)))) addTo(usersByWord, word, node);
	}
	const ownWords = [...usersByWord].flatMap(([word, [node, ...others]]) =>
		node && others.length === 0 && word.length >= shortestWord ? {word, node} : [],
	);
	const byInstance = groupBy(ownWords, ({node}) => node.address.instance);
	return asked => {
		const own = byInstance.get(asked.address.instance) ?? [];
		return own.filter(({node}) => isDeletion(node) !== isDeletion(asked)).map(({word}) => word);
	};
}
