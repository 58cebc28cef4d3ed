import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {withoutLastKey} from '../../terraform/address.ts';
import {isPreparing} from '../graph/resources.ts';
import {begunIn} from '../time/begun.ts';
import {type Finding, nodesOf} from '../verdict/finding.ts';
import {verdictOf} from '../verdict/verdict.ts';
import {type Standing, statesIn} from './states.ts';
import {walkedGraph, walksOf} from './walked.ts';

export type Member = {node: Node; standing: Standing};

/** What became of an address in one run. */
export type Story = {
	run: Run;
	node: Node;
	/** The last walk that had work for it. */
	walk: Walk | undefined;
	/** The nodes that did that work, those in trouble first: its instances, or the node itself. */
	parts: Member[];
	/** The findings that name it, the root cause first. */
	findings: Finding[];
};

/** Whether a node is the other, one of its twins, or one of its instances. */
export function standsFor({address: own}: Node, {address: other}: Node): boolean {
	if (other.config !== own.config || (!own.isResource && other.shared !== own.shared)) return false;
	return (
		own.instance === own.config || own.instance === other.instance || own.instance === withoutLastKey(other.instance)
	);
}

/** The node whose story is that of an address. Console output names only instances, and none speaks for the rest. */
export function nodeFor(address: string, nodes: readonly Node[]): Node | undefined {
	const named = nodes.find(({name}) => name === address) ?? nodes.find(node => node.address.instance === address);
	const instances = new Set(nodes.map(node => node.address.instance));
	return named ?? (instances.size > 1 ? new Node(unlisted, address) : nodes[0]);
}

/** The id of a node that the log does not name. */
const unlisted = -1;

const nodesByBlock = untilChanged((trace, walk: Walk) => {
	const worked = nodesOf([...walk.visits, ...walk.skips, ...begunIn(trace, walk)]);
	return groupBy(new Set([...worked, ...(walkedGraph(trace, walk)?.nodes ?? [])]), node => node.address.config);
});

const findingsByBlock = untilChanged((trace, run: Run) => {
	const named = verdictOf(trace, run).findings.flatMap(finding => finding.nodes.map(node => ({finding, node})));
	return groupBy(named, ({node}) => node.address.config);
});

export function storyOf(trace: Trace, run: Run, node: Node): Story {
	const named = findingsByBlock(trace, run).get(node.address.config) ?? [];
	const findings = [...new Set(named.filter(each => standsFor(node, each.node)).map(({finding}) => finding))];
	let fallback: Pick<Story, 'walk' | 'parts'> | undefined;
	for (const walk of walksOf(run).toReversed()) {
		const parts = partsIn(trace, walk, node);
		// An apply visits the block of every resource, changed or not.
		const working = withoutHelpers(parts.filter(part => !isPreparing(part.node)));
		if (working.length > 0) return {run, node, walk, parts: working, findings};
		if (parts.some(({standing}) => standing.state !== 'done')) return {run, node, walk, parts, findings};
		if (parts.length > 0) fallback ??= {walk, parts};
		if (fallback && !node.address.isResource) break;
	}
	return {run, node, walk: fallback?.walk, parts: fallback?.parts ?? [], findings};
}

/** A replacement has two nodes for one instance. The one in trouble speaks for both, or else the last to end. */
export function instancesAmong(parts: readonly Member[]): Member[] {
	return [...groupBy(parts, ({node}) => node.address.instance).values()].map(
		twins =>
			twins.find(({standing}) => standing.state === 'failed' || standing.state === 'running') ??
			twins.find(({standing}) => standing.state !== 'done') ??
			twins.reduce((last, twin) => ((twin.standing.line ?? 0) > (last.standing.line ?? 0) ? twin : last)),
	);
}

/** Through 1.5, a resource with keys also has a node of its own bare name, which only prepares its instances. */
function withoutHelpers(parts: Member[]): Member[] {
	const keyed = new Set(
		parts
			.map(({node}) => node.address.instance)
			.filter(name => name !== withoutLastKey(name))
			.map(withoutLastKey),
	);
	return parts.filter(({node, standing}) => !keyed.has(node.address.instance) || standing.state !== 'done');
}

function partsIn(trace: Trace, walk: Walk, subject: Node): Member[] {
	const own = (nodesByBlock(trace, walk).get(subject.address.config) ?? []).filter(node => standsFor(subject, node));
	const parts = own.flatMap(node => {
		const standing = statesIn(trace, walk).of(node);
		return standing ? {node, standing} : [];
	});
	const isDone = ({standing}: Member) => Number(standing.state === 'done');
	return parts.sort((a, b) => isDone(a) - isDone(b) || a.node.id - b.node.id);
}
