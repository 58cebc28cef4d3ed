import type {Dump} from '../../store/dump.ts';
import type {Build, Claim, Step} from '../../store/facts/builds.ts';
import {edgeKey, Graph} from '../../store/graph.ts';
import {addTo} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import {compareBytes, recoverIndentation} from '../../store/recover-indentation.ts';
import type {Trace} from '../../store/trace.ts';
import {isDestroying, twinName} from '../../terraform/address.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';

export const reductionStep = 'TransitiveReductionTransformer';
const emptyGraph = Graph.of([], () => []);
export const byName = (a: Node, b: Node) => compareBytes(a.name, b.name);

/** Holds every step of a very large plan and its validation, so that moving through them opens each graph once. */
const mostCachedNodes = 550_000;
const cache = new Map<Dump, {graph: Graph; version: string}>();
let cachedNodes = 0;

const noteCount = (build: Build) => build.noteLines?.length ?? 0;
const notesOf = memo(
	(trace: Trace, build: Build) => trace.readNotes(build),
	(_, build) => [build, noteCount(build)],
);

/** The graph after a step, or undefined where the log does not tell. */
export function graphOf(trace: Trace, step: Step | undefined): Graph | undefined {
	if (step?.result === 'inferred') return inferredGraph(trace, step.build);
	const source = step && dumpStepOf(step);
	if (source === 'empty') return emptyGraph;
	return source?.dump && graphOfDump(trace, source.dump, source.build);
}

/** For a step that is known to have a graph. Where the log does not tell after all, the graph is empty. */
export const knownGraphOf = (trace: Trace, step: Step): Graph => graphOf(trace, step) ?? emptyGraph;

export const knownDirectGraphOf = (trace: Trace, step: Step): Graph => directGraphOf(trace, step) ?? emptyGraph;

/** Whether `graphOf` would give a graph, without the cost of it. */
export function hasGraph(step: Step): boolean {
	return step.result === 'inferred' || dumpStepOf(step) !== undefined;
}

/** The header line of the dump that shows the step's graph. */
export function graphLineOf(step: Step): number {
	const source = dumpStepOf(step);
	return (source !== 'empty' && source?.dump?.line) || step.line;
}

function previousStep(step: Step): Step | undefined {
	return step.build.steps[step.build.steps.indexOf(step) - 1];
}

/** The graph that a step started from. */
export function graphBefore(trace: Trace, step: Step): Graph | undefined {
	const previous = previousStep(step);
	if (previous) return graphOf(trace, previous);
	const isStartSeen =
		step.build.run.version !== undefined || step.build.kind === 'expand' || step.line > step.build.line;
	return isStartSeen && step.result !== 'inferred' && step.name !== 'Validation' && step.name !== 'Final'
		? emptyGraph
		: undefined;
}

/** The latest step whose graph is known, and whole if any is. */
export function lastGraphStep(build: Build): Step | undefined {
	return build.steps.findLast(step => hasGraph(step) && step.dump?.isWhole !== false) ?? build.steps.findLast(hasGraph);
}

/** The graph with the direct dependencies that transitive reduction dropped put back. */
export const directGraphOf = memo(
	(trace: Trace, step: Step): Graph | undefined => {
		const graph = graphOf(trace, step);
		const {steps} = step.build;
		const reduction = steps.findIndex(({name}) => name === reductionStep);
		if (!graph || reduction === -1 || steps.indexOf(step) < reduction || graph.doubt === 'ambiguous') return graph;
		const reducing = steps[reduction];
		const before = reducing && graphBefore(trace, reducing);
		if (before && !before.doubt && step === reducing && before.nodes.length === graph.nodes.length) return before;
		const claimed = before ? undefined : claimsByNode(trace, step.build);
		const dropped = (node: Node) => before?.dependencies(node) ?? claimed?.get(node) ?? [];
		return Graph.of(
			graph.nodes,
			node => [...new Set([...graph.dependencies(node), ...dropped(node)])].sort(byName),
			graph.doubt,
		);
	},
	(_, step) => [step, noteCount(step.build), step.dump?.end],
);

