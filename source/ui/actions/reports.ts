import {sidesAnswer, stepChangesAnswer} from '../../present/graph/comparison.ts';
import {whyAnswer} from '../../present/graph/why.ts';
import {historyAnswer} from '../../present/story/history.ts';
import {graphsFrom, nodesNamed, standIn} from '../../query/graph/choose.ts';
import {isReliable} from '../../query/graph/diff.ts';
import {graphOf} from '../../query/graph/graphs.ts';
import {why} from '../../query/graph/why.ts';
import {searchIndexOf} from '../../query/search/search.ts';
import {historyOf} from '../../query/story/history.ts';
import type {Node} from '../../store/node.ts';
import type {ReportModal} from '../panes/report.ts';
import {type State, say, type World} from '../state.ts';

export function showReport(state: State, title: string, answer: ReportModal['answer']): State {
	return {...state, modal: {kind: 'report', title, answer, cursor: 0}};
}

export function showHistory(state: State, node: Node, {trace}: World): State {
	const {config} = node.address;
	const answer = historyAnswer(config, historyOf(trace, searchIndexOf(trace).groupOf(config)!.nodes));
	return showReport(state, 'History', () => answer);
}

/** In the graph on screen if it has both nodes, or else in the best one that does. */
export function showWhy(state: State, from: Node, to: string, {trace}: World): State {
	for (const step of [...(state.step ? [state.step] : []), ...graphsFrom(trace, state.step?.build.run)]) {
		const graph = graphOf(trace, step);
		const start = graph && standIn(graph, from);
		const goal = start ? nodesNamed(graph, to) : [];
		if (goal.length === 0) continue;
		const found = why(trace, step, nodesNamed(graph!, start!.name), goal);
		return showReport(state, 'Why', guard => whyAnswer(trace, found, guard));
	}
	return say({...state, modal: undefined}, 'No one graph has both nodes, so neither waits for the other.');
}

/** Against the pinned graph, or else the graph before this step. */
export function showDiff(state: State, {trace}: World): State {
	const {step, pinned} = state;
	const isComparable = pinned && isReliable(graphOf(trace, pinned)) && isReliable(graphOf(trace, step));
	const answer =
		step &&
		(pinned ? isComparable && sidesAnswer({trace, step: pinned}, {trace, step}) : stepChangesAnswer(trace, step));
	return answer
		? showReport(state, 'Diff', () => answer)
		: say(state, 'The log lacks a whole graph to compare with; P pins another.');
}
