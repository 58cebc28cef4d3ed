import {buildLabel, hidesSteps, stepFigures} from '../../../../present/graph/steps.ts';
import {bad, bold, dim, labelOf, nameSpans, spans, warn} from '../../../../present/row.ts';
import {outcomeLabels} from '../../../../present/verdict/headline.ts';
import {count, kindTitle, number} from '../../../../present/words.ts';
import {graphsByPreference} from '../../../../query/graph/choose.ts';
import {graphLineOf, graphOf, hasGraph, lastGraphStep} from '../../../../query/graph/graphs.ts';
import {isProblem, verdictOf} from '../../../../query/verdict/verdict.ts';
import type {Build, Step} from '../../../../store/facts/builds.ts';
import type {Trace} from '../../../../store/trace.ts';
import {cutEnd, type Line, lineWidth, splitLine} from '../../../../terminal/cells.ts';
import {shortStepName} from '../../../../terraform/transformers.ts';
import {fitRow, listOf, type PaneMaker, withCursor} from '../../../pane.ts';
import {type State, toggled, type World, withFocus} from '../../../state.ts';
import {stepListOf, withStepList, withTree} from '../state.ts';
import {compareAnotherStep} from './comparing.ts';
import {type StepRow, stepKey, stepRowsOf} from './rows.ts';

/** In a narrower pane, a row keeps only the mark of its trouble. */
const figuresFrom = 24;

export const stepsPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const list = stepListOf(state);
	// Comparing a dozen large graphs at once would hold up the keys, so their figures follow a few frames later.
	const isBusy = world.loading === undefined && state.step !== undefined && compareAnotherStep(trace, state.step.build);
	const isHasty = isBusy || world.loading !== undefined;
	const rows = stepRowsOf(trace, list.open, list.selected ? undefined : state.step, isHasty);
	const selectedKey = list.selected ?? (state.step && stepKey(state.step));
	const cursor = rows.findIndex(row => row.key === selectedKey);
	const selected = rows[cursor];
	const select = (row: StepRow) =>
		withStepList(
			withTree(withCursor({...state, step: stepOf(trace, row), run: row.run}, 'detail', 0), {drawnFrom: undefined}),
			{selected: row.key},
		);
	const toggle = () => selected && withStepList(state, {open: toggled(list.open, selected.key)});
	const enter = () => (selected?.kind === 'step' ? withFocus(state, 'nodes') : toggle());

	function markOf(row: StepRow): string {
		if (row.kind !== 'step') return row.isOpen ? '▾' : '▸';
		if (row.step === state.pinned) return '★';
		return row === selected ? '❯' : ' ';
	}

	function lineOf(row: StepRow): Line {
		const start = spans(dim(`${' '.repeat(row.depth)}${markOf(row)} `));
		const {name, mark = [], figures: all = mark} = describe(row, world, isHasty, width < figuresFrom);
		const figures = width >= figuresFrom ? all : mark;
		// A step's name is known by its start, unlike a node's.
		const room = width - lineWidth(start) - lineWidth(figures) - Math.min(1, figures.length);
		return fitRow(guard, width, start, row.kind === 'build' ? name : cutEnd(guard.spans(name), room), figures);
	}

	return {
		...listOf(state, rows, {row: lineOf, select, link: row => ({line: logLineOf(row)})}),
		title: titleOf(state, width),
		cursor,
		enter,
		unfold: () => (selected?.isOpen ? undefined : enter()),
		fold: () => (selected?.isOpen ? toggle() : selected?.parent && select(selected.parent)),
		empty: 'No graph builds.',
		isBusy,
	};
};

/** What has no room is left out, since half a word says nothing. */
function titleOf({step, pinned}: State, width: number): Line {
	const [kind, pin] = [step && dim(` · ${kindTitle(step.build.kind)}`), pinned && dim(' · ★ pinned')];
	const whole = spans('Steps', kind, pin);
	return lineWidth(whole) < width ? whole : spans('Steps', pin);
}

/** The graph that a row shows. */
function stepOf(trace: Trace, row: StepRow): Step | undefined {
	if (row.kind === 'step') return row.step;
	return row.kind === 'run' ? graphsByPreference(trace, row.run)[0] : lastGraphStep(row.build);
}

function logLineOf(row: StepRow): number {
	if (row.kind === 'step') return row.step.dump ? graphLineOf(row.step) : row.step.line;
	return row.kind === 'run' ? row.run.start.line : row.build.line;
}

type Description = {name: Line; mark?: Line; figures?: Line};

function describe(row: StepRow, world: World, isHasty: boolean, isNarrow: boolean): Description {
	const {trace, loading} = world;
	switch (row.kind) {
		case 'run': {
			const name = [bold([row.run.unit, row.run.command ?? 'run'].filter(Boolean).join(' '))];
			if (loading !== undefined) return {name};
			const outcome = outcomeLabels[verdictOf(trace, row.run).outcome];
			return {name, mark: splitLine([outcome], 1)[0], figures: [outcome]};
		}
		case 'build': {
			const label = buildLabel(trace, row.build);
			return {name: row.build.parent ? nameSpans(labelOf(label)) : [bold(label)], ...figuresOf(row.build, world)};
		}
		case 'step': {
			const hasChanged = hasGraph(row.step) && row.step.result !== 'unchanged';
			const name = shortStepName(row.step.name);
			return {name: spans(hasChanged ? name : dim(name)), figures: isHasty ? [] : stepFigures(trace, row.step)};
		}
		case 'unchanged':
			return {name: [dim(`${row.count} unchanged`)]};
		case 'silent': {
			const reason = hidesSteps(row.build) ? 'need TF_GRAPH_TRACE=1' : 'with no graph';
			return {name: [dim(`${row.count} ${isNarrow ? 'not dumped' : reason}`)]};
		}
		case 'children':
			return {name: [dim(count(row.count, 'sub-graph'))]};
	}
}

function figuresOf(build: Build, {trace, loading}: World): {mark: Line; figures: Line} {
	const findings = loading === undefined ? verdictOf(trace, build.run).findings : [];
	const trouble = findings.find(finding => finding.build === build && isProblem(finding));
	const mark = spans(trouble && (trouble.running ? warn('◐') : bad('✖')));
	const size = graphOf(trace, lastGraphStep(build))?.nodes.length;
	const sizeWords = (nodes: number) => (build.parent ? number(nodes) : count(nodes, 'node'));
	return {mark, figures: spans(mark, trouble && ' ', size !== undefined && dim(sizeWords(size)))};
}
