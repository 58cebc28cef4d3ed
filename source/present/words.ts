import {Level} from '../log/entry.ts';
import {graphLineOf} from '../query/graph/graphs.ts';
import type {NodeState} from '../query/story/states.ts';
import {recordCommand} from '../record/hint.ts';
import type {Build, Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Doubt} from '../store/graph.ts';
import type {Trace} from '../store/trace.ts';
import type {Span} from '../terminal/cells.ts';
import type {BuildKind} from '../terraform/graph-kinds.ts';
import {shortStepName} from '../terraform/transformers.ts';

export const number = (value: number) => String(value).replace(/\B(?=(?:\d{3})+$)/g, ',');

export function count(value: number, one: string, many = `${one}s`): string {
	return `${number(value)} ${value === 1 ? one : many}`;
}

/** No finer than the run's clock. */
export function duration(milliseconds: number, {hasMilliseconds}: Pick<Run, 'hasMilliseconds'>): string {
	const seconds = Math.round(milliseconds / 1000);
	if (seconds >= 3600) return `${Math.floor(seconds / 3600)}h ${Math.floor((seconds % 3600) / 60)}m`;
	if (seconds >= 60) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
	if (!hasMilliseconds) return seconds === 0 ? '<1s' : `${seconds}s`;
	return milliseconds >= 1000 ? `${(milliseconds / 1000).toFixed(1)}s` : `${Math.round(milliseconds)}ms`;
}

export function size(bytes: number): string {
	if (bytes < 1000) return `${bytes} bytes`;
	return bytes < 1e6 ? `${(bytes / 1000).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function runTitle({tool, version, command, unit}: Run): string {
	return [unit && `${unit}:`, tool, version, command].filter(Boolean).join(' ');
}

const buildTitles: Partial<Record<BuildKind, string>> = {
	'apply-check': 'apply check',
	'plan-destroy': 'destroy plan',
	modules: 'module loading',
	expand: 'sub-graph',
	graph: 'unnamed',
};

export const kindTitle = (kind: BuildKind | '') => (kind && buildTitles[kind]) || kind;

export function buildTitle({kind}: Build): string {
	return kind === 'expand' ? 'sub-graph' : `${kindTitle(kind)} graph`;
}

/** Names a graph so that a reader can find it again. */
export function graphTitle(trace: Trace, step: Step): string {
	const {build} = step;
	const isFinal = build.isFinished && build.steps.at(-1) === step;
	const after = isFinal ? '' : ` after ${shortStepName(step.name)}`;
	const stage = step.result === 'inferred' ? ' (inferred)' : after;
	return `${trace.name}, ${runTitle(build.run)}, ${buildTitle(build)}${stage}, line ${graphLineOf(step)}`;
}

export const doubtWords: Record<Doubt, string> = {
	cut: 'This dump is cut short or damaged, so nodes and edges are missing.',
	ambiguous: 'This dump lost its indentation and cannot be recovered with certainty, so only its nodes are known.',
	duplicates: "Several nodes here share a name, and Terraform prints one node's edges for all of them.",
	inferred: 'The log has no dump of this graph, so it is inferred from reference and provider lines.',
};

export const noStepGraphs = 'Terraform 1.13 and later log no graph between steps; TF_GRAPH_TRACE=1 records them.';

export const stateMarks: Record<NodeState, Span> = {
	done: {text: '✔', tone: 'good'},
	failed: {text: '✖', tone: 'bad'},
	skipped: {text: '○', tone: 'warn'},
	running: {text: '◐', tone: 'info'},
	started: {text: '●', tone: 'dim'},
	'not reached': {text: '·', tone: 'dim'},
};

/** Why there is no graph to show, and what to do. */
export function noGraphWords(trace: Trace, run?: Run): string {
	const level = Math.min(...(run ? [run] : trace.store.runs).map(each => each.level));
	const lead = `${trace.name} has nothing to build a graph from, since`;
	if (level > Level.debug) return `${lead} core logged nothing at debug level or below; run: ${recordCommand()}`;
	const subject = run ? 'that run' : 'it';
	return `${lead} ${subject} ends before any graph was built; "tftrace summary" tells what it does show.`;
}
