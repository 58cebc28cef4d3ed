import type {Step} from '../../store/facts/builds.ts';
import type {Edge} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {knownDirectGraphOf, knownGraphOf} from './graphs.ts';
import {explain, type Hop} from './origins.ts';
import {shortestPath} from './reach.ts';

export type Why = {
	step: Step;
	from: Node[];
	to: Node[];
	/** `reverse`: it is `to` that waits for `from`. */
	direction: 'forward' | 'reverse' | 'none';
	/** A shortest path by the edges that the graph has. */
	path: Hop[];
	/** A shorter one, if the direct dependencies that transitive reduction dropped give one. */
	direct: Hop[] | undefined;
};

export function why(trace: Trace, step: Step, from: Node[], to: Node[]): Why {
	const graph = knownGraphOf(trace, step);
	// What closes a module or the graph has an edge to all that it encloses, which is nobody's written dependency.
	const writtenDependencies = (node: Node) =>
		(node.address.role === 'close' || node.address.kind === 'meta'
			? graph
			: knownDirectGraphOf(trace, step)
		).dependencies(node);
	for (const [direction, start, goal] of [['forward', from, to] as const, ['reverse', to, from] as const]) {
		const goals = new Set(goal);
		const path = shortestPath(start, node => goals.has(node), graph.dependencies);
		if (!path) continue;
		const direct = shortestPath(start, node => goals.has(node), writtenDependencies) ?? path;
		const hops = (nodes: Node[]) => explain(trace, step, edgesAlong(nodes));
		return {
			step,
			from,
			to,
			direction,
			path: hops(path),
			direct: direct.length < path.length ? hops(direct) : undefined,
		};
	}
	return {step, from, to, direction: 'none', path: [], direct: undefined};
}

export function explainLoop(trace: Trace, step: Step, loop: readonly Node[]): Hop[] {
	return explain(trace, step, edgesAlong([...loop, ...loop.slice(0, 1)]));
}

function edgesAlong(path: readonly Node[]): Edge[] {
	return path.flatMap((from, index) => path.slice(index + 1, index + 2).map(to => ({from, to})));
}
