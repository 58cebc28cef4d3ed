import type {Visit, Walk} from '../../store/facts/walks.ts';
import {addTo} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import {reachable} from '../graph/reach.ts';
import {inGraph} from '../graph/resources.ts';
import type {Finding} from '../verdict/finding.ts';
import {isProblem, verdictOf} from '../verdict/verdict.ts';
import {parentsIn, runOf, walkedGraph} from './walked.ts';

/** `started`: the log does not record how it ended. */
export type State = 'done' | 'failed' | 'skipped' | 'running' | 'started' | 'not reached';

export type Standing = {
	state: State;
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

/** How far each node got in a walk. A node that expands takes on the trouble of its instances. */
export const statesIn = untilChanged((trace, walk: Walk): WalkStates => {
	const graph = walkedGraph(trace, walk);
	const run = runOf(trace, walk);
	const {findings, failures} = verdictOf(trace, run);
	const standings = new Map<Node, Standing>();
	const instances = new Map<Node, Node[]>();
	const parents = parentsIn(trace, walk);
	for (const [node, {line, doneLine}] of walk.applies)
		standings.set(node, {state: doneLine ? 'done' : 'started', line: doneLine ?? line});
	for (const visit of walk.visits) {
		const parent = parents.get(visit);
		if (parent && parent.node !== visit.node) addTo(instances, parent.node, visit.node);
		// In 1.5 an apply's `(expand)` node visits a helper that bears the instance's name.
		if (parent && parent.node !== visit.node && graph?.has(visit.node)) continue;
		standings.set(visit.node, {
			state: walk.logsEnds ? (visit.endLine === 0 ? 'running' : 'done') : 'started',
			line: visit.line,
			visit,
		});
	}
	for (const {node, line} of walk.skips) standings.set(node, {state: 'skipped', line});
	const failedAt = new Map(failures.filter(failure => failure.walk === walk).map(({node, line}) => [node, line]));
	const own = findings.filter(
		finding => isProblem(finding) && finding.kind !== 'cycle' && (finding.build?.walk ?? walk) === walk,
	);
	for (const finding of own.toReversed()) {
		const isAtWork = finding.running !== undefined;
		for (const node of [...(graph ? inGraph(graph, finding.nodes) : []), ...finding.nodes]) {
			const known = standings.get(node);
			const state = isAtWork
				? known?.state === 'started' && finding.isInferred
					? 'started'
					: 'running'
				: finding.kind === 'panic' && known?.state === 'running'
					? 'running'
					: 'failed';
			standings.set(node, {
				...known,
				state,
				finding,
				line: isAtWork ? known?.line : (failedAt.get(node) ?? finding.line),
			});
		}
	}
	for (const finding of graph ? own.slice(0, 50) : []) {
		const inferred = new Set(finding.skipped);
		for (const node of reachable(inGraph(graph!, finding.nodes), graph!.dependents)) {
			const known = standings.get(node);
			if (known?.state === 'skipped') known.finding ??= finding;
			else if (!known && (inferred.has(node) || finding.running))
				standings.set(node, {state: finding.running ? 'not reached' : 'skipped', line: undefined, finding});
		}
	}
	const isRootReached =
		walk.lastRootLine > (walk.visits.at(-1)?.line ?? 0) && [...standings.values()].every(({state}) => state === 'done');
	const unseen = (node: Node): Standing | undefined =>
		walk.visits.length === 0
			? undefined
			: node.address.role === 'root' && isRootReached
				? {state: 'done', line: walk.lastRootLine}
				: {state: 'not reached', line: undefined};
	return {of: node => standings.get(node) ?? unseen(node), instancesOf: node => instances.get(node) ?? []};
});
