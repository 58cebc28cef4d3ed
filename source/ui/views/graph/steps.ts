import {buildLabel, hidesSteps, stepFigures} from '../../../present/graph/steps.ts';
import {bad, bold, dim, nameSpans, spans, warn} from '../../../present/row.ts';
import {outcomeLabels} from '../../../present/verdict/findings.ts';
import {count, kindTitle, number} from '../../../present/words.ts';
import {graphsByPreference} from '../../../query/graph/choose.ts';
import {graphLineOf, graphOf, hasGraph, lastGraphStep} from '../../../query/graph/graphs.ts';
import {isProblem, verdictOf} from '../../../query/verdict/verdict.ts';
import type {Trace} from '../../../store/trace.ts';
import {cutEnd, type Line, lineWidth} from '../../../terminal/cells.ts';
import {shortStepName} from '../../../terraform/transformers.ts';
import {fitRow, type PaneMaker, withCursor} from '../../pane.ts';
import {type State, toggled, withFocus} from '../../state.ts';
import {stepListOf, withStepList} from './state.ts';
import {type StepRow, stepKey, stepOfRow, stepRowsOf} from './step-rows.ts';

export function selectedStepRow(state: State, trace: Trace): {rows: StepRow[]; cursor: number} {
	const rows = stepRowsOf(trace, stepListOf(state).open, stepListOf(state).selected ? undefined : state.step);
	const key = stepListOf(state).selected ?? (state.step && stepKey(state.step));
	return {rows, cursor: rows.findIndex(row => row.key === key)};
}

export const stepsPane: PaneMaker = (state, {trace, guard}, width) => {
	const {rows, cursor} = selectedStepRow(state, trace);
	const selected = rows[cursor];
	const select = (row: StepRow): State => {
		const step = stepOfRow(row, each => graphsByPreference(trace, each)[0]);
		const run = row.kind === 'run' ? row.run : (row.kind === 'step' ? row.step : row).build.run;
		return withStepList(withCursor({...state, step, run}, 'detail', 0), {selected: row.key});
	};
	const toggle = () =>
		selected?.isOpen === undefined
			? undefined
			: withStepList(state, {open: toggled(stepListOf(state).open, selected.key)});
	return {
		title: spans(
			'Steps',
			state.step && dim(` · ${kindTitle(state.step.build.kind)}`),
			state.pinned && dim(' · ★ pinned'),
		),
		count: rows.length,
		cursor,
		row(index) {
			const row = rows[index]!;
			const isPinned = row.kind === 'step' && row.step === state.pinned;
			const arrow = row.isOpen === undefined ? (isPinned ? '★' : index === cursor ? '❯' : ' ') : row.isOpen ? '▾' : '▸';
			const start = spans(dim(`${' '.repeat(row.depth)}${arrow} `));
			const [name, figures] = describe(trace, row);
			// A step's name is known by its start, unlike a node's.
			const room = width - lineWidth(start) - lineWidth(figures) - Number(figures.length > 0);
			return fitRow(guard, width, start, row.kind === 'build' ? name : cutEnd(guard.spans(name), room), figures);
		},
		select: index => select(rows[index]!),
		link(index) {
			const row = rows[index]!;
			return {
				line:
					row.kind === 'step'
						? row.step.dump
							? graphLineOf(row.step)
							: row.step.line
						: row.kind === 'run'
							? row.run.start.line
							: row.build.line,
			};
		},
		unfold: () => (selected?.isOpen === false ? toggle() : selected?.isOpen ? undefined : withFocus(state, 'nodes')),
		fold: () => (selected?.isOpen ? toggle() : selected?.parent && select(selected.parent)),
		enter: () => toggle() ?? withFocus(state, 'nodes'),
		empty: 'No graph builds.',
	};
};

function describe(trace: Trace, row: StepRow): [name: Line, figures: Line] {
	switch (row.kind) {
		case 'run': {
			const {text, tone} = outcomeLabels[verdictOf(trace, row.run).outcome];
			return [[bold([row.run.unit, row.run.command ?? 'run'].filter(Boolean).join(' '))], [{text, tone}]];
		}
		case 'build': {
			const {build} = row;
			const graph = graphOf(trace, lastGraphStep(build));
			const trouble = verdictOf(trace, build.run).findings.find(
				finding => finding.build === build && isProblem(finding),
			);
			const mark = trouble && (trouble.running ? warn('◐ ') : bad('✖ '));
			const label = buildLabel(trace, build);
			const size = graph && (build.parent ? number(graph.nodes.length) : count(graph.nodes.length, 'node'));
			return [build.parent ? nameSpans(label) : [bold(label)], spans(mark, size && dim(size))];
		}
		case 'step':
			return [
				[
					{
						text: shortStepName(row.step.name),
						tone: hasGraph(row.step) && row.step.result !== 'unchanged' ? 'plain' : 'dim',
					},
				],
				stepFigures(trace, row.step),
			];
		case 'unchanged':
			return [[dim(`${row.count} unchanged`)], []];
		case 'silent':
			return [[dim(hidesSteps(row.build) ? `${row.count} need TF_GRAPH_TRACE=1` : `${row.count} with no graph`)], []];
		case 'children':
			return [[dim(count(row.count, 'sub-graph'))], []];
	}
}
