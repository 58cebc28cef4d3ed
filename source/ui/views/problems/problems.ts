import type {Link, Row} from '../../../present/row.ts';
import {blameRows} from '../../../present/verdict/causes.ts';
import {problemsCopy} from '../../../present/verdict/problems-copy.ts';
import {defaultRun} from '../../../query/graph/choose.ts';
import {lastGraphStep} from '../../../query/graph/graphs.ts';
import type {Finding} from '../../../query/verdict/finding.ts';
import {isProblem, verdictOf} from '../../../query/verdict/verdict.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import {jumpToNode, remembering} from '../../navigate.ts';
import {cursorIn, withCursor} from '../../pane.ts';
import {type State, say, showView, type Transition, type World} from '../../state.ts';
import type {CopySubject} from '../../view.ts';

export type Problem = {run: Run; finding: Finding};

/** Failures before warnings; within each, the run that opened first and then the latest. */
export const problemsIn = lastOnly((trace): Problem[] => {
	const runs = new Set([defaultRun(trace), ...trace.store.runs.toReversed()]);
	const all = [...runs].flatMap(run => (run ? verdictOf(trace, run).findings.map(finding => ({run, finding})) : []));
	return [...all.filter(({finding}) => isProblem(finding)), ...all.filter(({finding}) => !isProblem(finding))];
});

/** A row of the list: a problem by its index, or beneath it the other resource that it is owed to. */
export type ProblemRow = {problem: Problem; index: number; blame?: Row};

/** Finding what an error is owed to may take a search of the graph. */
const mostBlamed = 20;

/** Among several errors, those with a cause elsewhere show it at once. A lone one has it in its evidence. */
export const problemRowsIn = lastOnly((trace): ProblemRow[] => {
	const problems = problemsIn(trace);
	return problems.flatMap((problem, index) => {
		const {run, finding} = problem;
		const isBlamed = finding.kind === 'error' && problems.length > 1 && index < mostBlamed;
		const [blame] = isBlamed ? blameRows(trace, run, finding.first) : [];
		return [{problem, index}, ...(blame ? [{problem, index, blame}] : [])];
	});
});

export function selectedProblem(state: State, {trace}: World): Problem | undefined {
	const problems = problemsIn(trace);
	return problems[cursorIn(state, 'findings', problems.length)];
}

export function linkOf({line, nodes: [node], build}: Finding): Link {
	return {line, node, step: build && lastGraphStep(build)};
}

/** Every format of it is fit to share. */
export function reportOn(run: Run, {trace}: World): CopySubject {
	const hasCycle = verdictOf(trace, run).findings.some(({kind}) => kind === 'cycle');
	return {
		label: hasCycle ? 'report or cycle' : 'report',
		formats: ['text', 'markdown', 'json', ...(hasCycle ? ['dot', 'mermaid'] : [])],
		prepare: () => problemsCopy(trace, run),
		format: 'markdown',
	};
}

/** Visits each culprit of each finding in turn. */
export function moveProblem(direction: 1 | -1): Transition {
	return (state, world) => {
		const stops = problemsIn(world.trace).flatMap(({finding}, index) => {
			const link = linkOf(finding);
			const culprits = finding.nodes.length > 0 && finding.kind !== 'cycle' ? finding.nodes : [link.node];
			return culprits.map(node => ({...link, node, index}));
		});
		const selected = state.cursors.findings ?? 0;
		const current = stops.findIndex(({node, index}) => index === selected && (!node || node === state.node));
		const next = current === -1 ? 0 : (current + direction + stops.length) % stops.length;
		const stop = stops[next];
		if (!stop) return say(state, 'No failure in this log.');
		const moved = stop.node ? jumpToNode(state, stop.node, world, stop.step) : showView(remembering(state), 'Problems');
		return say(withCursor(moved, 'findings', stop.index, 'evidence'), `Problem ${next + 1} of ${stops.length}`);
	};
}
