import {openLogFile} from '../log/log-file.ts';
import {readWhole} from '../open.ts';
import {sidesAnswer, stepChangesAnswer} from '../present/graph/comparison.ts';
import {doubtWords, graphTitle, noStepGraphs} from '../present/words.ts';
import type {Side} from '../query/graph/compare.ts';
import {isReliable} from '../query/graph/diff.ts';
import {graphOf} from '../query/graph/graphs.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Trace} from '../store/trace.ts';
import {type Command, type Flags, graphFlags, UsageError} from './command.ts';
import {selectGraphs, selectorOf} from './select-graph.ts';

export const diff: Command = {
	operands: '[LOG]',
	does: 'What one step changed, or how two graphs or two logs differ',
	flags: graphFlags,
	async run({read, flags, operands: [second]}) {
		const trace = await read();
		const namesTwo = [flags.at, flags.run, flags.build, flags.step].some(values => values && values.length > 1);
		if (second === undefined && !namesTwo) return {answer: oneStep(trace, flags)};
		const [before, after] = sidesOf(trace, second === undefined ? trace : await readWhole(openLogFile(second)), flags);
		return {answer: sidesAnswer(before, after)};
	},
};

function oneStep(trace: Trace, flags: Flags) {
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
function sidesOf(first: Trace, second: Trace, flags: Flags): [Side, Side] {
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
