import type {Build} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import {newWalk, type Visit, type Walk} from '../../store/facts/walks.ts';
import type {Graph} from '../../store/graph.ts';
import {addTo} from '../../store/groups.ts';
import {memo, untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {kindNamed} from '../../terraform/graph-kinds.ts';
import {isReliable} from '../graph/diff.ts';
import {graphOf, lastGraphStep} from '../graph/graphs.ts';

export function walkedGraph(trace: Trace, {build}: Walk): Graph | undefined {
	const graph = build && graphOf(trace, lastGraphStep(build));
	return isReliable(graph) ? graph : undefined;
}

const consoleWalks = memo(
	(run: Run) => newWalk(run.command === undefined ? 'graph' : kindNamed(run.command), run.start),
	run => [run, run.command],
);

/** Stands in for the walk of a run whose work only the console reports. */
export function consoleWalkOf(run: Run): Walk | undefined {
	const isLogged = run.plan.begun.length > 0 || run.walks.some(walk => walk.visits.length + walk.applies.size > 0);
	return isLogged || run.console.progress.length === 0 ? undefined : consoleWalks(run);
}

/** The walks that the log announces, then the one that the console implies. */
export function walksOf(run: Run): Walk[] {
	const implied = consoleWalkOf(run);
	return implied ? [...run.walks, implied] : run.walks;
}

export function runOf({store}: Trace, walk: Walk): Run {
	const run = store.allRuns.find(({walks}) => walks.includes(walk));
	const owner = run ?? store.allRuns.find(each => consoleWalks(each) === walk);
	if (!owner) throw new Error(`No run has the walk at line ${walk.line}.`);
	return owner;
}

/** Whether the log shows when a visit takes its parallelism slot. */
export const logsSlots = ({visits}: Walk) => visits.some(visit => visit.work);

export function openVisits(walk: Walk | undefined, line = Number.POSITIVE_INFINITY): Visit[] {
	return walk?.visits.filter(visit => visit.line < line && (visit.endLine === 0 || visit.endLine > line)) ?? [];
}

/** An action's trigger, `ACTION triggered by RESOURCE`, expands into instances that bear the action's name alone. */
const expandedBlock = ({address: {kind, config}}: Node) => (kind === 'action' ? config.replace(/ .*/, '') : config);

/** For each visit in a sub-graph, the visit that expanded into it. Only their shared address says so. */
export const parentsIn = untilChanged((trace, walk: Walk): Map<Visit, Visit> => {
	const graph = walkedGraph(trace, walk);
	const expanding = new Map<string, Visit[]>();
	const parents = new Map<Visit, Visit>();
	for (const visit of walk.visits) {
		const {node, line} = visit;
		const {shared, role} = node.address;
		const config = expandedBlock(node);
		// Through 0.11 a visit is logged as ended before it expands, and its sub-graph's end is not logged.
		const open =
			expanding
				.get(config)
				?.filter(({expandLine, endLine}) => expandLine < line && (endLine < expandLine || endLine > line)) ?? [];
		const parent =
			open.findLast(other => other.node === node) ??
			open.findLast(other => other.node.address.shared === shared) ??
			open.at(-1);
		const isOwnNode =
			graph?.has(node) && node !== parent?.node && (visit.isInstance || role !== 'plain' || visit.expandLine > 0);
		if (parent && !isOwnNode) parents.set(visit, parent);
		if (visit.expandLine > 0 && !parents.has(visit)) addTo(expanding, config, visit);
	}
	return parents;
});

/** The node that a sub-graph build expands, inferred from the names in its dumps. Undefined where they name nothing. */
export function ownerOf(trace: Trace, build: Build): Node | undefined {
	if (!build.parent || build.kind === 'references') return undefined;
	for (const {dump} of build.steps) {
		const firstNodes = Array.from(dump?.rows.subarray(0, 3) ?? [], row => trace.store.dumpLines.nodes[row >> 1]);
		const named = firstNodes.find(node => node?.address.role !== 'root');
		if (!named) continue;
		const {config, shared, module} = named.address;
		const names = build.kind === 'expand' ? [`${config} (expand)`, shared, config] : [module];
		const graph = graphOf(trace, lastGraphStep(build.parent));
		const candidates = names.flatMap(name => trace.store.nodes.find(name) ?? []);
		return candidates.find(node => graph?.has(node)) ?? candidates[0];
	}
	return undefined;
}
