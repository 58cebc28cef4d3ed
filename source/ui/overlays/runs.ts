import type {Guard} from '../../present/guard.ts';
import {blank, bold, dim, linked, type Row, row, spans} from '../../present/row.ts';
import {duration} from '../../present/words.ts';
import {runLength} from '../../query/time/clock.ts';
import {hasLength} from '../../query/verdict/overview.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {cutEnd, type Line, lineWidth, padLine} from '../../terminal/cells.ts';
import {fitHeadline, runHeadline} from '../drawing/verdict.ts';
import {remembering} from '../navigate.ts';
import {withRun} from '../opening.ts';
import {paneMargins, wrapRows} from '../pane.ts';
import {type State, say, showReport, type Transition, type World} from '../state.ts';
import {whileReading} from '../story.ts';
import {runInView} from '../views/index.ts';
import {unitTable} from '../views/problems/units.ts';

export const showRuns: Transition = (state, world) => {
	const {trace, loading} = world;
	if (loading !== undefined) return say(state, whileReading);
	const width = world.columns - paneMargins;
	const current = runInView(state, world);
	const json = () =>
		trace.store.runs.map(run => ({unit: run.unit, command: run.command, outcome: verdictOf(trace, run).outcome}));
	const answer = (guard: Guard) => ({rows: () => listRows(trace, guard, width), json});
	const cursor = wrapRows(answer(world.guard).rows(), world.guard, width).findIndex(({run}) => run === current);
	return showReport(state, 'Runs', answer, Math.max(0, cursor));
};

export function openRun(state: State, run: Run, world: World): State {
	return withRun({...remembering(state), overlay: undefined}, run, world);
}

function listRows(trace: Trace, guard: Guard, width: number): Row[] {
	const units = unitTable(trace, guard, width);
	const runs = runRows(trace, guard, width);
	return units.length > 0 ? [...units, blank, row(bold('Every run')), ...runs] : runs;
}

function runRows(trace: Trace, guard: Guard, width: number): Row[] {
	const {runs} = trace.store;
	const column = (cellOf: (run: Run, index: number) => Line) => {
		const cells = runs.map((run, index) => cutEnd(guard.spans(cellOf(run, index)), Math.floor(width / 4)));
		const widest = cells.reduce((most, cell) => Math.max(most, lineWidth(cell)), 0);
		return cells.map(cell => (widest > 0 ? padLine(cell, widest + 1) : []));
	};
	const columns = [
		column((_, index) => [dim(String(index + 1))]),
		column(({unit}) => spans(unit && bold(unit))),
		column(({command}) => spans(command)),
		column(run => spans(hasLength(run) && dim(duration(runLength(run), run)))),
	];
	return runs.map((run, index) => {
		const start = columns.flatMap(cells => cells[index] ?? []);
		const room = width - lineWidth(start);
		const verdict = fitHeadline(runHeadline(trace, run, guard, room), guard, room);
		return linked({run, line: run.start.line}, start, verdict);
	});
}
