import type {Build, Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Graph} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import {memo, untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {parseAddress, twinName} from '../../terraform/address.ts';
import {type BuildKind, isPlanning} from '../../terraform/graph-kinds.ts';
import {overviewOf} from '../verdict/overview.ts';
import {verdictOf} from '../verdict/verdict.ts';
import {graphOf, hasGraph, knownGraphOf, lastGraphStep} from './graphs.ts';

/** Graphs that Terraform builds for its own housekeeping. */
const housekeeping = new Set<BuildKind>(['modules', 'test', 'apply-check']);

const isTopLevel = (build: Build) => !build.parent && build.steps.some(hasGraph);
const isReal = (build: Build) => isTopLevel(build) && build.isFinished && !housekeeping.has(build.kind);

/** The run that leads the summary, or if that built no graph and is not in trouble, one that did. */
export function defaultRun(trace: Trace): Run | undefined {
	const {runs} = trace.store;
	const [lead] = overviewOf(trace).leading;
	if (lead && (lead.run.builds.some(isReal) || lead.findings.some(({weight}) => weight === 'cause'))) return lead.run;
	const withGraph = runs.findLast(run => run.builds.some(isReal)) ?? runs.findLast(run => run.builds.some(isTopLevel));
	return withGraph ?? lead?.run ?? runs.at(-1);
}

/** A run's graphs, the most telling first. Those whose chains would mislead come last. */
export const graphsByPreference = untilChanged((trace, run: Run): Step[] => {
	const real = run.builds.filter(isReal);
	const troubled = verdictOf(trace, run).findings.find(
		({kind, weight}) => weight !== 'remark' || kind === 'retry',
	)?.build;
	const plans = real.filter(build => isPlanning(build.kind)).reverse();
	const sizes = new Map(real.map(build => [build, resourceCount(graphOf(trace, lastGraphStep(build)))]));
	const largest = real.toReversed().sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0));
	const rest = run.builds.filter(isTopLevel).reverse();
	const ordered = [
		...real.filter(build => build === troubled),
		...plans,
		...largest,
		...rest.filter(build => build.kind !== 'modules'),
		...rest,
	];
	const steps = [...new Set(ordered)].flatMap(build => lastGraphStep(build) ?? []);
	const isReadable = (step: Step) => graphOf(trace, step)?.doubt !== 'ambiguous';
	return [...steps.filter(isReadable), ...steps.filter(step => !isReadable(step))];
});

/** The graphs of the preferred run, then of the others from last to first. */
export function* graphsFrom(trace: Trace, first = defaultRun(trace)): Generator<Step> {
	if (first) yield* graphsByPreference(trace, first);
	for (const run of trace.store.runs.toReversed()) if (run !== first) yield* graphsByPreference(trace, run);
}

export function defaultStep(trace: Trace): Step | undefined {
	for (const step of graphsFrom(trace)) return step;
	return trace.store.runs
		.flatMap(run => run.builds)
		.map(lastGraphStep)
		.findLast(Boolean);
}

/** The nodes of a graph that an address stands for: its twins and instances. Keys that it gives must match. */
export function nodesNamed(graph: Graph, name: string): Node[] {
	const {instance, config, shared} = parseAddress(name);
	const ownKeys = instance.split(/(?<=\])/).filter(part => part.endsWith(']'));
	const keyedPrefix = instance === config ? '' : ownKeys.join('');
	return (twinsIn(graph).get(shared) ?? []).filter(node => node.address.instance.startsWith(keyedPrefix));
}

const twinsIn = memo(
	(graph: Graph) => groupBy(graph.nodes, node => node.address.shared),
	graph => [graph],
);

/** The node itself if the graph has it, else the twin that stands for it. */
export function standIn(graph: Graph, node: Node): Node | undefined {
	if (graph.has(node)) return node;
	const {instance, config, shared} = node.address;
	for (const name of [instance + shared.slice(config.length), shared, config, twinName(config, 'destroy')]) {
		const twins = nodesNamed(graph, name);
		const found = twins.find(({address}) => address.role === 'plain') ?? twins[0];
		if (found) return found;
	}
	return undefined;
}

/** The best graph that has the node. One that was removed is found in the last graph that still had it. */
export function stepWith(trace: Trace, node: Node, run?: Run): Step | undefined {
	const preferred = [...graphsFrom(trace, run)];
	const has = (step: Step) => hasGraph(step) && standIn(knownGraphOf(trace, step), node) !== undefined;
	const finished = preferred.find(has);
	if (finished) return finished;
	for (const {build} of preferred) {
		const earlier = build.steps.findLast(step => step.dump && has(step));
		if (earlier) return earlier;
	}
	return undefined;
}

function resourceCount(graph: Graph | undefined): number {
	return new Set(graph?.nodes.filter(node => node.address.isResource).map(node => node.address.config)).size;
}
