import {changesNothing, type DiffSize, diffSizeOf, isReliable} from '../../query/graph/diff.ts';
import {graphLineOf, graphOf, hasGraph, lastGraphStep} from '../../query/graph/graphs.ts';
import {ownerOf} from '../../query/story/walked.ts';
import type {Build, Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line} from '../../terminal/cells.ts';
import {shortStepName} from '../../terraform/transformers.ts';
import type {Answer} from '../answer.ts';
import {bad, blank, bold, dim, good, indented, lineNote, type Row, row, spans, warn} from '../row.ts';
import {count, kindTitle, noStepGraphs, runTitle} from '../words.ts';

/** `+2 −1` for nodes, then `+5→` for edges. */
function sizeSpans({nodes, edges}: DiffSize): Line {
	const parts = [
		nodes.added > 0 && good(`+${nodes.added}`),
		nodes.removed > 0 && bad(`−${nodes.removed}`),
		edges.added > 0 && good(`+${edges.added}→`),
		edges.removed > 0 && bad(`−${edges.removed}→`),
	].filter(part => part !== false);
	return parts.flatMap((part, index) => spans(index > 0 && ' ', part));
}

/** What a step did, or else what is known of its graph. */
export function stepFigures(trace: Trace, step: Step): Line {
	const size = diffSizeOf(trace, step);
	if (size && !changesNothing(size)) return sizeSpans(size);
	if (step.name === 'Validation') return [bad('refused')];
	const graph = size ? undefined : graphOf(trace, step);
	if (!graph) return [];
	if (graph.doubt === 'inferred') return [warn('inferred')];
	return isReliable(graph) ? [dim(`=${graph.nodes.length}`)] : [warn(graph.doubt === 'cut' ? 'cut' : 'unsure')];
}

export function buildLabel(trace: Trace, build: Build): string {
	return build.parent ? (ownerOf(trace, build)?.name ?? kindTitle(build.kind)) : kindTitle(build.kind);
}

type SortedSteps = {shown: Step[]; unchanged: Step[]; silent: Step[]};

/** Whether a step is worth a row of its own, or else why it folds away. `isHasty` opens no graph to tell. */
export function sortOfStep(trace: Trace, step: Step, isHasty = false): keyof SortedSteps {
	if (step === lastGraphStep(step.build) || step.name === 'Validation') return 'shown';
	if (!hasGraph(step)) return 'silent';
	const isUnchanged = step.result === 'unchanged' || (!isHasty && changesNothing(diffSizeOf(trace, step)));
	return isUnchanged ? 'unchanged' : 'shown';
}

export function sortSteps(trace: Trace, build: Build, isHasty = false): SortedSteps {
	const groups = groupBy(build.steps, step => sortOfStep(trace, step, isHasty));
	return {
		shown: groups.get('shown') ?? [],
		unchanged: groups.get('unchanged') ?? [],
		silent: groups.get('silent') ?? [],
	};
}

/** Whether a build's silent steps are the version's doing, not those of a log cut short. */
export const hidesSteps = (build: Build) => build.steps.filter(step => !hasGraph(step)).length > 2;

export function stepsAnswer(trace: Trace, runs: readonly Run[], showsAll: boolean): Answer {
	const numbers = new Map(trace.store.runs.map((run, index) => [run, index + 1]));
	return {
		rows: () =>
			runs.flatMap((run, index) => {
				const builds = groupBy(run.builds, build => build.parent);
				const rowsOf = (build: Build): Row[] => {
					const children = builds.get(build) ?? [];
					const folded = children.length > 0 ? [row(dim(`… ${count(children.length, 'sub-graph build')}`))] : [];
					const rows = [...buildRows(trace, build, showsAll), ...(showsAll ? children.flatMap(rowsOf) : folded)];
					return [...rows.slice(0, 1), ...indented(rows.slice(1))];
				};
				const title = row(bold(`Run ${numbers.get(run)}: ${runTitle(run)}`), lineNote(run.start.line));
				const note = run.builds.some(hidesSteps) ? [row(dim(noStepGraphs))] : [];
				return [
					...(index > 0 ? [blank] : []),
					title,
					...note,
					...indented((builds.get(undefined) ?? []).flatMap(rowsOf)),
				];
			}),
		json: () => ({
			builds: runs.flatMap(run =>
				run.builds.map(build => ({
					id: build.id,
					run: numbers.get(run),
					kind: build.kind,
					parent: build.parent?.id,
					owner: ownerOf(trace, build),
					line: build.line,
					finished: build.isFinished,
					walked: build.walk !== undefined,
					steps: build.steps.map(step => {
						const graph = graphOf(trace, step);
						const counted = isReliable(graph) && graph.doubt !== 'inferred' ? graph : undefined;
						const {name, line, dump, isNested} = step;
						return {
							name,
							line,
							dumpLine: dump?.line,
							nodes: counted?.nodes.length,
							edges: counted?.edgeCount,
							nested: isNested,
							doubt: graph?.doubt,
						};
					}),
				})),
			),
		}),
	};
}

function buildRows(trace: Trace, build: Build, showsAll: boolean): Row[] {
	const graph = graphOf(trace, lastGraphStep(build));
	const {shown, unchanged, silent} = sortSteps(trace, build);
	const size = graph ? `${count(graph.nodes.length, 'node')}, ${count(graph.edgeCount, 'edge')}` : 'no graph logged';
	const stepRow = (step: Step) =>
		row(
			dim(`${String(build.steps.indexOf(step) + 1).padStart(2)} `),
			shortStepName(step.name).padEnd(30),
			dim(`line ${hasGraph(step) ? graphLineOf(step) : step.line}`.padEnd(14)),
			stepFigures(trace, step),
		);
	const folded = [
		unchanged.length > 0 && `${unchanged.length} unchanged`,
		silent.length > 0 && `${silent.length} with no graph`,
	].filter(Boolean);
	return [
		row(
			bold(`Build ${build.id}: ${buildLabel(trace, build)}`),
			build.parent && dim(' (owner inferred)'),
			` · ${size}`,
			!build.isFinished && warn(' · unfinished'),
		),
		...(showsAll ? build.steps : shown).map(stepRow),
		...(showsAll || folded.length === 0 ? [] : [row(dim(`… ${folded.join(', ')}`))]),
	];
}
