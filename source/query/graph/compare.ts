import type {Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {portableAddress} from '../../terraform/address.ts';
import {type ActionDifference, actionDifferences} from '../changes/differences.ts';
import {planOf} from '../changes/plan.ts';
import {noticeableTime} from '../time/clock.ts';
import {timelineOf} from '../time/timeline.ts';
import type {Outcome} from '../verdict/finding.ts';
import {verdictOf} from '../verdict/verdict.ts';
import {type Changes, diffGraphs, diffLists} from './diff.ts';
import {directGraphOf, graphOf} from './graphs.ts';

export type Side = {trace: Trace; step: Step};
export type NamedEdge = {from: string; to: string};

export type Comparison = {
	/** `name` compares nodes as they are; `address` merges twins, and drops what versions spell or wire differently. */
	matchedBy: 'name' | 'address';
	nodes: Changes<string>;
	edges: Changes<NamedEdge>;
	/** Only between two runs. */
	outcome?: {before: Outcome; after: Outcome};
	outcomes: {address: string; before: string; after: string}[];
	actions: ActionDifference[];
	slower: {address: string; before: number; after: number}[];
};

const separator = '\n';

/** Two graphs of one build are compared node for node, and any others by address. */
export function compare(before: Side, after: Side): Comparison {
	const [oldGraph, graph] = [graphOf(before.trace, before.step), graphOf(after.trace, after.step)];
	if (oldGraph && graph && before.step.build === after.step.build) return byName(diffGraphs(oldGraph, graph));
	const [old, now] = [addressGraph(before), addressGraph(after)];
	const edges = diffLists(old.edges, now.edges);
	const asEdge = (key: string) => {
		const [from = '', to = ''] = key.split(separator);
		return {from, to};
	};
	return {
		matchedBy: 'address',
		nodes: diffLists(old.nodes, now.nodes),
		edges: {added: edges.added.map(asEdge), removed: edges.removed.map(asEdge)},
		outcomes: [],
		actions: [],
		slower: [],
		...(before.step.build.run === after.step.build.run
			? {}
			: compareRuns(before.trace, before.step.build.run, after.trace, after.step.build.run)),
	};
}

export function byName({nodes, edges}: ReturnType<typeof diffGraphs>): Comparison {
	const names = (list: Node[]) => list.map(node => node.name);
	const named = (list: typeof edges.added) => list.map(({from, to}) => ({from: from.name, to: to.name}));
	return {
		matchedBy: 'name',
		nodes: {added: names(nodes.added), removed: names(nodes.removed)},
		edges: {added: named(edges.added), removed: named(edges.removed)},
		outcomes: [],
		actions: [],
		slower: [],
	};
}

/** What the user wrote, joined by direct dependencies. The other nodes come and go with the version. */
function addressGraph({trace, step}: Side): {nodes: string[]; edges: string[]} {
	const graph = directGraphOf(trace, step);
	if (!graph) return {nodes: [], edges: []};
	const nameOf = ({address}: Node) => portableAddress(address.shared);
	const isWritten = ({address: {kind}}: Node) => kind !== 'module' && kind !== 'meta' && kind !== 'provisioner';
	const written = graph.nodes.filter(isWritten);
	const edges = new Set<string>();
	for (const from of graph.nodes) {
		// A module call's own references, such as its depends_on, are the user's too.
		const isCall = from.address.kind === 'module' && from.address.role !== 'close';
		const targets = isWritten(from) || isCall ? graph.dependencies(from).filter(isWritten) : [];
		for (const to of targets) if (nameOf(to) !== nameOf(from)) edges.add(nameOf(from) + separator + nameOf(to));
	}
	return {nodes: [...new Set(written.map(nameOf))].sort(), edges: [...edges].sort()};
}

function compareRuns(
	oldTrace: Trace,
	oldRun: Run,
	trace: Trace,
	run: Run,
): Pick<Comparison, 'outcome' | 'outcomes' | 'actions' | 'slower'> {
	const [oldFates, fates] = [fatesIn(oldTrace, oldRun), fatesIn(trace, run)];
	const outcomes = [...new Set([...oldFates.keys(), ...fates.keys()])]
		.map(address => ({
			address,
			before: oldFates.get(address) ?? 'no failure',
			after: fates.get(address) ?? 'no failure',
		}))
		.filter(({before, after}) => before !== after);
	const oldWork = workIn(oldTrace, oldRun);
	const noise = Math.max(noticeableTime(oldRun, 250), noticeableTime(run, 250));
	const slower = [...workIn(trace, run)]
		.map(([key, after]) => ({
			address: key.slice(0, key.indexOf(separator)),
			before: oldWork.get(key) ?? Number.POSITIVE_INFINITY,
			after,
		}))
		.filter(({before, after}) => after - before >= noise && after > before * 1.25)
		.sort((a, b) => b.after - b.before - (a.after - a.before));
	return {
		outcome: {before: verdictOf(oldTrace, oldRun).outcome, after: verdictOf(trace, run).outcome},
		outcomes,
		actions: actionDifferences(planOf(oldTrace, oldRun), planOf(trace, run)),
		slower,
	};
}

function fatesIn(trace: Trace, run: Run): Map<string, string> {
	const {failed, running, skipped} = verdictOf(trace, run);
	const as = (fate: string) => (node: Node) => [portableAddress(node.address.shared), fate] as const;
	return new Map(
		[
			...failed.map(as('failed')),
			...running.map(as('running')),
			...skipped.filter(node => node.address.isResource).map(as('skipped')),
		].reverse(),
	);
}

/** The longest work of each address, in each kind of walk. */
function workIn(trace: Trace, run: Run): Map<string, number> {
	const longest = new Map<string, number>();
	for (const walk of run.walks) {
		for (const {node, work} of timelineOf(trace, walk).bars) {
			const key = portableAddress(node.address.shared) + separator + walk.kind;
			longest.set(key, Math.max(longest.get(key) ?? 0, work));
		}
	}
	return longest;
}
