import type {Dump} from '../../store/dump.ts';
import type {Build, Removal, Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import {type Edge, edgeKey, type Graph} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {isDestroying} from '../../terraform/address.ts';
import {isApplyGraph} from '../../terraform/graph-kinds.ts';
import {type Changes, diffLists, isReliable} from '../graph/diff.ts';
import {graphBefore, graphLineOf, graphOf} from '../graph/graphs.ts';
import {originsOf, stepAt} from '../graph/origins.ts';
import type {Failure} from '../verdict/failures/failure.ts';
import {nodesOf} from '../verdict/finding.ts';
import {verdictOf} from '../verdict/verdict.ts';

export type HistoryEvent = {
	event: 'added' | 'removed' | 'excluded' | 'edges' | 'expanded' | 'visited' | 'failed' | 'skipped';
	/** Missing for what happens in a walk, and where the log cannot tell. */
	step?: string;
	line: number;
	run: Run;
	build: Build | undefined;
	nodes: Node[];
	isInferred?: boolean;
	reason?: Removal['reason'];
	edges?: Changes<Edge>;
	/** The step whose dump shows the edges, where the steps before it left none. */
	shownBy?: Step;
	/** Undefined for a visit with no logged end. */
	milliseconds?: number;
	flag?: Removal['flag'];
	failure?: Failure;
};

const stepByReason = {
	target: 'TargetsTransformer',
	unused: 'pruneUnusedNodesTransformer',
	excluded: 'ModuleVariableTransformer',
};
const stepByKind: Record<string, string> = {
	local: 'LocalTransformer',
	output: 'OutputTransformer',
	module: 'ModuleExpansionTransformer',
};

/** What happened to some nodes, in the order of the log. */
export function historyOf(trace: Trace, nodes: readonly Node[]): HistoryEvent[] {
	const own = new Set(nodes);
	const ownLines = trace.store.dumpLines.naming(own);
	const mentions = (dump: Dump | undefined) => {
		for (let at = dump?.start ?? 0; dump && at < dump.end; at++) if (ownLines[(dump.page[at] ?? 0) >> 1]) return true;
		return false;
	};
	return trace.store.runs
		.flatMap(run => {
			const removals = run.removals.filter(({node}) => own.has(node));
			const builds = run.builds.filter(({steps}) =>
				steps.some(step => step.result === 'inferred' || mentions(step.dump)),
			);
			return [
				...removals.map(removalEvent),
				...builds.flatMap(build =>
					build.kind === 'expand' ? expansion(trace, build, own) : changes(trace, build, own, removals),
				),
				...walkEvents(trace, run, own),
			];
		})
		.sort((a, b) => a.line - b.line);
}

function removalEvent({node, line, build, reason, flag}: Removal): HistoryEvent {
	const logged = build.walk && line > build.walk.line ? undefined : stepAt(build, line);
	const step = logged && logged.result !== 'inferred' ? logged.name : stepByReason[reason];
	return {
		event: reason === 'excluded' ? 'excluded' : 'removed',
		step,
		line,
		run: build.run,
		build,
		nodes: [node],
		reason,
		flag,
	};
}

function expansion(trace: Trace, build: Build, own: Set<Node>): HistoryEvent[] {
	const dumped = build.steps.filter(step => step.dump);
	const nodes = graphOf(trace, dumped.at(-1))?.nodes.filter(node => own.has(node)) ?? [];
	const line = dumped[0]?.dump?.line;
	if (nodes.length === 0 || line === undefined) return [];
	return [{event: 'expanded', step: build.steps[0]?.name, line, run: build.run, build: build.parent, nodes}];
}

function changes(trace: Trace, build: Build, own: Set<Node>, removals: Removal[]): HistoryEvent[] {
	const events: HistoryEvent[] = [];
	let nodesBefore: Node[] = [];
	let edgesBefore = new Map<number, Edge>();
	for (const step of build.steps) {
		const graph = step.result === 'unchanged' ? undefined : graphOf(trace, step);
		if (!isReliable(graph)) continue;
		const isShown = isReliable(graphBefore(trace, step));
		const base = {
			step: isShown ? step.name : undefined,
			line: graphLineOf(step),
			run: build.run,
			build,
			isInferred: !isShown,
		};
		const nodes = [...own].filter(node => graph.has(node));
		const {added, removed} = diffLists(nodesBefore, nodes);
		const unexplained = removed.filter(
			node => !removals.some(removal => removal.node === node && removal.build === build),
		);
		if (added[0]) events.push({...base, event: 'added', nodes: added, step: base.step ?? likelyAdder(added[0], step)});
		if (unexplained.length > 0) events.push({...base, event: 'removed', nodes: unexplained});
		const edges = edgesTouching(graph, nodes, own);
		const keys = diffLists([...edgesBefore.keys()], [...edges.keys()]);
		const changed = {
			added: keys.added.flatMap(key => edges.get(key) ?? []),
			removed: keys.removed.flatMap(key => edgesBefore.get(key) ?? []),
		};
		if (nodes.length > 0 && keys.added.length + keys.removed.length > 0)
			events.push({...base, event: 'edges', nodes, edges: changed, shownBy: isShown ? undefined : step});
		nodesBefore = nodes;
		edgesBefore = edges;
	}
	return events;
}

/** Where several steps share one dump, gives each new edge to its likely step. That reads all of the build's notes. */
export function splitByOrigin(trace: Trace, base: HistoryEvent): HistoryEvent[] {
	const {shownBy: step, edges: changes} = base;
	if (!step || !changes) return [base];
	const added = Array.from(
		groupBy(originsOf(trace, step, changes.added), ({addedBy}) => addedBy),
		([addedBy, origins]) => ({
			...base,
			step: addedBy,
			edges: {added: origins.map(({from, to}) => ({from, to})), removed: []},
		}),
	);
	return changes.removed.length > 0 ? [...added, {...base, edges: {added: [], removed: changes.removed}}] : added;
}

/** Where steps leave no dump, a node's kind shows which of them added it. */
function likelyAdder({address}: Node, {build}: Step): string | undefined {
	const {kind, module, isResource, role} = address;
	if (role === 'validation') return 'variableValidationTransformer';
	if (kind === 'variable') return module ? 'ModuleVariableTransformer' : 'RootVariableTransformer';
	if (!isResource) return stepByKind[kind];
	if (isApplyGraph(build.kind) && role !== 'expand') return 'DiffTransformer';
	return role === 'orphan' || isDestroying(role) ? undefined : 'ConfigTransformer';
}

function edgesTouching(graph: Graph, present: readonly Node[], own: Set<Node>): Map<number, Edge> {
	return new Map(present.length === 0 ? [] : graph.edgesTouching(own).map(edge => [edgeKey(edge.from, edge.to), edge]));
}

function walkEvents(trace: Trace, run: Run, own: Set<Node>): HistoryEvent[] {
	const failures = verdictOf(trace, run).failures.filter(({node}) => node && own.has(node));
	return [
		...run.walks.flatMap(({visits, skips, applies, build, logsEnds}): HistoryEvent[] => [
			...visits
				.filter(({node}) => own.has(node))
				.map(({node, line, time, endLine, endTime}) => {
					const milliseconds = endLine === 0 || !logsEnds ? undefined : Math.max(0, endTime - time);
					return {event: 'visited' as const, line, run, build, nodes: [node], milliseconds};
				}),
			...[...applies]
				.filter(([node]) => own.has(node))
				.map(([node, {line}]) => ({event: 'visited' as const, line, run, build, nodes: [node]})),
			...skips
				.filter(({node}) => own.has(node))
				.map(({node, line}) => ({event: 'skipped' as const, line, run, build, nodes: [node]})),
		]),
		...failures.map((failure): HistoryEvent => {
			const {line, walk, isInferred} = failure;
			return {event: 'failed', line, run, build: walk?.build, nodes: nodesOf([failure]), failure, isInferred};
		}),
	];
}
