import {isPreparing} from '../../query/graph/resources.ts';
import {inNaturalOrder} from '../../query/natural-order.ts';
import {FirstCall, looksLikeId} from '../../query/search/first-call.ts';
import {type Group, type Match, searchIndexOf} from '../../query/search/search.ts';
import {lastOnly, lastOnlyAsLogGrows} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Search, World} from '../state.ts';

const resultsFor = lastOnly((trace, text: string) => searchIndexOf(trace).search(text));
const firstCallWith = lastOnlyAsLogGrows((trace, id: string) => new FirstCall(trace, id));

/** The search of the calls, for an id that is in no name and that the console does not give. */
export function callSearchFor({trace, loading}: World, text: string): FirstCall | undefined {
	const id = text.trim();
	const isWanted = loading === undefined && looksLikeId(id) && resultsFor(trace, text).matches.length === 0;
	return isWanted ? firstCallWith(trace, id) : undefined;
}

function callMatches(world: World, text: string): Match[] {
	const found = callSearchFor(world, text)?.found;
	const group = found && searchIndexOf(world.trace).groupOf(found.node.address.config);
	return group ? [{group, instance: found.node, score: 0, request: found.request}] : [];
}

/** The `telling` twins come first. The rest only repeat the address, so they show once Tab steps down. */
const twinsIn = lastOnly((_, group: Group | undefined) => {
	const all = group && group.nodes.length > 1 ? inNaturalOrder(group.nodes, node => node.name) : [];
	const isTelling = (node: Node) => node.name !== group?.address && !isPreparing(node);
	const telling = all.filter(isTelling);
	return {telling, twins: [...telling, ...all.filter(node => !isTelling(node))]};
});

/** What a search has found, which match is selected, and that one's twins and instances. */
export function selectionIn(world: World, search: Search) {
	const {matches: named, terms} = resultsFor(world.trace, search.text);
	const matches = named.length > 0 ? named : callMatches(world, search.text);
	const cursor = Math.min(search.cursor, matches.length - 1);
	return {matches, terms, cursor, ...twinsIn(world.trace, matches[cursor]?.group)};
}
