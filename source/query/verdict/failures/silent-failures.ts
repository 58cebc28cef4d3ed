import type {NodeError} from '../../../store/facts/errors.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {walkedGraph} from '../../story/walked.ts';
import {nodesOf} from '../finding.ts';
import {type Failure, firstLine} from './failure.ts';

/** A walk that skipped nodes had a failure, even where no line reports one. The graph and the hints show where. */
export function withSilentFailures(trace: Trace, run: Run, failures: Failure[]): Failure[] {
	if (run.stop || failures.some(({node}) => node)) return failures;
	const skipping = run.walks.findLast(({skips}) => skips.length > 0);
	const walk = skipping ?? (capabilitiesOf(run).logsErrors ? undefined : run.walks.at(-1));
	const hints = hintsIn(run, walk);
	if (!skipping && hints.length === 0) return failures;
	const suspects = hints.length > 0 || !skipping ? nodesOf(hints) : suspectsIn(trace, skipping);
	const only = suspects.length === 1 ? suspects[0] : undefined;
	if (failures.length > 0) {
		const own = failures.filter(failure => only && failure.walk === walk);
		for (const failure of own) Object.assign(failure, {node: only, isInferred: true});
		return failures;
	}
	const base = {detail: '', isInferred: true, walk};
	const [skip] = skipping?.skips ?? [];
	if (hints.length === 0 && skip) {
		return [{...base, evidence: [], node: only, line: skip.line, message: '', meanings: [], sign: 'skips', suspects}];
	}
	return hints.map(({node, line, message, meanings, sign}) => {
		return {...base, evidence: [], node, line, message: firstLine(message), meanings, sign};
	});
}

/** The first hint of each node. An instance's hint says more than that of the node which expanded into it. */
function hintsIn(run: Run, walk: Walk | undefined): NodeError[] {
	const hints = run.errors.filter(error => error.weight === 'hint' && error.walk === walk);
	const ofInstances = hints.filter(({node}) => node?.address.role !== 'expand');
	const byNode = groupBy(ofInstances.length > 0 ? ofInstances : hints, ({node}) => node);
	return [...byNode.values()].flatMap(same => same.slice(0, 1));
}

/** Before 0.15.1 a diagnostic names a block and no address. It is tied to a node where one resource alone fits. */
export function placeByBlock(failures: readonly Failure[]): void {
	const unplaced = failures.filter(({node, block}) => !node && block);
	for (const [walk, own] of groupBy(unplaced, failure => failure.walk)) {
		const resources = nodesOf(walk?.visits ?? []).filter(({address}) => address.isResource);
		const byBlock = groupBy(resources, ({address: {config, module}}) => config.slice(module ? module.length + 1 : 0));
		for (const failure of own) {
			const nodes = byBlock.get(failure.block ?? '') ?? [];
			const isOneResource = new Set(nodes.map(({address}) => address.config)).size === 1;
			if (isOneResource) Object.assign(failure, {node: nodes[0], isInferred: true});
		}
	}
}

/** The console gives no address with a failed deletion. An operation that never ended, and whose id it quotes, fits. */
export function placeById(trace: Trace, {console}: Run, failures: readonly Failure[]): void {
	const unplaced = failures.filter(({node, block}) => !node && !block);
	if (unplaced.length === 0) return;
	const open = console.progress.filter(({state}) => state === 'working');
	const byId = groupBy(open, ({idLine}) => (idLine === undefined ? undefined : trace.readId(idLine)));
	for (const failure of unplaced) {
		const words = new Set(`${failure.message} ${failure.detail}`.split(/[\s()"',]+|:(?=\s)/));
		const [node, other] = nodesOf([...words].flatMap(word => (word && byId.get(word)) || []));
		if (node && !other) Object.assign(failure, {node, isInferred: true});
	}
}

/** Visited nodes that every dependent was skipped after, and that a first skipped node waits for. */
function suspectsIn(trace: Trace, walk: Walk): Node[] {
	const graph = walkedGraph(trace, walk);
	if (!graph) return [];
	const skipped = new Set(nodesOf(walk.skips));
	const ofFirstSkipped = [...skipped].map(graph.dependencies).filter(nodes => !nodes.some(node => skipped.has(node)));
	const stoppedAll = (node: Node) => graph.dependents(node).every(dependent => skipped.has(dependent));
	return [...new Set(ofFirstSkipped.flat())].filter(stoppedAll);
}
