import type {Answer} from '../../../present/answer.ts';
import {chainAnswer, subjectOf} from '../../../present/graph/chain.ts';
import {graphAnswer} from '../../../present/graph/graph.ts';
import {targetFlags} from '../../../present/graph/targets.ts';
import {code} from '../../../present/markdown.ts';
import {row} from '../../../present/row.ts';
import type {Direction} from '../../../query/graph/chain.ts';
import {nodesNamed} from '../../../query/graph/choose.ts';
import {graphOf} from '../../../query/graph/graphs.ts';
import type {State, World} from '../../state.ts';
import {type CopySubject, currentRun} from '../../view.ts';
import {reportOn} from '../problems/problems.ts';
import {outlineIn} from './state.ts';

/** What can be copied of the selected node, its chain first. */
export function nodeSubjects(state: State, world: World): CopySubject[] {
	const {trace, guard} = world;
	const {step} = state;
	const graph = graphOf(trace, step);
	const outline = outlineIn(state, world);
	const place = state.node && outline?.placeOf(state.node);
	if (!step || !outline || !place || !graph?.has(place.top)) return [];
	const {top, instance} = place;
	const selected = outline.showsPlumbing ? top.name : top.address.shared;
	const start = nodesNamed(graph, instance && graph.has(instance) ? instance.name : selected);
	const chain = (direction: Direction, isRaw: boolean) => () =>
		chainAnswer(trace, {step, start, direction, isRaw, instance}, guard);
	const address = guard.name(subjectOf(instance ? [instance] : start));
	const addressAnswer = (): Answer => ({
		rows: () => [row(address)],
		json: () => ({address}),
		formats: {
			text: () => address,
			markdown: () => code(address),
			targets: () => targetFlags(trace, step.build.run, instance ? [instance] : start, guard),
		},
	});
	return [
		{label: 'chain', answer: chain('dependencies', false)},
		{label: 'raw chain', answer: chain('dependencies', true)},
		{label: 'dependents', answer: chain('dependents', false)},
		{label: 'address', answer: addressAnswer},
	];
}

export function wholeSubjects(state: State, world: World): CopySubject[] {
	const {trace, guard} = world;
	const {step} = state;
	const run = currentRun(state, world);
	const subjects: CopySubject[] = [];
	if (step && graphOf(trace, step))
		subjects.push({label: 'whole graph', answer: () => graphAnswer(trace, step, guard)});
	if (run && world.loading === undefined) subjects.push(reportOn(run, world));
	return subjects;
}
