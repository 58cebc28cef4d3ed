import {type DrawnRow, drawn, readableLanes} from '../../../present/graph/drawing.ts';
import {accent, dim, spans} from '../../../present/row.ts';
import {count} from '../../../present/words.ts';
import type {Item} from '../../../query/drawing/sketch.ts';
import {nodesNamed} from '../../../query/graph/choose.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import {type Line, lineWidth} from '../../../terminal/cells.ts';
import {remembering} from '../../navigate.ts';
import {cursorIn, emptyPane, listOf, type Pane, withCursor} from '../../pane.ts';
import {type State, type World, withFocus} from '../../state.ts';
import {clamp} from '../../view.ts';
import {treeOf, withNode, withTree} from './state.ts';
import {nodeLine} from './tree/node-line.ts';
import type {Outline} from './tree/outline.ts';
import {linkTo, relations} from './tree/pane.ts';

/** What the lanes leave to a row's marks, name and columns. A lane takes two cells. */
const besideLanes = 44;
const fewestLanes = 6;

const drawingOf = lastOnly(
	(trace, outline: Outline, top: Node, isRaw: boolean, mostLanes: number, isAscii: boolean) => {
		const {scene, direction} = outline;
		const {shared} = top.address;
		const start =
			isRaw || scene.onCycle.has(top)
				? {address: top.name, nodes: [top]}
				: {address: shared, nodes: nodesNamed(scene.graph, shared)};
		const drawing = drawn(trace, {step: scene.step, start, direction, isRaw, mostLanes}, isAscii);
		return {...drawing, size: sizeWords(drawing.items, outline.showsPlumbing)};
	},
);

/** The selected node's dependencies or dependents, each once, with their edges as lanes. */
export function drawnPane(outline: Outline, state: State, world: World, width: number): Pane {
	const {trace, guard, isAscii} = world;
	const {drawnFrom, showsPlumbing} = treeOf(state);
	const origin = drawnFrom ?? state.node;
	const top = origin && outline.placeOf(origin)?.top;
	if (!top || !outline.scene.graph.has(top))
		return emptyPane(state, 'Drawing', 'The selected node is not in this graph; d goes back to the list.');
	const mostLanes = clamp((width - besideLanes) / 2, fewestLanes, readableLanes);
	// A cycle's own plumbing is always drawn, and the rest would only hide the loop.
	const isRaw = showsPlumbing ?? (outline.showsPlumbing && outline.scene.onCycle.size === 0);
	const {items, rowAt, size} = drawingOf(trace, outline, top, isRaw, mostLanes, isAscii);
	const cursor = drawnFrom ? cursorIn(state, 'nodes', items.length) : 0;
	// A row further down may widen the lanes, and all rows on screen must agree.
	rowAt(Math.min(cursor + world.rows, items.length - 1));

	/** The node that the list has for an item, so that both show and select the same. */
	const nodeOf = ({nodes: [first = top]}: Item): Node => {
		const listed = outline.placeOf(first)?.top;
		return listed?.address.shared === first.address.shared ? listed : first;
	};
	const drawFromSelected = () => (state.node && cursor > 0 ? withNode(remembering(state), state.node, world) : state);

	return {
		...listOf(state, items, {
			row(item, index) {
				const row = rowAt(index);
				if (!row) return [];
				const room = width - lineWidth(row.lanes);
				return [...row.lanes, ...nodeLine(outline, guard, room, {node: nodeOf(item), start: [], mark: markOf(row)})];
			},
			select: (item, index) =>
				withTree(withCursor({...state, node: nodeOf(item)}, 'nodes', index, 'detail'), {drawnFrom: origin}),
			link: item => linkTo(outline, nodeOf(item)),
		}),
		title: spans('Drawing', dim(` · ${relations[outline.direction]} ${size}`)),
		cursor,
		highlightFrom: lineWidth(rowAt(cursor)?.lanes ?? []),
		enter: drawFromSelected,
		unfold: drawFromSelected,
		fold: () => withFocus(state, 'steps'),
		caption: captionOf(outline, rowAt(cursor)),
	};
}

function markOf({emphasis, note}: DrawnRow): Line {
	if (note.length > 0) return [dim('↑ ')];
	return [accent(emphasis === 'critical' ? '★ ' : '  ')];
}

/** Without the start. A resource counts once, though destroying it has a row of its own. */
function sizeWords(items: readonly Item[], showsPlumbing: boolean): string {
	if (showsPlumbing) return count(items.length - 1, 'node');
	return count(new Set(items.map(({nodes}) => nodes[0]?.address.config)).size - 1, 'resource');
}

function captionOf({direction}: Outline, selected: DrawnRow | undefined): Line {
	if (selected?.note.length) return spans(dim('↑'), selected.note);
	const other = direction === 'dependencies' ? 'dependents' : 'dependencies';
	return [dim(`Enter draws from here · r draws ${other}`)];
}
