import type {Guard} from '../../../../present/guard.ts';
import {accent, bad, bold, dim, good, spans} from '../../../../present/row.ts';
import {count, number} from '../../../../present/words.ts';
import type {Graph} from '../../../../store/graph.ts';
import type {Node} from '../../../../store/node.ts';
import type {Line, Span} from '../../../../terminal/cells.ts';
import {fitRow} from '../../../pane.ts';
import {nodeLine} from './node-line.ts';
import {directNeighbours, type Outline} from './outline.ts';
import {canOpen, type NodeRow, type TreeRow} from './rows.ts';
import {tallyOf} from './tally.ts';

const deepestDrawn = 8;
/** The cells that a deeper row gives to its depth, in place of its outermost rails. */
const depthWidth = 4;

export function rowLine(outline: Outline, guard: Guard, width: number, row: TreeRow): Line {
	const isDropped = row.kind === 'node' && isDroppedEdge(outline, row);
	const start = spans(dim(railsOf(row, isDropped)), arrowOf(outline, row), ' ');
	switch (row.kind) {
		case 'module':
			return fitRow(guard, width, start, [bold(row.path || '(root module)')], [dim(number(row.size))]);
		case 'instances':
			return spans(start, dim(instanceWords(outline, row.node)));
		case 'instance':
			return nodeLine(outline, guard, width, {node: row.node, isInstance: true, start});
		case 'node': {
			const mark = isDropped ? [] : changeMark(outline, row);
			return nodeLine(outline, guard, width, {node: row.node, start, mark, note: noteOn(row, isDropped)});
		}
	}
}

function instanceWords(outline: Outline, node: Node): string {
	const {size, counts} = tallyOf(outline, node, outline.instancesOf(node));
	const states = counts.map(each => `${number(each.count)} ${each.state}`).join(', ');
	return states ? `${count(size, 'instance')}: ${states}` : count(size, 'instance');
}

function arrowOf(outline: Outline, row: TreeRow): Span {
	if (row.kind === 'node' && row.repeats) return row.repeats === 'cycle' ? bad('↻') : dim('↑');
	if (!canOpen(outline, row)) return {text: ' '};
	return dim(row.isOpen ? '▾' : '▸');
}

function noteOn({repeats}: NodeRow, isDropped: boolean): string | undefined {
	if (repeats) return repeats === 'cycle' ? 'cycle' : 'above';
	return isDropped ? 'reduced' : undefined;
}

/** Where plumbing shows, a row under another stands for the edge between them. Any other stands for its node. */
function isIn(graph: Graph, {direction, showsPlumbing}: Outline, {node, parent}: NodeRow): boolean {
	return showsPlumbing && parent?.node ? graph[direction](parent.node).includes(node) : graph.has(node);
}

function isDroppedEdge(outline: Outline, row: NodeRow): boolean {
	const {scene, direction, showsPlumbing} = outline;
	const above = row.parent?.node;
	if (!showsPlumbing || !above || !scene.graph.has(above) || isIn(scene.graph, outline, row)) return false;
	return directNeighbours(scene, direction, above).includes(row.node);
}

/** What the step changed. */
function changeMark(outline: Outline, row: NodeRow): Line {
	const {graph, baseline} = outline.scene;
	if (!baseline) return [];
	const isThere = isIn(graph, outline, row);
	if (isThere !== isIn(baseline, outline, row)) return [isThere ? good('+ ') : bad('− ')];
	const edgesIn = (other: Graph) => other[outline.direction](row.node).length;
	return !row.parent?.node && edgesIn(graph) > edgesIn(baseline) ? [accent('~ ')] : [];
}

function railsOf(row: TreeRow, isDropped: boolean): string {
	if (!row.parent?.node) return row.parent ? '  ' : '';
	let rails = `${row.isLast ? '└' : '├'}${isDropped ? '┄' : '─'}`;
	let depth = 1;
	let above: TreeRow = row.parent;
	for (; above.parent?.node; above = above.parent) {
		depth++;
		if (depth <= deepestDrawn) rails = `${above.isLast ? ' ' : '│'} ${rails}`;
	}
	if (depth > deepestDrawn) rails = `${depth}…`.padEnd(depthWidth) + rails.slice(depthWidth);
	return above.parent ? `  ${rails}` : rails;
}
