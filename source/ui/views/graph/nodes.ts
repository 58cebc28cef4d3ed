import {accent, bad, bold, dim, good, nameSpans, spans, warn} from '../../../present/row.ts';
import {noGraphWords, noStepGraphs, number, stateMarks} from '../../../present/words.ts';
import {directGraphOf, graphLineOf} from '../../../query/graph/graphs.ts';
import {verdictOf} from '../../../query/verdict/verdict.ts';
import type {Graph} from '../../../store/graph.ts';
import type {Node} from '../../../store/node.ts';
import {type Line, lineWidth} from '../../../terminal/cells.ts';
import {fitRow, type PaneMaker, withCursor} from '../../pane.ts';
import {type State, toggled, type World, withFocus} from '../../state.ts';
import {shownNode, statesAt} from './selection.ts';
import {treeStateOf, withTree} from './state.ts';
import {moduleKey, type Tree, type TreeRow, topKey, treeOf, treeRowsOf} from './tree-rows.ts';

const deepestDrawn = 8;

export function selectedTreeRow(state: State, world: World): {tree: Tree | undefined; rows: TreeRow[]; cursor: number} {
	const {direction, hidesPlumbing, isGrouped, open, selected} = treeStateOf(state);
	const tree = state.step && treeOf(world.trace, state.step, state.pinned, direction, hidesPlumbing);
	const rows = tree ? treeRowsOf(world.trace, tree, isGrouped, open) : [];
	const node = shownNode(state, world);
	for (const key of [selected, node && topKey(node, isGrouped), node && moduleKey(node.address.module)]) {
		const cursor = key === undefined ? -1 : rows.findIndex(row => row.key === key);
		if (cursor !== -1) return {tree, rows, cursor};
	}
	return {tree, rows, cursor: node ? rows.findIndex(row => row.node?.address.shared === node.address.shared) : -1};
}

export const nodesPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const {step} = state;
	const {direction, hidesPlumbing, open} = treeStateOf(state);
	const {tree, rows, cursor} = selectedTreeRow(state, world);
	const selected = rows[cursor];
	const hasChildren = (row: TreeRow) => !row.node || tree!.hasChildren(row.node);
	const select = (row: TreeRow): State =>
		withTree(withCursor({...state, node: row.node ?? state.node}, 'detail', 0), {selected: row.key});
	const toggle = () => {
		if (typeof selected?.repeats === 'object') return select(selected.repeats);
		return selected && !selected.repeats && hasChildren(selected)
			? withTree(state, {open: toggled(open, selected.key)})
			: undefined;
	};
	const hasEdge = (graph: Graph, parent: Node, node: Node) =>
		direction === 'dependencies' ? graph.hasEdge(parent, node) : graph.hasEdge(node, parent);

	/** The mark of what the step changed, and whether the edge to this row is one that reduction dropped. */
	function changeOf({node, parent}: TreeRow): {mark: Line; isDropped: boolean} {
		const {graph, baseline} = tree!;
		const above = hidesPlumbing ? undefined : parent?.node;
		const isIn = (other: Graph) => (above ? hasEdge(other, above, node!) : other.has(node!));
		const isDropped = above !== undefined && !isIn(graph) && isIn(directGraphOf(trace, step!)!);
		if (!baseline || isDropped) return {mark: [], isDropped};
		if (isIn(graph) !== isIn(baseline)) return {mark: [isIn(graph) ? good('+ ') : bad('− ')], isDropped};
		const gainedEdges = !parent?.node && graph[direction](node!).length > baseline[direction](node!).length;
		return {mark: gainedEdges ? [accent('~ ')] : [], isDropped};
	}

	function rowSpans(row: TreeRow): Line {
		if (row.module)
			return fitRow(
				guard,
				width,
				[dim(row.isOpen ? '▾ ' : '▸ ')],
				[bold(row.module.path || '(root module)')],
				[dim(number(row.module.size))],
			);
		const node = row.node!;
		const {mark, isDropped} = changeOf(row);
		const states = statesAt(trace, step!);
		const standing = states?.of(node);
		const isOnLoop = verdictOf(trace, step!.build.run).findings.some(
			({kind, build, nodes}) => kind === 'cycle' && build === step!.build && nodes.includes(node),
		);
		const arrow =
			row.repeats === 'cycle'
				? bad('↻')
				: row.repeats
					? dim('↑')
					: dim(hasChildren(row) ? (row.isOpen ? '▾' : '▸') : ' ');
		const start = spans(
			dim(railsOf(row, isDropped)),
			arrow,
			' ',
			states && [standing ? stateMarks[standing.state] : {text: ' '}, {text: ' '}],
			isOnLoop && !row.repeats && bad('↻ '),
			mark,
		);
		const note = row.repeats === 'cycle' ? 'cycle' : row.repeats ? 'above' : isDropped && 'reduced';
		const tone =
			standing?.state === 'failed' ? 'bad' : !tree!.graph.has(node) || !tree!.isWorking(node) ? 'dim' : 'plain';
		// Where `(expand)` is a resource's only node, the suffix tells least and goes first.
		const isTight =
			lineWidth(start) + node.name.length > width && node.address.role === 'expand' && tree!.isWorking(node);
		return fitRow(
			guard,
			width,
			start,
			nameSpans(isTight ? node.address.instance : node.name, tone),
			spans(note && lineWidth(start) + node.name.length + note.length < width && dim(note)),
		);
	}

	const doubt = tree?.graph.doubt;
	const opened = hidesPlumbing ? undefined : selected?.isOpen ? selected.node : selected?.parent?.node;
	const showsDropped =
		opened && directGraphOf(trace, step!)![direction](opened).length > tree!.graph[direction](opened).length;
	return {
		title: spans(
			hidesPlumbing ? 'Resources' : 'Nodes',
			tree && dim(` · ${number(tree.tops.length)} · ${direction === 'dependencies' ? 'depends on' : 'needed by'}`),
			doubt && warn(` · ${doubt}`),
		),
		count: rows.length,
		cursor,
		row: index => rowSpans(rows[index]!),
		select: index => select(rows[index]!),
		link: index => ({
			line: (rows[index]?.node && statesAt(trace, step!)?.of(rows[index].node)?.line) ?? graphLineOf(step!),
		}),
		unfold: () => (selected?.isOpen ? rows[cursor + 1] && select(rows[cursor + 1]!) : toggle()),
		fold: () => (selected?.isOpen ? toggle() : selected?.parent ? select(selected.parent) : withFocus(state, 'steps')),
		enter: () => toggle() ?? state,
		caption: spans(showsDropped && dim('┄ direct, dropped by reduction')),
		empty: tree
			? 'This graph has no nodes here.'
			: step
				? noStepGraphs
				: world.loading === undefined && !trace.isLive
					? noGraphWords(trace)
					: 'No graph yet.',
	};
};

function railsOf(row: TreeRow, isDropped: boolean): string {
	if (!row.parent?.node) return row.parent ? '  ' : '';
	let rails = `${row.isLast ? '└' : '├'}${isDropped ? '┄' : '─'}`;
	let depth = 1;
	let above = row.parent;
	for (; above.parent?.node; above = above.parent)
		if (++depth <= deepestDrawn) rails = `${above.isLast ? ' ' : '│'} ${rails}`;
	return (above.parent ? '  ' : '') + (depth > deepestDrawn ? `${depth}…`.padEnd(4) + rails.slice(4) : rails);
}
