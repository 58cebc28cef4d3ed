import type {Neighbours} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';

/** Everything that the starting nodes lead to, nearest first, without them. */
export function reachable(start: readonly Node[], next: Neighbours): Node[] {
	let seen = new Uint8Array(1024);
	const isNew = ({id}: Node) => {
		if (id >= seen.length) {
			const larger = new Uint8Array(id * 2);
			larger.set(seen);
			seen = larger;
		}
		if (seen[id]) return false;
		seen[id] = 1;
		return true;
	};
	const queue = start.filter(isNew);
	const own = queue.length;
	for (const from of queue) for (const node of next(from)) if (isNew(node)) queue.push(node);
	return queue.slice(own);
}

/** The nodes on a shortest path of at least one edge from a starting node to a goal. */
export function shortestPath(
	start: readonly Node[],
	isGoal: (node: Node) => boolean,
	next: Neighbours,
): Node[] | undefined {
	const cameFrom = new Map<Node, Node | undefined>(start.map(node => [node, undefined]));
	for (const from of cameFrom.keys()) {
		for (const to of next(from)) {
			if (isGoal(to)) {
				const path = [to];
				for (let node: Node | undefined = from; node; node = cameFrom.get(node)) path.push(node);
				return path.reverse();
			}
			if (!cameFrom.has(to)) cameFrom.set(to, from);
		}
	}
	return undefined;
}

/** The resources that a node leads to through nothing but variables, locals, outputs and other plumbing. */
export function nextResources(start: readonly Node[], next: Neighbours): Node[] {
	const own = new Set(start);
	return reachable(start, node => (node.address.isResource && !own.has(node) ? [] : next(node))).filter(
		node => node.address.isResource,
	);
}
