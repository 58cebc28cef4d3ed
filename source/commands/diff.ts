import {openLogFile} from '../log/input/log-file.ts';
import {readWhole} from '../open.ts';
import {plansAnswer, sidesAnswer, stepChangesAnswer} from '../present/graph/comparison.ts';
import {doubtWords, graphTitle, noStepGraphs} from '../present/words.ts';
import {lastPlans} from '../query/changes/plan.ts';
import {defaultStep} from '../query/graph/choose.ts';
import type {Side} from '../query/graph/compare.ts';
import {isReliable} from '../query/graph/diff.ts';
import {graphOf} from '../query/graph/graphs.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Trace} from '../store/trace.ts';
import {defineCommand, UsageError} from './command.ts';
import {type ChoiceFlags, graphFlags, selectGraphs, selectorOf, selectRun} from './select-graph.ts';

export const diff = defineCommand({
	operands: '[LOG]',
	does: 'What a step changed, or how two graphs or logs differ',
	about: `Name one step to see what it changed. Give a choosing flag twice to compare two
graphs, or name a second log to compare two runs and what they plan.`,
	flags: {
		at: {...graphFlags.at, twice: true},
		run: {...graphFlags.run, twice: true},
		build: {...graphFlags.build, twice: true},
		step: {...graphFlags.step, twice: true},
	},
	examples: ['tftrace diff yesterday.log trace.log', 'tftrace diff trace.log --build validate --build plan'],
	async run({read, flags, operands: [second]}) {
		const trace = await read();
		const namesTwo = [flags.at, flags.run, flags.build, flags.step].some(values => values && values.length > 1);
		if (second === undefined && !namesTwo) return {answer: oneStep(trace, flags)};
		const other = second === undefined ? trace : await readWhole(openLogFile(second));
		return {answer: plansAlone(trace, other, flags) ?? sidesAnswer(...sidesOf(trace, other, flags))};
	},
});

/** Console output has no graph to compare, but it has a plan. */
function plansAlone(first: Trace, second: Trace, flags: ChoiceFlags) {
	if (defaultStep(first) && defaultStep(second)) return undefined;
	const planIn = (trace: Trace, run: Run | undefined) => lastPlans(trace, run && [run]).at(-1);
	const old = planIn(first, selectRun(first, selectorOf(flags, 0)));
	const plan = planIn(second, selectRun(second, selectorOf(flags)));
	return old && plan && plansAnswer({trace: first, plan: old}, {trace: second, plan});
}

function firstOf([step]: Step[]): Step {
	if (!step) throw new UsageError('There is no graph to compare.');
	return step;
}

function oneStep(trace: Trace, flags: ChoiceFlags) {
	if (!flags.at?.length && !flags.step?.length) {
		throw new UsageError(
			'Name one step with --at or --step, two graphs by giving --build, --run, --step or --at twice, or a second log.',
		);
	}
	const step = firstOf(selectGraphs(trace, selectorOf(flags)));
	const answer = stepChangesAnswer(trace, step);
	if (!answer)
		throw new UsageError(`The log does not tell what ${step.name} changed. ${doubtOn(trace, step) ?? noStepGraphs}`);
	return answer;
}

function doubtOn(trace: Trace, step: Step): string | undefined {
	const doubt = graphOf(trace, step)?.doubt;
	return doubt && doubtWords[doubt];
}

/** Like is compared with like, and a plan with a plan if possible, since an apply graph holds only what changes. */
function sidesOf(first: Trace, second: Trace, flags: ChoiceFlags): [Side, Side] {
	const [olds, news] = [selectGraphs(first, selectorOf(flags, 0)), selectGraphs(second, selectorOf(flags))];
	const ofKind = (steps: Step[], kind: string) => steps.find(({build}) => build.kind === kind && build.isFinished);
	const kind =
		['plan', 'validate', ...news.map(({build}) => build.kind)].find(each => ofKind(olds, each) && ofKind(news, each)) ??
		'';
	const sides: [Side, Side] = [
		{trace: first, step: ofKind(olds, kind) ?? firstOf(olds)},
		{trace: second, step: ofKind(news, kind) ?? firstOf(news)},
	];
	for (const {trace, step} of sides) {
		if (!isReliable(graphOf(trace, step)))
			throw new UsageError(`Cannot compare ${graphTitle(trace, step)}. ${doubtOn(trace, step)}`);
	}
	return sides;
}
