import {dim, type Link, spans, warn} from '../../../../present/row.ts';
import {walkTitle} from '../../../../present/time/words.ts';
import {noGraphWords, noStepGraphs, number} from '../../../../present/words.ts';
import type {Direction} from '../../../../query/graph/chain.ts';
import {graphLineOf} from '../../../../query/graph/graphs.ts';
import type {Node} from '../../../../store/node.ts';
import type {Line} from '../../../../terminal/cells.ts';
import {emptyPane, listOf, type PaneMaker, withCursor} from '../../../pane.ts';
import {type State, toggled, type World, withFocus} from '../../../state.ts';
import {walkAt} from '../selection.ts';
import {outlineIn, treeOf, withTree} from '../state.ts';
import {directNeighbours, type Outline} from './outline.ts';
import {rowLine} from './row-line.ts';
import {canOpen, keysTo, type TreeRow, treeRowsOf} from './rows.ts';

/** The selected row, or else the nearest that shows to the selected node's own. */
export function treeRowsIn(outline: Outline, state: State): {rows: TreeRow[]; cursor: number} {
	const {isGrouped, open, selected} = treeOf(state);
	const rows = treeRowsOf(outline.scene.trace, outline, isGrouped, open);
	const indexOf = (key: string | undefined) => rows.findIndex(row => row.key === key);
	const cursor = indexOf(selected);
	const place = cursor === -1 && state.node ? outline.placeOf(state.node) : undefined;
	if (!place) return {rows, cursor};
	const ways = keysTo(outline, place, isGrouped).map(indexOf);
	return {rows, cursor: ways.findLast(index => index !== -1) ?? -1};
}

export const treePane: PaneMaker = (state, world, width) => {
	const outline = outlineIn(state, world);
	if (!outline) return emptyPane(state, 'Nodes', whyNoGraph(state, world));
	const {rows, cursor} = treeRowsIn(outline, state);
	const selected = rows[cursor];
	const select = (row: TreeRow) =>
		withTree(withCursor({...state, node: row.node ?? state.node}, 'detail', 0), {selected: row.key});

	const toggle = (): State => {
		if (selected?.kind === 'node' && typeof selected.repeats === 'object') return select(selected.repeats);
		if (!selected || !canOpen(outline, selected)) return state;
		return withTree(state, {open: toggled(treeOf(state).open, selected.key)});
	};

	const unfold = (): State => {
		const below = rows[cursor + 1];
		return below && below.parent === selected ? select(below) : toggle();
	};

	const fold = (): State => {
		if (selected?.isOpen && canOpen(outline, selected)) return toggle();
		return selected?.parent ? select(selected.parent) : withFocus(state, 'steps');
	};

	return {
		...listOf(state, rows, {
			row: row => rowLine(outline, world.guard, width, row),
			select,
			link: row => linkTo(outline, row.node),
		}),
		title: titleOf(outline),
		cursor,
		enter: toggle,
		unfold,
		fold,
		caption: captionOf(outline, selected),
		empty: outline.showsPlumbing ? 'This graph has no nodes here.' : 'This graph has no resources; p shows the rest.',
	};
};

export function linkTo({scene: {step, states}}: Outline, node: Node | undefined): Link {
	return {node, line: (node && states?.of(node)?.line) ?? graphLineOf(step)};
}

export const relations: Record<Direction, string> = {dependencies: 'depends on', dependents: 'needed by'};

function titleOf({scene, showsPlumbing, tops, direction}: Outline): Line {
	const {doubt} = scene.graph;
	const [name, size] = showsPlumbing ? ['Nodes', tops.length] : ['Resources', scene.blockCount];
	return spans(name, dim(` · ${number(size)} · ${relations[direction]}`), doubt && warn(` · ${doubt}`));
}

function captionOf({scene, showsPlumbing, direction}: Outline, selected: TreeRow | undefined): Line {
	const opened = selected?.isOpen ? selected.node : selected?.parent?.node;
	const walk = scene.states && walkAt(scene.step);
	if (!showsPlumbing) return walk ? [dim(`states and times of the ${walkTitle(walk)}`)] : [];
	if (!opened || !scene.graph.has(opened)) return [];
	const hasDropped = directNeighbours(scene, direction, opened).length > scene.graph[direction](opened).length;
	return hasDropped ? [dim('┄ direct, dropped by reduction')] : [];
}

function whyNoGraph({step, run}: State, {trace}: World): string {
	if (step) return noStepGraphs;
	return trace.isLive ? 'No graph yet.' : noGraphWords(trace, run);
}
