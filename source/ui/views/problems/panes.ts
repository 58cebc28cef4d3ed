import type {Guard} from '../../../present/guard.ts';
import {blank, dim, row, spans} from '../../../present/row.ts';
import {findingRows, findingTitle} from '../../../present/verdict/findings.ts';
import {count} from '../../../present/words.ts';
import type {Finding} from '../../../query/verdict/finding.ts';
import {verdictOf} from '../../../query/verdict/verdict.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import {cutEnd, lineWidth} from '../../../terminal/cells.ts';
import {cursorIn, fitRow, listOf, type PaneMaker, prosePane, withCursor, wrapRows} from '../../pane.ts';
import {currentRun} from '../../view.ts';
import {linkOf, type Problem, problemsIn, selectedProblem} from './problems.ts';

export const findingsPane: PaneMaker = (state, {trace, guard}, width) => {
	const problems = problemsIn(trace);
	const {runs} = trace.store;

	function problemRow({run, finding}: Problem) {
		const whichRun = run.unit || `run ${runs.indexOf(run) + 1}`;
		const place = spans(runs.length > 1 && dim(`${whichRun} · `), dim(`line ${finding.line}`));
		const title = cutEnd(guard.spans(findingTitle(finding, run, guard)), width - lineWidth(place) - 1);
		return fitRow(guard, width, title, [], place);
	}

	return {
		...listOf(state, problems, {
			row: problemRow,
			select: (_, index) => withCursor(state, 'findings', index, 'evidence'),
			link: ({finding}) => linkOf(finding),
		}),
		title: spans('Problems', dim(` · ${count(problems.length, 'finding')}`)),
		cursor: cursorIn(state, 'findings', problems.length),
		empty: 'No failure in this log. Some errors go only to the console, so check its output too.',
	};
};

const evidenceRows = lastOnly((trace, run: Run, finding: Finding | undefined, guard: Guard, width: number) => {
	const notes = verdictOf(trace, run).notes.flatMap(note => [blank, row(dim(note))]);
	return wrapRows(finding ? [...findingRows(trace, run, finding, guard), ...notes] : notes.slice(1), guard, width);
});

export const evidencePane: PaneMaker = (state, world, width) => {
	const {run = currentRun(state, world), finding} = selectedProblem(state, world) ?? {};
	const rows = run ? evidenceRows(world.trace, run, finding, world.guard, width) : [];
	return prosePane(state, 'evidence', [{text: 'Evidence'}], rows);
};
