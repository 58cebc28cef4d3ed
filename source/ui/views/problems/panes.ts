import type {Guard} from '../../../present/guard.ts';
import {blank, dim, row, spans} from '../../../present/row.ts';
import {notesOf} from '../../../present/verdict/caveats.ts';
import {tell} from '../../../present/verdict/findings/index.ts';
import {findingRows, findingTitle} from '../../../present/verdict/findings.ts';
import {guarded, subjectOf} from '../../../present/verdict/telling.ts';
import {count} from '../../../present/words.ts';
import type {Finding} from '../../../query/verdict/finding.ts';
import {verdictOf} from '../../../query/verdict/verdict.ts';
import type {Run} from '../../../store/facts/run.ts';
import {lastOnly} from '../../../store/memo.ts';
import {cutEnd, lineWidth} from '../../../terminal/cells.ts';
import {fitHeadline} from '../../drawing/verdict.ts';
import {cursorIn, fitRow, listOf, type PaneMaker, prosePane, withCursor, wrapRows} from '../../pane.ts';
import {currentRun} from '../../view.ts';
import {linkOf, type Problem, type ProblemRow, problemRowsIn, problemsIn, selectedProblem} from './problems.ts';
import {hasTerragruntFailed, unitTable} from './units.ts';

const blameRail = '  └ ';

export const findingsPane: PaneMaker = (state, {trace, guard}, width) => {
	const problems = problemsIn(trace);
	const {runs} = trace.store;

	function problemRow({run, finding}: Problem) {
		const whichRun = run.unit || `run ${runs.indexOf(run) + 1}`;
		const place = spans(runs.length > 1 && dim(`${whichRun} · `), dim(`line ${finding.line}`));
		const telling = tell(finding, run);
		const cause = spans(guarded({...telling, message: telling.brief ?? telling.message}, guard).message);
		const parts = {outcome: telling.label, subject: subjectOf(finding, telling, true), cause, line: undefined};
		const room = width - lineWidth(place) - 1;
		const whole = guard.spans(findingTitle(finding, run, guard));
		// A long name must not crowd out what happened to it.
		const isCrowded = lineWidth(whole) > room && lineWidth(parts.subject) > room / 2;
		return fitRow(guard, width, isCrowded ? fitHeadline(parts, guard, room) : cutEnd(whole, room), [], place);
	}

	const rows = problemRowsIn(trace);
	const selected = cursorIn(state, 'findings', problems.length);

	/** A row beneath a problem is stepped over. */
	function select({index, blame}: ProblemRow) {
		const next = blame && index === selected ? Math.min(index + 1, problems.length - 1) : index;
		return withCursor(state, 'findings', next, 'evidence');
	}

	return {
		...listOf(state, rows, {
			row: ({problem, blame}) => (blame ? spans(dim(blameRail), blame.spans) : problemRow(problem)),
			select,
			link: ({problem}) => linkOf(problem.finding),
		}),
		title: spans('Problems', problems.length > 0 && dim(` · ${count(problems.length, 'finding')}`)),
		cursor: rows.findIndex(({index}) => index === selected),
		wrapIndent: blameRail.length,
		empty: hasTerragruntFailed(trace) ? 'Terragrunt failed outside any Terraform run.' : 'No failure in this log.',
	};
};

const evidenceRows = lastOnly(
	(trace, run: Run | undefined, finding: Finding | undefined, guard: Guard, width: number) => {
		const sections = [
			run && finding ? findingRows(trace, run, finding, guard) : [],
			unitTable(trace, guard, width),
			...(run ? notesOf(verdictOf(trace, run)) : []).map(note => [row(dim(note))]),
		];
		const rows = sections.flatMap(section => (section.length > 0 ? [blank, ...section] : [])).slice(1);
		return wrapRows(rows, guard, width);
	},
);

export const evidencePane: PaneMaker = (state, world, width) => {
	const {run = currentRun(state, world), finding} = selectedProblem(state, world) ?? {};
	const rows = evidenceRows(world.trace, run, finding, world.guard, width);
	return prosePane(state, 'evidence', [{text: 'Evidence'}], rows);
};
