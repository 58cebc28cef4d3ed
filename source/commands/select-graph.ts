import {InputError} from '../log/input-error.ts';
import {noGraphWords, noStepGraphs} from '../present/words.ts';
import {defaultRun, defaultStep, graphsByPreference} from '../query/graph/choose.ts';
import {hasGraph, lastGraphStep} from '../query/graph/graphs.ts';
import type {Build, Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Trace} from '../store/trace.ts';
import {shortStepName} from '../terraform/transformers.ts';
import {UsageError, wholeNumber} from './command.ts';

export type Selector = {at?: string; run?: string; build?: string; step?: string};

export type ChoiceFlags = {[Name in keyof Selector]?: string | string[]};

export const runFlag = {value: 'N', help: 'Keep one run'};

export const graphFlags = {
	at: {value: 'LINE', help: 'The graph dumped on or above that line'},
	run: {value: 'N', help: "That run's default graph"},
	build: {value: 'ID|KIND', help: "That build's last graph; steps lists the builds"},
	step: {value: 'NAME|N', help: 'The graph after that step'},
};

/** A flag given twice names two graphs, for `diff`: `side` 0 takes its first value and -1 its last. */
export function selectorOf(flags: ChoiceFlags, side: 0 | -1 = -1): Selector {
	const one = (values?: string | string[]) => [values].flat().at(side);
	return {at: one(flags.at), run: one(flags.run), build: one(flags.build), step: one(flags.step)};
}

export const namesOneGraph = ({at, build, step}: Selector) => (at ?? build ?? step) !== undefined;

export function selectRun(trace: Trace, {run}: Selector): Run | undefined {
	if (run === undefined) return undefined;
	const {runs} = trace.store;
	const chosen = runs[wholeNumber(run, 'run') - 1];
	if (!chosen) throw new UsageError(`There is no run ${run}; ${trace.name} has ${runs.length}.`);
	return chosen;
}

export function selectRuns(trace: Trace, flags: ChoiceFlags): Run[] {
	const run = selectRun(trace, selectorOf(flags));
	return run ? [run] : trace.store.runs;
}

export function selectBuild(trace: Trace, selector: Selector): Build | undefined {
	const {build: wanted} = selector;
	if (wanted === undefined) return undefined;
	const run = selectRun(trace, selector);
	// The default run comes last, so that a kind is looked for there first.
	const runs = run ? [run] : [...trace.store.runs, defaultRun(trace)];
	const builds = runs.flatMap(each => each?.builds ?? []);
	const build = builds.findLast(({id, kind, parent}) => String(id) === wanted || (kind === wanted && !parent));
	if (build) return build;
	const kinds = [...new Set(builds.filter(({parent}) => !parent).map(({kind}) => kind))];
	const orKind = kinds.length > 0 ? `, or one of: ${kinds.join(', ')}` : '';
	throw new UsageError(`There is no build "${wanted}"; give an id from "tftrace steps"${orKind}.`);
}

/** The graphs to try, best first. There is one alone where the flags name it. */
export function selectGraphs(trace: Trace, selector: Selector): [Step, ...Step[]] {
	const run = selectRun(trace, selector);
	if (selector.at !== undefined)
		return [checkedAgainst(trace, selector, stepAtLine(trace, wholeNumber(selector.at, 'at')))];
	const named = selectBuild(trace, selector);
	const first = named ? lastGraphStep(named) : bestGraphOf(trace, run);
	if (!first)
		throw new InputError(
			named ? `The log has no graph for build ${named.id}; choose another with --build.` : noGraphWords(trace, run),
		);
	if (selector.step !== undefined) return [stepNamed(first.build, selector.step)];
	return named ? [first] : [first, ...graphsByPreference(trace, first.build.run).filter(step => step !== first)];
}

const bestGraphOf = (trace: Trace, run: Run | undefined) =>
	run ? graphsByPreference(trace, run)[0] : defaultStep(trace);

/** `--at` names a graph by itself, so another choosing flag can only agree with it or contradict it. */
function checkedAgainst(trace: Trace, selector: Selector, step: Step): Step {
	const {build} = step;
	const agrees = {
		run: (selectRun(trace, selector) ?? build.run) === build.run,
		build: [undefined, String(build.id), build.kind].includes(selector.build),
		step: selector.step === undefined || stepNamed(build, selector.step).name === step.name,
	};
	const [rival] = Object.entries(agrees).find(([, doesAgree]) => !doesAgree) ?? [];
	if (rival) throw new UsageError(`--at and --${rival} name different graphs; give one of them.`);
	return step;
}

function stepAtLine(trace: Trace, line: number): Step {
	const lineOf = (step: Step) => step.dump?.line ?? (step.result === 'inferred' ? step.line : Number.POSITIVE_INFINITY);
	let nearest: Step | undefined;
	for (const {builds} of trace.store.runs) {
		for (const {steps} of builds)
			for (const step of steps)
				if (lineOf(step) <= line && (!nearest || lineOf(step) > lineOf(nearest))) nearest = step;
	}
	if (!nearest) throw new UsageError(`There is no dump on or above line ${line}; "tftrace steps" lists their lines.`);
	return nearest;
}

function stepNamed(build: Build, name: string): Step {
	const same = build.steps.filter(step => shortStepName(step.name).toLowerCase() === shortStepName(name).toLowerCase());
	const step = /^\d+$/.test(name) ? build.steps[Number(name) - 1] : (same.findLast(({dump}) => dump) ?? same.at(-1));
	if (!step) throw new UsageError(`Build ${build.id} has no step "${name}"; "tftrace steps --all" lists them.`);
	if (!hasGraph(step)) throw new UsageError(`The log has no graph after ${step.name}. ${noStepGraphs}`);
	return step;
}
