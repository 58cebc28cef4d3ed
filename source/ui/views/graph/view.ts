import type {Size} from '../../../terminal/frame-diff.ts';
import {clamp, type Layout, type View} from '../../view.ts';
import {detailPane} from './detail.ts';
import {graphKeys} from './keys.ts';
import {nodesPane} from './nodes.ts';
import {stepsPane} from './steps.ts';
import {nodeSubjects, wholeSubjects} from './subjects.ts';

const threePanesFrom = 118;

function layout({columns, rows}: Size): Layout {
	const steps = clamp(columns * 0.26, Math.min(31, Math.floor(columns * 0.42)), 46);
	if (columns >= threePanesFrom) {
		const detail = clamp((columns - steps) * 0.45, 38, 90);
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

export const graphView: View = {
	name: 'Graph',
	panes: {nodes: nodesPane, detail: detailPane, steps: stepsPane},
	layout,
	keys: graphKeys,
	hints: {
		'/': 'search',
		y: 'copy chain',
		Y: 'more',
		w: 'why',
		r: 'reverse',
		'[ ]': 'step',
		H: 'history',
		p: 'plumbing',
		m: 'modules',
		tab: 'pane',
	},
	subject: (state, world) => nodeSubjects(state, world)[0],
	moreSubjects: (state, world) => [...nodeSubjects(state, world).slice(1), ...wholeSubjects(state, world)],
};
