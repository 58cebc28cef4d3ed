import type {Direction} from '../../../query/graph/chain.ts';
import {byName, directGraphOf, graphOf} from '../../../query/graph/graphs.ts';
import {reachable, shortestPath} from '../../../query/graph/reach.ts';
import {distinctResources} from '../../../query/graph/resources.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Graph} from '../../../store/graph.ts';
import {groupBy} from '../../../store/groups.ts';
import {lastOnly, lastOnlyAsLogGrows} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import {baselineOf} from './selection.ts';

export type TreeRow = {
	key: string;
	parent: TreeRow | undefined;
	isLast: boolean;
	isOpen: boolean;
	/** A module's row has no node. */
	node: Node | undefined;
	module?: {path: string; size: number};
	/** It is one of its own ancestors, or is already open in an earlier row. */
	repeats?: 'cycle' | TreeRow;
};

export type Tree = {
	graph: Graph;
	baseline: Graph | undefined;
	/** Removed nodes too. */
	tops: Node[];
	childrenOf(node: Node): readonly Node[];
	/** Much quicker than listing them, and asked of every row on screen. */
	hasChildren(node: Node): boolean;
	/** A resource, and not a twin that only prepares one. */
	isWorking(node: Node): boolean;
};

export const moduleKey = (path: string) => `m${path}`;

export function topKey(node: Node, isGrouped: boolean): string {
	return isGrouped ? `${moduleKey(node.address.module)}/${node.id}` : String(node.id);
}

export const treeOf = lastOnly(
	(trace, step: Step, pinned: Step | undefined, direction: Direction, hidesPlumbing: boolean): Tree | undefined => {
		const graph = graphOf(trace, step);
		if (!graph) return undefined;
		const baseline = baselineOf(trace, step, pinned);
		const removed = baseline && baseline !== graph ? baseline.nodes.filter(node => !graph.has(node)) : [];
		const all = removed.length > 0 ? [...graph.nodes, ...removed].sort(byName) : graph.nodes;
		const working = distinctResources(all);
		const isWorking = new Set(working);
		const next = (node: Node) => (graph.has(node) ? directGraphOf(trace, step)! : baseline!)[direction](node);
		const ranked = (nodes: readonly Node[]) => [
			...nodes.filter(node => isWorking.has(node)),
			...nodes.filter(node => !isWorking.has(node)),
		];
		function childrenOf(node: Node): readonly Node[] {
			if (hidesPlumbing) {
				const throughPlumbing = (other: Node) => (other !== node && isWorking.has(other) ? [] : next(other));
				return reachable([node], throughPlumbing)
					.filter(other => isWorking.has(other))
					.sort(byName);
			}
			const own = next(node);
			const before = baseline && baseline !== graph ? baseline[direction](node) : [];
			return ranked(before.length > 0 ? [...new Set([...own, ...before])] : own);
		}
		const hasChildren = (node: Node) =>
			hidesPlumbing
				? shortestPath([node], other => isWorking.has(other), next) !== undefined
				: next(node).length > 0 || (baseline?.[direction](node).length ?? 0) > 0;
		return {
			graph,
			baseline,
			hasChildren,
			tops: hidesPlumbing ? working : ranked(all),
			childrenOf,
			isWorking: node => isWorking.has(node),
		};
	},
);

/** A closed row at the top is the same in every tree, and each fold would otherwise make tens of thousands anew. */
const closedRowsOf = lastOnlyAsLogGrows(() => new Map<Node, TreeRow>());

export const treeRowsOf = lastOnly((trace, tree: Tree, isGrouped: boolean, open: ReadonlySet<string>): TreeRow[] => {
	const rows: TreeRow[] = [];
	const closedRows = closedRowsOf(trace);
	const addTop = (top: Node, module: TreeRow | undefined) => {
		const known = module ? undefined : closedRows.get(top);
		const closed = known ?? {key: topKey(top, isGrouped), node: top, parent: module, isLast: true, isOpen: false};
		if (!known && !module) closedRows.set(top, closed);
		if (!open.has(closed.key)) return rows.push(closed);
		const openAt = new Map<Node, TreeRow>();
		for (const stack: TreeRow[] = [{...closed}]; stack.length > 0; ) {
			const row = stack.pop()!;
			const earlier = openAt.get(row.node!);
			rows.push(row);
			if (earlier) row.repeats = isBelow(row, earlier) ? 'cycle' : earlier;
			if (earlier || !open.has(row.key)) continue;
			row.isOpen = true;
			openAt.set(row.node!, row);
			for (const [index, node] of tree.childrenOf(row.node!).toReversed().entries()) {
				stack.push({key: `${row.key}/${node.id}`, node, parent: row, isLast: index === 0, isOpen: false});
			}
		}
		return rows.length;
	};
	if (!isGrouped) for (const top of tree.tops) addTop(top, undefined);
	for (const [path, nodes] of isGrouped
		? [...groupBy(tree.tops, node => node.address.module)].sort(([a], [b]) => (a < b ? -1 : 1))
		: []) {
		const key = moduleKey(path);
		const module: TreeRow = {
			key,
			node: undefined,
			module: {path, size: nodes.length},
			parent: undefined,
			isLast: true,
			isOpen: open.has(key),
		};
		rows.push(module);
		if (module.isOpen) for (const top of nodes) addTop(top, module);
	}
	return rows;
});

function isBelow(row: TreeRow, ancestor: TreeRow): boolean {
	for (let above = row.parent; above; above = above.parent) if (above === ancestor) return true;
	return false;
}

/** The keys that open everything below a row, each node once, up to a size that stays readable. */
export function keysBelow(tree: Tree, {key, node}: TreeRow, most = 500): string[] {
	const keys = new Map<Node, string>(node ? [[node, key]] : []);
	for (const [parent, parentKey] of keys) {
		for (const child of tree.childrenOf(parent))
			if (keys.size < most && !keys.has(child)) keys.set(child, `${parentKey}/${child.id}`);
	}
	return [key, ...keys.values()];
}
