import {inNaturalOrder} from '../../../../query/natural-order.ts';
import {groupBy} from '../../../../store/groups.ts';
import {lastOnly, lastOnlyAsLogGrows} from '../../../../store/memo.ts';
import type {Node} from '../../../../store/node.ts';
import type {Outline, OutlinePlace} from './outline.ts';

/** A key is the path of node ids that leads to its row, so it stays the same from step to step. */
type Branch = {key: string; parent: TreeRow | undefined; isLast: boolean; isOpen: boolean};

/** `repeats` is set on one of its own ancestors, and on a node that an earlier row has open. */
export type NodeRow = Branch & {kind: 'node'; node: Node; repeats?: 'cycle' | NodeRow};

export type TreeRow =
	| NodeRow
	| (Branch & {kind: 'module'; node?: undefined; path: string; size: number})
	/** The fold that holds the instances of `node`. */
	| (Branch & {kind: 'instances'; node: Node})
	| (Branch & {kind: 'instance'; node: Node});

/** Past this many open rows, a tree is no longer read. */
const mostOpenedAtOnce = 500;

export const moduleKey = (path: string) => `m${path}`;
const childKey = (parent: string, node: Node) => `${parent}/${node.id}`;
const instancesKey = (parent: string) => `${parent}/instances`;

export function topKey(node: Node, isGrouped: boolean): string {
	return isGrouped ? childKey(moduleKey(node.address.module), node) : String(node.id);
}

/** A single instance needs no row of its own. */
export const listsInstances = (outline: Outline, top: Node) => outline.instancesOf(top).length > 1;

/** The keys of the rows that lead to a place, ending with its own. */
export function keysTo(outline: Outline, {top, instance}: OutlinePlace, isGrouped: boolean): string[] {
	const key = topKey(top, isGrouped);
	const keys = [moduleKey(top.address.module), key];
	if (!instance || !listsInstances(outline, top)) return keys;
	return [...keys, instancesKey(key), childKey(instancesKey(key), instance)];
}

/** A closed row at the top is the same in every tree, and each fold would otherwise make tens of thousands anew. */
const closedRowsOf = lastOnlyAsLogGrows(() => new Map<Node, NodeRow>());

export const treeRowsOf = lastOnly((trace, outline: Outline, isGrouped: boolean, open: ReadonlySet<string>) => {
	const rows: TreeRow[] = [];
	const add = (top: NodeRow) => (open.has(top.key) ? addOpened(rows, outline, {...top}, open) : rows.push(top));
	if (!isGrouped) {
		const closedRows = closedRowsOf(trace);
		for (const node of outline.tops) {
			const known = closedRows.get(node);
			const top = known ?? topRow(node, undefined);
			if (!known) closedRows.set(node, top);
			add(top);
		}
		return rows;
	}
	const modules = groupBy(outline.tops, node => node.address.module);
	for (const [path, nodes] of inNaturalOrder(modules, ([name]) => name)) {
		const key = moduleKey(path);
		const branch = {key, parent: undefined, isLast: true, isOpen: open.has(key)};
		const module: TreeRow = {...branch, kind: 'module', path, size: nodes.length};
		rows.push(module);
		if (module.isOpen) for (const node of nodes) add(topRow(node, module));
	}
	return rows;
});

function topRow(node: Node, module: TreeRow | undefined): NodeRow {
	return {kind: 'node', node, key: topKey(node, module !== undefined), parent: module, isLast: true, isOpen: false};
}

/** Adds a row and all that is open below it. */
function addOpened(rows: TreeRow[], outline: Outline, top: NodeRow, open: ReadonlySet<string>): void {
	const openAt = new Map<Node, NodeRow>();
	const stack: TreeRow[] = [top];
	for (let row = stack.pop(); row; row = stack.pop()) {
		rows.push(row);
		if (row.kind === 'node') {
			const earlier = openAt.get(row.node);
			if (earlier) {
				row.repeats = isBelow(row, earlier) ? 'cycle' : earlier;
				continue;
			}
			if (open.has(row.key)) openAt.set(row.node, row);
		}
		row.isOpen = open.has(row.key);
		if (row.isOpen) for (const child of rowsUnder(outline, row).reverse()) stack.push(child);
	}
}

function rowsUnder(outline: Outline, parent: TreeRow): TreeRow[] {
	const branch = (key: string) => ({key, parent, isLast: false, isOpen: false});
	const each = (kind: 'node' | 'instance', nodes: readonly Node[]) =>
		nodes.map((node): TreeRow => ({...branch(childKey(parent.key, node)), kind, node}));
	let rows: TreeRow[] = [];
	if (parent.kind === 'instances') rows = each('instance', outline.instancesOf(parent.node));
	if (parent.kind === 'node') {
		const {node, key} = parent;
		rows = each('node', outline.childrenOf(node));
		if (listsInstances(outline, node)) rows.unshift({...branch(instancesKey(key)), kind: 'instances', node});
	}
	const last = rows.at(-1);
	if (last) last.isLast = true;
	return rows;
}

export function canOpen(outline: Outline, row: TreeRow): boolean {
	if (row.kind !== 'node') return row.kind !== 'instance';
	return !row.repeats && (listsInstances(outline, row.node) || outline.hasChildren(row.node));
}

function isBelow(row: TreeRow, ancestor: TreeRow): boolean {
	for (let above = row.parent; above; above = above.parent) if (above === ancestor) return true;
	return false;
}

/** The keys that open everything below a row, each node once. */
export function keysBelow(outline: Outline, row: TreeRow): string[] {
	const keys = new Map<Node, string>(row.kind === 'node' ? [[row.node, row.key]] : []);
	for (const [parent, parentKey] of keys) {
		if (keys.size >= mostOpenedAtOnce) break;
		for (const child of outline.childrenOf(parent))
			if (keys.size < mostOpenedAtOnce && !keys.has(child)) keys.set(child, childKey(parentKey, child));
	}
	return [row.key, ...keys.values()];
}
