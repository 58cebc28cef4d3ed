import type {Graph} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';
import {componentsOf} from './components.ts';
import {shortestPath} from './reach.ts';

export type Cycle = {
	/** In edge order; the last waits for the first. */
	loop: Node[];
	/** How many nodes lie on loops that touch this one. */
	tangled: number;
	/** False where the component was too large to try every node. */
	isShortest: boolean;
};

/** Nodes to visit in one component. Past it, the loop is the shortest through the nodes tried so far. */
const searchBudget = 400_000;

/** The shortest loop in each strongly connected component. */
export function cyclesIn(graph: Graph): Cycle[] {
	return tanglesIn(graph)
		.flatMap(component => {
			const members = new Set(component);
			const within = (node: Node) => graph.dependencies(node).filter(to => members.has(to));
			// Starting at a resource makes the loop read from something that the user wrote.
			const starts = component.toSorted((a, b) => order(a) - order(b));
			let best: Node[] | undefined;
			const tried = starts.slice(0, Math.ceil(searchBudget / component.length));
			for (const start of tried) {
				const path = shortestPath([start], node => node === start, within);
				if (path && (!best || path.length < best.length)) best = path;
			}
			return best
				? [{loop: best.slice(0, -1), tangled: component.length, isShortest: tried.length === starts.length}]
				: [];
		})
		.sort((a, b) => orderOfFirst(a.loop) - orderOfFirst(b.loop));
}

const order = (node: Node) => node.id + (node.address.isResource ? 0 : 2 ** 30);

const orderOfFirst = ([first]: Node[]) => (first ? order(first) : 0);

/** The strongly connected components that hold a loop. */
export function tanglesIn(graph: Graph): Node[][] {
	const components = componentsOf(graph.nodes, graph.dependencies, graph.dependents);
	return components.filter(([first, second]) => second !== undefined || graph.hasEdge(first, first));
}
