import type {Guard} from '../../present/guard.ts';
import {blank, dim, type Link, row, spans} from '../../present/row.ts';
import {findingRows, findingTitle} from '../../present/verdict/findings.ts';
import {count} from '../../present/words.ts';
import {defaultRun} from '../../query/graph/choose.ts';
import {lastGraphStep} from '../../query/graph/graphs.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {isProblem, verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import {lastOnly} from '../../store/memo.ts';
import {cutEnd} from '../../terminal/cells.ts';
import {cursorIn, fitRow, type PaneMaker, prosePane, withCursor, wrapRows} from '../pane.ts';
import {currentRun} from '../selection.ts';
import type {State, World} from '../state.ts';

export type Problem = {run: Run; finding: Finding};

/** Failures before warnings; within each, the run that opened first and then the latest. */
export const problemsIn = lastOnly((trace): Problem[] => {
	const runs = new Set([defaultRun(trace), ...trace.store.runs.toReversed()]);
	const all = [...runs].flatMap(run => (run ? verdictOf(trace, run).findings.map(finding => ({run, finding})) : []));
	return [...all.filter(({finding}) => isProblem(finding)), ...all.filter(({finding}) => !isProblem(finding))];
});

export function selectedProblem(state: State, {trace}: World): Problem | undefined {
	const problems = problemsIn(trace);
	return problems[cursorIn(state, 'findings', problems.length)];
}

export function linkOf({line, nodes: [node], build}: Finding): Link {
	return {line, node, step: build && lastGraphStep(build)};
}

export const findingsPane: PaneMaker = (state, {trace, guard}, width) => {
	const problems = problemsIn(trace);
	const {runs} = trace.store;
	return {
		title: spans('Problems', dim(` · ${count(problems.length, 'finding')}`)),
		count: problems.length,
		cursor: cursorIn(state, 'findings', problems.length),
		row(index) {
			const {run, finding} = problems[index]!;
			const place = `${runs.length > 1 ? `${run.unit || `run ${runs.indexOf(run) + 1}`} · ` : ''}line ${finding.line}`;
			return fitRow(
				guard,
				width,
				[],
				cutEnd(guard.spans(findingTitle(finding, run, guard)), width - place.length - 1),
				[dim(place)],
			);
		},
		select: index => withCursor(state, 'findings', index, 'finding'),
		link: index => linkOf(problems[index]!.finding),
		empty: 'No failure in this log. Some errors go only to the console, so check its output too.',
	};
};

const rowsOf = lastOnly((trace, run: Run | undefined, finding: Finding | undefined, guard: Guard, width: number) => {
	const notes = run ? verdictOf(trace, run).notes.flatMap(note => [blank, row(dim(note))]) : [];
	return wrapRows(
		run && finding ? [...findingRows(trace, run, finding, guard), ...notes] : notes.slice(1),
		guard,
		width,
	);
});

export const findingPane: PaneMaker = (state, world, width) => {
	const problem = selectedProblem(state, world);
	const rows = rowsOf(world.trace, problem?.run ?? currentRun(state, world), problem?.finding, world.guard, width);
	return prosePane(state, 'finding', [{text: 'Evidence'}], rows);
};
