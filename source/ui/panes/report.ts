import type {Answer} from '../../present/answer.ts';
import type {Guard} from '../../present/guard.ts';
import {lastOnlyAsLogGrows} from '../../store/memo.ts';
import {type PaneMaker, prosePane, wrapRows} from '../pane.ts';
import type {Modal, State} from '../state.ts';

export type ReportModal = Extract<Modal, {kind: 'report'}>;

const rowsOf = lastOnlyAsLogGrows((_, answer: (guard: Guard) => Answer, guard: Guard, width: number) =>
	wrapRows(answer(guard).rows(), guard, width),
);

export function shownReport({modal}: State): ReportModal | undefined {
	const shown = modal?.kind === 'menu' ? modal.behind : modal;
	return shown?.kind === 'report' ? shown : undefined;
}

export const reportPane: PaneMaker = (state, {trace, guard}, width) => {
	const modal = shownReport(state)!;
	const rows = rowsOf(trace, modal.answer, guard, width);
	return {
		...prosePane(state, 'report', [{text: modal.title}], rows),
		cursor: Math.min(modal.cursor, rows.length - 1),
		select: cursor => ({...state, modal: {...modal, cursor}}),
	};
};
