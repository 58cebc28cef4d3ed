import type {Visit, Walk} from '../../store/facts/walks.ts';
import type {Graph} from '../../store/graph.ts';
import {addTo} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {reachable} from '../graph/reach.ts';
import {inGraph} from '../graph/resources.ts';
import {type Begun, begunIn} from '../time/begun.ts';
import type {Finding} from '../verdict/finding.ts';
import {isProblem, verdictOf} from '../verdict/verdict.ts';
import {parentsIn, runOf, walkedGraph} from './walked.ts';

/** `started`: the log does not record how it ended. */
export type NodeState = 'done' | 'failed' | 'skipped' | 'running' | 'started' | 'not reached';

export type Standing = {
	state: NodeState;
	line: number | undefined;
	/** Its own finding, or the one that made Terraform skip it. */
	finding?: Finding;
	visit?: Visit;
};

export type WalkStates = {
	of(node: Node): Standing | undefined;
	/** What a node expanded into. */
	instancesOf(node: Node): Node[];
};

type Standings = Map<Node, Standing>;

/** Finding what a problem held up is a search of the graph, so only the first problems get one. */
const mostTraced = 50;

/** How far each node got in a walk. A node that expands takes on the trouble of its instances. */
export const statesIn = untilChanged((trace, walk: Walk): WalkStates => {
	const run = runOf(trace, walk);
	const graph = walkedGraph(trace, walk);
	const {findings, failures, outcome} = verdictOf(trace, run);
	const standings: Standings = new Map(
		begunIn(trace, walk).map(work => [work.node, standingOf(work, outcome === 'completed')]),
	);
	const instances = addVisits(standings, walk, parentsIn(trace, walk), graph);
	if (run.stop && !capabilitiesOf(run).logsStoppedWork) doubtEnds(standings, run.stop.line);
	for (const {node, line} of walk.skips) standings.set(node, {state: 'skipped', line});
	const problems = findings.filter(
		finding => isProblem(finding) && finding.kind !== 'cycle' && (finding.build?.walk ?? walk) === walk,
	);
	const failedAt = new Map(failures.filter(failure => failure.walk === walk).map(({node, line}) => [node, line]));
	for (const finding of problems.toReversed()) addProblem(standings, finding, graph, failedAt);
	if (graph) for (const finding of problems.slice(0, mostTraced)) addHeldUp(standings, finding, graph);
	const isRootReached =
		walk.lastRootLine > (walk.visits.at(-1)?.line ?? 0) && [...standings.values()].every(({state}) => state === 'done');

	function unseen(node: Node): Standing | undefined {
		if (walk.visits.length === 0) return undefined;
		if (node.address.role === 'root' && isRootReached) return {state: 'done', line: walk.lastRootLine};
		return {state: 'not reached', line: undefined};
	}
	return {of: node => standings.get(node) ?? unseen(node), instancesOf: node => instances.get(node) ?? []};
});

/** Whatever a run began and did not see fail was done, if the run completed. */
function standingOf({start, end}: Begun, hasCompleted: boolean): Standing {
	if (!end) return hasCompleted ? {state: 'done', line: undefined} : {state: 'started', line: start.line};
	return {state: end.by === 'error' ? 'failed' : 'done', line: end.line};
}

/** Returns what each node expanded into. */
function addVisits(standings: Standings, walk: Walk, parents: Map<Visit, Visit>, graph: Graph | undefined) {
	const instances = new Map<Node, Node[]>();
	for (const visit of walk.visits) {
		const {node, line, endLine} = visit;
		const parent = parents.get(visit)?.node ?? node;
		if (parent !== node) addTo(instances, parent, node);
		// In 1.5 an apply's `(expand)` node visits a helper that bears the instance's name.
		if (parent !== node && graph?.has(node)) continue;
		const logged = endLine === 0 ? 'running' : 'done';
		standings.set(node, {state: walk.logsEnds ? logged : 'started', line, visit});
	}
	return instances;
}

/** Old versions end a visit that a stop cut off, or turned away, just as they end any other. */
function doubtEnds(standings: Standings, stopLine: number): void {
	for (const standing of standings.values()) {
		const {visit, state} = standing;
		if (state === 'done' && visit && visit.endLine > stopLine)
			standing.state = visit.line > stopLine ? 'not reached' : 'started';
	}
}

function addProblem(
	standings: Standings,
	finding: Finding,
	graph: Graph | undefined,
	failedAt: ReadonlyMap<Node | undefined, number>,
): void {
	for (const node of [...(graph ? inGraph(graph, finding.nodes) : []), ...finding.nodes]) {
		const known = standings.get(node);
		const line = finding.running ? known?.line : (failedAt.get(node) ?? finding.line);
		standings.set(node, {...known, state: stateUnder(finding, known?.state), finding, line});
	}
}

function stateUnder({kind, running, isInferred}: Finding, known: NodeState | undefined): NodeState {
	if (running) return known === 'started' && isInferred ? 'started' : 'running';
	return kind === 'panic' && known === 'running' ? 'running' : 'failed';
}

function addHeldUp(standings: Standings, finding: Finding, graph: Graph): void {
	const inferred = new Set(finding.skipped);
	for (const node of reachable(inGraph(graph, finding.nodes), graph.dependents)) {
		const known = standings.get(node);
		if (known?.state === 'skipped') known.finding ??= finding;
		else if (!known && (inferred.has(node) || finding.running))
			standings.set(node, {state: finding.running ? 'not reached' : 'skipped', line: undefined, finding});
	}
}
