import type {Size} from '../../../terminal/frame-diff.ts';
import type {PaneMaker} from '../../pane.ts';
import type {State, World} from '../../state.ts';
import {clamp, type Layout, type View} from '../../view.ts';
import {detailPane} from './detail.ts';
import {drawnPane} from './drawn.ts';
import {graphKeys} from './keys.ts';
import {outlineIn, treeOf} from './state.ts';
import {stepsPane} from './steps/pane.ts';
import {nodeSubjects, wholeSubjects} from './subjects.ts';
import {treePane} from './tree/pane.ts';

const threePanesFrom = 118;
/** Where room is short, the step list gives some to the resources until it is used. */
const roomyFrom = 150;
const stepsWidths = {aside: 21, least: 31, most: 46};

function stepsWidth(columns: number, state: State, world: World): number {
	const needsRoom = treeOf(state).isDrawn || outlineIn(state, world)?.showsPlumbing === false;
	const isAside = needsRoom && columns < roomyFrom && state.focus !== 'steps';
	const wanted = isAside ? stepsWidths.aside : clamp(columns * 0.21, stepsWidths.least, stepsWidths.most);
	return Math.min(wanted, Math.floor(columns * 0.42));
}

function layout({columns, rows}: Size, state: State, world: World): Layout {
	const steps = stepsWidth(columns, state, world);
	if (columns >= threePanesFrom) {
		const detail = clamp((columns - steps) * 0.42, 38, 90);
		return [
			[
				{id: 'steps', width: steps, height: rows},
				{id: 'nodes', width: columns - steps - detail, height: rows},
				{id: 'detail', width: detail, height: rows},
			],
		];
	}
	const detail = clamp(rows * 0.43, 3, 16);
	return [
		[
			{id: 'steps', width: steps, height: rows - detail},
			{id: 'nodes', width: columns - steps, height: rows - detail},
		],
		[{id: 'detail', width: columns, height: detail}],
	];
}

const nodesPane: PaneMaker = (state, world, width) => {
	const outline = treeOf(state).isDrawn ? outlineIn(state, world) : undefined;
	return outline ? drawnPane(outline, state, world, width) : treePane(state, world, width);
};

export const graphView: View = {
	name: 'Graph',
	panes: {nodes: nodesPane, detail: detailPane, steps: stepsPane},
	layout,
	showsWhileLoading: true,
	keys: graphKeys,
	hints: {
		'/': 'search',
		y: 'copy chain',
		d: 'draw',
		r: 'reverse',
		Y: 'more',
		w: 'why',
		'[ ]': 'step',
		H: 'history',
		e: 'edit',
		i: 'identity',
		p: 'plumbing',
		m: 'modules',
		tab: 'pane',
	},
	subject: (state, world) => nodeSubjects(state, world)[0],
	moreSubjects: (state, world) => [...nodeSubjects(state, world).slice(1), ...wholeSubjects(state, world)],
};