/** The earliest line that still stands for each edge, by `edgeKey`. */
export const claimsOf = memo(
	(trace: Trace, build: Build) => {
		const standing = new Map<number, Claim>();
		for (const claim of notesOf(trace, build).claims) {
			const key = edgeKey(claim.from, claim.to);
			if (claim.cancels && (claim.cause !== 'destroy order' || standing.get(key)?.cause === claim.cause))
				standing.delete(key);
			else if (!claim.cancels && !standing.has(key)) standing.set(key, claim);
		}
		return standing;
	},
	(_, build) => [build, noteCount(build)],
);

function claimsByNode(trace: Trace, build: Build): Map<Node, Node[]> {
	const dependencies = new Map<Node, Node[]>();
	for (const {from, to} of claimsOf(trace, build).values()) addTo(dependencies, from, to);
	return dependencies;
}

/** The step whose dump shows this step's graph: itself, or the last before it that changed anything. */
function dumpStepOf(step: Step): Step | 'empty' | undefined {
	let source: Step | undefined = step;
	while (source?.result === 'unchanged') source = previousStep(source);
	if (!source) return 'empty';
	return source.dump ? source : undefined;
}

function graphOfDump(trace: Trace, dump: Dump, build: Build): Graph {
	const version = `${dump.end - dump.start} ${dump.isWhole} ${build.run.hasIndentedDumps}`;
	const known = cache.get(dump);
	if (known?.version === version) return known.graph;
	const graph = readDump(trace, dump, build);
	if (known) forget(dump);
	cache.set(dump, {graph, version});
	cachedNodes += weightOf(graph);
	// Half at a time: taking single entries from the front of a Map is slow.
	if (cachedNodes > mostCachedNodes) for (const old of cache.keys()) if (cachedNodes > mostCachedNodes / 2) forget(old);
	return graph;
}

const weightOf = (graph: Graph) => graph.nodes.length + 100;

function forget(dump: Dump): void {
	const known = cache.get(dump);
	if (known) cachedNodes -= weightOf(known.graph);
	cache.delete(dump);
}

function readDump({store}: Trace, dump: Dump, {run, kind}: Build): Graph {
	const doubt = dump.isWhole ? undefined : 'cut';
	if (dump.hasIndentation || dump.end - dump.start < 2) return new Graph(dump.rows, store.dumpLines, doubt);
	const namesRepeat = capabilitiesOf(run).repeatsDestroyNames && (kind === 'plan-destroy' || kind === 'expand');
	const recovered = recoverIndentation(
		dump.rows,
		store.dumpLines,
		node => namesRepeat && node.address.role === 'destroy',
	);
	const flat = new Graph(dump.rows, store.dumpLines, doubt);
	if (recovered && !doubt) return new Graph(recovered, store.dumpLines);
	return run.hasIndentedDumps ? flat : Graph.of(flat.nodes.toSorted(byName), () => [], 'ambiguous');
}

/** Below trace level: what a build's lines report, and the module edges that Terraform always adds. */
const inferredGraph = memo(
	(trace: Trace, build: Build): Graph => {
		const dependencies = claimsByNode(trace, build);
		const nodes = new Set(notesOf(trace, build).nodes);
		for (const node of nodes) {
			const {module, kind, role, config} = node.address;
			const [expand, close, ownExpand] = [
				twinName(module, 'expand'),
				twinName(module, 'close'),
				twinName(config, 'expand'),
			].map(name => trace.store.nodes.find(name));
			if (expand && role !== 'close') addTo(dependencies, node, expand);
			if (close && !isDestroying(role)) addTo(dependencies, close, node);
			if (ownExpand && (kind === 'module' ? role === 'close' : node.address.isResource && role === 'plain'))
				addTo(dependencies, node, ownExpand);
		}
		for (const removal of build.run.removals) if (removal.build === build) nodes.delete(removal.node);
		return Graph.of([...nodes].sort(byName), node => [...new Set(dependencies.get(node))].sort(byName), 'inferred');
	},
	(_, build) => [build, noteCount(build), build.run.removals.length],
);

/** Where each resource is declared, by its address. */
export const placesOf = memo(
	(trace: Trace, run: Build['run']) => trace.readPlaces(run),
	(_, run) => [run, run.locationLines.length],
);
