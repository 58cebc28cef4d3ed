import {openLogFile} from '../log/log-file.ts';
import {readWhole} from '../open.ts';
import {sidesAnswer, stepChangesAnswer} from '../present/graph/comparison.ts';
import {doubtWords, graphTitle, noStepGraphs} from '../present/words.ts';
import type {Side} from '../query/graph/compare.ts';
import {isReliable} from '../query/graph/diff.ts';
import {graphOf} from '../query/graph/graphs.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Trace} from '../store/trace.ts';
import {defineCommand, UsageError} from './command.ts';
import {type ChoiceFlags, graphFlags, selectGraphs, selectorOf} from './select-graph.ts';

export const diff = defineCommand({
	operands: '[LOG]',
	does: 'What a step changed, or how two graphs or logs differ',
	about: `Name one step to see what it changed. Give a choosing flag twice to compare two
graphs, or name a second log to compare two runs.`,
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
		const [before, after] = sidesOf(trace, second === undefined ? trace : await readWhole(openLogFile(second)), flags);
		return {answer: sidesAnswer(before, after)};
	},
});

function oneStep(trace: Trace, flags: ChoiceFlags) {
	if (!flags.at?.length && !flags.step?.length) {
		throw new UsageError(
			'Name one step with --at or --step, two graphs by giving --build, --run, --step or --at twice, or a second log.',
		);
	}
	const step = selectGraphs(trace, selectorOf(flags))[0]!;
	const answer = stepChangesAnswer(trace, step);
	if (!answer)
		throw new UsageError(`The log does not tell what ${step.name} changed. ${doubtOn(trace, step) ?? noStepGraphs}`);
	return answer;
}

function doubtOn(trace: Trace, step: Step): string | undefined {
	const {doubt} = graphOf(trace, step)!;
	return doubt && doubtWords[doubt];
}

/** Like is compared with like: a plan with a plan, where both logs have one, since an apply graph holds only what changes. */
function sidesOf(first: Trace, second: Trace, flags: ChoiceFlags): [Side, Side] {
	const [olds, news] = [selectGraphs(first, selectorOf(flags, 0)), selectGraphs(second, selectorOf(flags))];
	const ofKind = (steps: Step[], kind: string) => steps.find(({build}) => build.kind === kind && build.isFinished);
	const kind =
		['plan', 'validate', ...news.map(({build}) => build.kind)].find(each => ofKind(olds, each) && ofKind(news, each)) ??
		'';
	const sides: [Side, Side] = [
		{trace: first, step: ofKind(olds, kind) ?? olds[0]!},
		{trace: second, step: ofKind(news, kind) ?? news[0]!},
	];
	for (const {trace, step} of sides) {
		if (!isReliable(graphOf(trace, step)))
			throw new UsageError(`Cannot compare ${graphTitle(trace, step)}. ${doubtOn(trace, step)}`);
	}
	return sides;
}
