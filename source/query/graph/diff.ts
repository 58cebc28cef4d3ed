import type {Step} from '../../store/facts/builds.ts';
import type {Edge, Graph} from '../../store/graph.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {graphBefore, graphOf} from './graphs.ts';

export type Changes<Item> = {added: Item[]; removed: Item[]};
export type Diff = {nodes: Changes<Node>; edges: Changes<Edge>};
export type DiffSize = {nodes: {added: number; removed: number}; edges: {added: number; removed: number}};

export const isReliable = (
	graph: Graph | undefined,
): graph is Graph & {doubt: Exclude<Graph['doubt'], 'cut' | 'ambiguous'>} =>
	graph !== undefined && graph.doubt !== 'cut' && graph.doubt !== 'ambiguous';

/** With `mostEdges`, it stops once it has that many changed edges. */
export function diffGraphs(before: Graph, after: Graph, mostEdges = Number.POSITIVE_INFINITY): Diff {
	const diff: Diff = {nodes: {added: [], removed: []}, edges: {added: [], removed: []}};
	if (before === after) return diff;
	diff.nodes.added = after.nodes.filter(node => !before.has(node));
	diff.nodes.removed = before.nodes.filter(node => !after.has(node));
	for (const from of [...after.nodes, ...diff.nodes.removed]) {
		const {added, removed} = diffLists(before.dependencies(from), after.dependencies(from));
		for (const to of added) diff.edges.added.push({from, to});
		for (const to of removed) diff.edges.removed.push({from, to});
		if (diff.edges.added.length + diff.edges.removed.length > mostEdges) break;
	}
	return diff;
}

export function diffLists<Item>(before: readonly Item[], after: readonly Item[]): Changes<Item> {
	if (before.length === after.length && before.every((item, index) => item === after[index]))
		return {added: [], removed: []};
	return {added: without(after, before), removed: without(before, after)};
}

function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
	if (others.length <= 16) return items.filter(item => !others.includes(item));
	const set = new Set(others);
	return items.filter(item => !set.has(item));
}

/** The graphs on both sides of a step, where the log tells both. */
export function graphsAround(trace: Trace, step: Step): [before: Graph, after: Graph] | undefined {
	const [before, after] = [graphBefore(trace, step), graphOf(trace, step)];
	return isReliable(before) && isReliable(after) ? [before, after] : undefined;
}

export const diffSizeOf = memo(
	(trace: Trace, step: Step): DiffSize | undefined => {
		const graphs = step.result === 'unchanged' ? undefined : graphsAround(trace, step);
		if (!graphs)
			return step.result === 'unchanged' ? {nodes: {added: 0, removed: 0}, edges: {added: 0, removed: 0}} : undefined;
		const [before, after] = graphs;
		let nodes = 0;
		let edges = 0;
		for (const node of after.nodes) {
			if (!before.has(node)) nodes++;
			edges += without(after.dependencies(node), before.dependencies(node)).length;
		}
		return {
			nodes: {added: nodes, removed: before.nodes.length + nodes - after.nodes.length},
			edges: {added: edges, removed: before.edgeCount + edges - after.edgeCount},
		};
	},
	(_, step) => [step, step.result, step.dump?.end, step.dump?.isWhole],
);

export function changesNothing(size: DiffSize | undefined): boolean {
	return size !== undefined && size.nodes.added + size.nodes.removed + size.edges.added + size.edges.removed === 0;
}
