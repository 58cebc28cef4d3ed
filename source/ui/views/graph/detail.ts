import {stepDetailRows} from '../../../present/graph/step-detail.ts';
import type {Guard} from '../../../present/guard.ts';
import {blank, cutName, dim, nameSpans, type Row, row} from '../../../present/row.ts';
import {findingOn, nodeDetailRows} from '../../../present/story/node-detail.ts';
import {findingRows} from '../../../present/verdict/findings.ts';
import {isProblem, verdictOf} from '../../../query/verdict/verdict.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import {type PaneMaker, prosePane, wrapRows} from '../../pane.ts';
import {currentRun} from '../../view.ts';
import {shownNode, statesAt} from './selection.ts';

const stepRows = lastOnly((trace, step: Step, guard: Guard, width: number) =>
	wrapRows(stepDetailRows(trace, step), guard, width),
);

/** `introduced` is a run whose leading finding has to show, whichever node is selected. */
const nodeRows = lastOnly(
	(
		trace,
		step: Step | undefined,
		node: Node | undefined,
		wanted: Node | undefined,
		introduced: Run | undefined,
		guard: Guard,
		width: number,
	) => {
		const states = step && statesAt(trace, step);
		const lead = introduced && verdictOf(trace, introduced).findings.find(isProblem);
		const rows: Row[] = [];
		if (lead && !(node && findingOn(trace, step!, node, states) === lead))
			rows.push(...findingRows(trace, introduced, lead, guard, 8), blank);
		if (node) rows.push(...nodeDetailRows(trace, step!, node, states, guard, width));
		else if (wanted)
			rows.push(
				row(
					nameSpans(wanted.name),
					dim(' is not in this graph. It stays selected for the other steps; H shows its history.'),
				),
			);
		return wrapRows(rows, guard, width);
	},
);

export const detailPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const {step} = state;
	if (step && (state.focus === 'detail' ? state.focusBefore : state.focus) === 'steps')
		return prosePane(state, 'detail', [{text: step.name}], stepRows(trace, step, guard, width));
	const node = shownNode(state, world);
	const introduced =
		(state.isUntouched || !state.node) && world.loading === undefined ? currentRun(state, world) : undefined;
	return prosePane(
		state,
		'detail',
		node ? cutName(guard.spans(nameSpans(node.name)), width - 1) : [{text: state.node ? 'Detail' : 'Verdict'}],
		nodeRows(trace, step, node, state.node, introduced, guard, width),
	);
};
