import type {Guard} from '../../present/guard.ts';
import {lastOnlyAsLogGrows} from '../../store/memo.ts';
import {type Pane, prosePane, wrapRows} from '../pane.ts';
import type {Report, State, World} from '../state.ts';

const rowsOf = lastOnlyAsLogGrows((_, answer: Report['answer'], guard: Guard, width: number) =>
	wrapRows(answer(guard).rows(), guard, width),
);

export function reportPane(report: Report, state: State, {trace, guard}: World, width: number): Pane {
	const rows = rowsOf(trace, report.answer, guard, width);
	return {
		...prosePane(state, 'report', [{text: report.title}], rows),
		cursor: Math.min(report.cursor, rows.length - 1),
		select: cursor => ({...state, overlay: {...report, cursor}}),
	};
}
