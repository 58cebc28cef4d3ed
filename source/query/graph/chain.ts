import type {Edge, Graph, Neighbours} from '../../store/graph.ts';
import {addTo, groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import {nextResources, reachable} from './reach.ts';

export type Direction = 'dependencies' | 'dependents';

/** A resource in a chain, with its twins merged; in a raw chain, any one node. */
export type ChainLink = {address: string; nodes: Node[]; distance: number};
export type Branch = {link: ChainLink; depth: number; isLast: boolean; repeats: boolean};

export type Chain = {
	start: Node[];
	direction: Direction;
	/** Every node reached, nearest first. */
	nodes: Node[];
	/** Nearest first. Only links count toward the distance. */
	links: ChainLink[];
	isRaw: boolean;
	next: Neighbours;
};

export function chainOf(graph: Graph, start: Node[], direction: Direction, isRaw = false): Chain {
	const next = graph[direction];
	const nodes = reachable(start, next);
	const own = new Set(start.map(node => linkAddress(node, isRaw)));
	const distances = new Map<string, number>();
	// One round for each step of distance: twins and plumbing join the round that reaches them.
	const seen = new Set(start);
	for (let round = [...start], distance = 1; round.length > 0; distance++) {
		const following: Node[] = [];
		for (const from of round) {
			for (const to of next(from)) {
				if (seen.has(to)) continue;
				seen.add(to);
				const address = linkAddress(to, isRaw);
				if (address && !own.has(address) && !distances.has(address)) distances.set(address, distance);
				(distances.get(address) === distance ? following : round).push(to);
			}
		}
		round = following;
	}
	const twins = groupBy(nodes, node => linkAddress(node, isRaw));
	const links = Array.from(distances, ([address, distance]) => ({address, nodes: twins.get(address) ?? [], distance}));
	return {start, direction, nodes, links, isRaw, next};
}

/** What to call a link. A left-over object goes by its key, as it does in the walk. */
export function linkName({address, nodes: [first, second]}: Pick<ChainLink, 'address' | 'nodes'>): string {
	return first?.address.role === 'deposed' && !second ? first.name : address;
}

/** Empty for plumbing, which a chain passes through. */
function linkAddress(node: Node, isRaw: boolean): string {
	if (isRaw) return node.name;
	return node.address.isResource ? node.address.shared : '';
}

/** The chain's edges that `graph` has. */
export function edgesOf({start, nodes, direction}: Chain, graph: Graph): Edge[] {
	return [...start, ...nodes].flatMap(node =>
		graph[direction](node).map(other =>
			direction === 'dependencies' ? {from: node, to: other} : {from: other, to: node},
		),
	);
}

/** The links that some nodes lead to directly. */
export function linksOf(chain: Chain): (nodes: Node[]) => ChainLink[] {
	const byAddress = new Map(chain.links.map(link => [link.address, link]));
	return nodes => {
		const addresses = new Set(
			(chain.isRaw ? nodes.flatMap(chain.next) : nextResources(nodes, chain.next)).map(node =>
				linkAddress(node, chain.isRaw),
			),
		);
		for (const own of nodes.slice(0, 1)) addresses.delete(linkAddress(own, chain.isRaw));
		return [...addresses].sort().flatMap(address => byAddress.get(address) ?? []);
	};
}

/** The links as a tree, in reading order. Each is opened once, where it is nearest. Undefined past the limits. */
export function treeOf(chain: Chain, mostLevels: number, mostLines: number): Branch[] | undefined {
	if (chain.links.length > mostLines || (chain.links.at(-1)?.distance ?? 0) > mostLevels) return undefined;
	const linksFrom = linksOf(chain);
	const children = new Map<ChainLink | undefined, ChainLink[]>();
	const home = new Map<ChainLink, ChainLink | undefined>();
	const queue: (ChainLink | undefined)[] = [undefined];
	for (const parent of queue) {
		for (const link of linksFrom(parent?.nodes ?? chain.start)) {
			addTo(children, parent, link);
			if (home.has(link)) continue;
			queue.push(link);
			home.set(link, parent);
		}
	}
	const below = (parent: ChainLink | undefined, depth: number): Branch[] =>
		(children.get(parent) ?? []).flatMap((link, index, all) => {
			const isHome = home.get(link) === parent;
			const branch = {link, depth, isLast: index === all.length - 1, repeats: !isHome && children.has(link)};
			return isHome ? [branch, ...below(link, depth + 1)] : [branch];
		});
	const branches = below(undefined, 0);
	return branches.length > mostLines ? undefined : branches;
}
