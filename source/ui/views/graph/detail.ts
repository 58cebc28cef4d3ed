import {stepDetailRows} from '../../../present/graph/step-detail.ts';
import type {Guard} from '../../../present/guard.ts';
import {blank, dim, labelSpans, type Row, row, warn} from '../../../present/row.ts';
import {findingRows} from '../../../present/verdict/findings.ts';
import {isProblem, verdictOf} from '../../../query/verdict/verdict.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import {emptyPane, type PaneMaker, prosePane, wrapRows} from '../../pane.ts';
import type {State, World} from '../../state.ts';
import {whileReading, wrappedStory} from '../../story.ts';
import {currentRun} from '../../view.ts';
import {shownNode} from './selection.ts';
import {outlineIn} from './state.ts';
import {soleOf} from './tree/instances.ts';

/** For each of a finding's lists. */
const mostListed = 8;

const stepRows = lastOnly((trace, step: Step, guard: Guard, width: number) =>
	wrapRows(stepDetailRows(trace, step), guard, width),
);

/** A run's leading finding, unless it is the node's, whose own story tells it. A note first says if there are more. */
const leadRows = lastOnly((trace, run: Run, node: Node | undefined, guard: Guard, width: number) => {
	const [lead, ...others] = verdictOf(trace, run).findings.filter(isProblem);
	if (!lead) return [];
	const note = others.length > 0 ? [row(warn(`1 of ${others.length + 1} problems; press 2 for all`))] : [];
	const isOwn = lead.nodes.some(({address}) => address.config === node?.address.config);
	return wrapRows(isOwn ? note : [...note, ...findingRows(trace, run, lead, guard, mostListed), blank], guard, width);
});

/** The selected instance, or the only one of the selected resource, or else the node as this graph has it. */
function subjectOf(state: State, world: World): Node | undefined {
	const outline = outlineIn(state, world);
	const place = state.node && outline?.placeOf(state.node);
	if (!outline || !place) return shownNode(state, world);
	const instances = outline.showsPlumbing ? [] : outline.instancesOf(place.top);
	return place.instance ?? soleOf(instances) ?? place.top;
}

function absenceRows(node: Node, {guard}: World, width: number): readonly Row[] {
	const words = ' is not in this graph. It stays selected for the other steps; H shows its history.';
	return wrapRows([row(labelSpans(node), dim(words))], guard, width);
}

export const detailPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const {step} = state;
	const listInHand = state.focus === 'detail' ? state.focusBefore : state.focus;
	if (step && listInHand === 'steps')
		return prosePane(state, 'detail', [{text: step.name}], stepRows(trace, step, guard, width));
	const run = currentRun(state, world);
	if (!run || world.loading !== undefined) return emptyPane(state, 'Detail', whileReading);
	const node = subjectOf(state, world);
	const lead = state.isUntouched || !state.node ? leadRows(trace, run, node, guard, width) : [];
	if (node)
		return prosePane(state, 'detail', labelSpans(node), [...lead, ...wrappedStory(world, {run, step, node}, width)]);
	if (state.node) return prosePane(state, 'detail', [{text: 'Detail'}], absenceRows(state.node, world, width));
	return prosePane(state, 'detail', [{text: 'Verdict'}], lead);
};
