import {planOf} from '../../../../query/changes/plan.ts';
import type {Direction} from '../../../../query/graph/chain.ts';
import {byName, directGraphOf, graphOf, lastGraphStep} from '../../../../query/graph/graphs.ts';
import {distinctResources, inGraph} from '../../../../query/graph/resources.ts';
import type {WalkStates} from '../../../../query/story/states.ts';
import {isProblem, verdictOf} from '../../../../query/verdict/verdict.ts';
import type {Step} from '../../../../store/facts/builds.ts';
import type {Graph} from '../../../../store/graph.ts';
import {lastOnly, memo} from '../../../../store/memo.ts';
import type {Node} from '../../../../store/node.ts';
import type {Trace} from '../../../../store/trace.ts';
import {isApplyGraph, isApplying, isPlanning} from '../../../../terraform/graph-kinds.ts';
import {baselineOf, statesAt} from '../selection.ts';

/** A step's graph, with all that the tree says about its nodes. */
export type GraphScene = {
	trace: Trace;
	step: Step;
	pinned: Step | undefined;
	graph: Graph;
	baseline: Graph | undefined;
	/** The baseline's removed nodes too. */
	nodes: readonly Node[];
	/** Those that do a resource's own work, as against preparing it. */
	resources: ReadonlySet<Node>;
	/** How many resources the user wrote, whatever their instances and twins. */
	blockCount: number;
	states: WalkStates | undefined;
	/** Whether the graph is one that plans or applies the run's changes. */
	hasActions: boolean;
	/** The instances that the plan leaves as they are. */
	unchanged: ReadonlySet<string>;
	culprits: ReadonlySet<Node>;
	onCycle: ReadonlySet<Node>;
};

/** Where the tree has a node: on the row of `top`, or as one of the instances under it. */
export type OutlinePlace = {top: Node; instance?: Node};

/** The rows that a scene gives, either one for each node or one for each resource. */
export type Outline = {
	scene: GraphScene;
	direction: Direction;
	showsPlumbing: boolean;
	tops: readonly Node[];
	placeOf(node: Node): OutlinePlace | undefined;
	childrenOf(top: Node): readonly Node[];
	/** Much quicker than listing them, and asked of every row on screen. */
	hasChildren(top: Node): boolean;
	instancesOf(top: Node): readonly Node[];
};

function sceneAt(trace: Trace, step: Step, pinned: Step | undefined, isLoading: boolean): GraphScene | undefined {
	const graph = graphOf(trace, step);
	if (!graph) return undefined;
	const baseline = baselineOf(trace, step, pinned);
	const removed = baseline && baseline !== graph ? baseline.nodes.filter(node => !graph.has(node)) : [];
	const nodes = removed.length > 0 ? [...graph.nodes, ...removed].sort(byName) : graph.nodes;
	const findings = isLoading ? [] : verdictOf(trace, step.build.run).findings;
	const problems = findings.filter(finding => finding.build === step.build && isProblem(finding));
	const {kind, run} = step.build;
	const isOfPlan = step === lastGraphStep(step.build) && (isPlanning(kind) || isApplying(kind) || isApplyGraph(kind));
	const plan = isOfPlan && !isLoading ? planOf(trace, run) : undefined;
	const resources = distinctResources(nodes);
	const blamed = problems.flatMap(finding => finding.nodes);
	return {
		trace,
		step,
		pinned,
		graph,
		baseline,
		nodes,
		resources: new Set(resources),
		blockCount: new Set(resources.map(node => node.address.config)).size,
		states: isLoading ? undefined : statesAt(trace, step),
		hasActions: plan !== undefined && plan.changes.length > 0,
		unchanged: new Set(plan?.unchanged.map(node => node.address.instance)),
		culprits: new Set(inGraph(graph, blamed)),
		onCycle: new Set(problems.flatMap(finding => (finding.kind === 'cycle' ? finding.nodes : []))),
	};
}

export const sceneOf = lastOnly((trace, step: Step, pinned: Step | undefined) => sceneAt(trace, step, pinned, false));

/** Does not tell how a walk went, since what looks open may end on the next line. So it lasts as long as its graphs. */
export const halfReadSceneOf = memo(
	(trace: Trace, step: Step, pinned: Step | undefined) => sceneAt(trace, step, pinned, true),
	(trace, step, pinned) => [trace, step, pinned, graphOf(trace, step), baselineOf(trace, step, pinned)],
);

/** Whether plumbing is what there is to see: in a graph that is half built, has a cycle, or has nothing else. */
export function needsPlumbing({step, resources, onCycle}: GraphScene): boolean {
	const {build} = step;
	const isFinished = build.isFinished && step === lastGraphStep(build);
	return !isFinished || build.kind === 'expand' || onCycle.size > 0 || resources.size === 0;
}

/** With the edges that transitive reduction dropped. A removed node keeps those that it had. */
export function directNeighbours({trace, step, graph, baseline}: GraphScene, direction: Direction, node: Node) {
	const source = graph.has(node) ? directGraphOf(trace, step) : baseline;
	return source?.[direction](node) ?? [];
}
