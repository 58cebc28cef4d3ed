import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {walkedGraph} from '../story/walked.ts';
import {type Failure, firstLine} from './finding.ts';

export const logsNoErrors = (run: Run) => !capabilitiesOf(run).logsErrors;

/** A walk that skipped nodes had a failure, even where no line reports one. The graph and the hints show where. */
export function withSilentFailures(trace: Trace, run: Run, failures: Failure[]): Failure[] {
	const walk = run.walks.findLast(({skips}) => skips.length > 0);
	if (!walk || run.stop || failures.some(({node}) => node)) return failures;
	const hints = run.errors.filter(error => error.weight === 'hint' && error.walk === walk);
	const instanceHints = hints.filter(({node}) => node?.address.role !== 'expand');
	const hinted = [...groupBy(instanceHints.length > 0 ? instanceHints : hints, ({node}) => node).values()].map(
		([hint]) => hint!,
	);
	const suspects = hinted.length > 0 ? hinted.map(({node}) => node!) : suspectsIn(trace, walk);
	const [only] = suspects.length === 1 ? suspects : [];
	if (failures.length > 0) {
		for (const failure of failures)
			if (only && failure.walk === walk) Object.assign(failure, {node: only, isInferred: true});
		return failures;
	}
	const base = {
		detail: '',
		isSilent: true,
		location: undefined,
		isInferred: true,
		walk,
		evidence: [],
	};
	if (hinted.length > 0)
		return hinted.map(({node, line, message}) => ({
			...base,
			node,
			line,
			message: withoutRepeats(firstLine(message)) || 'failed',
		}));
	const among =
		suspects.length > 1 && suspects.length <= 5
			? `: at least one of ${suspects.map(node => node.name).join(', ')}`
			: '';
	return [
		{
			...base,
			node: only,
			line: walk.skips[0]!.line,
			message: only ? 'failed, since what follows it was skipped' : `something failed${among}`,
		},
	];
}

/** A sub-graph's error lists the summary of each instance's. */
const withoutRepeats = (summaries: string) => [...new Set(summaries.split(/,(?! )/))].join('; ');

/** Before 0.15.1 a diagnostic names a block and no address. It is tied to a node where one resource alone has such a block. */
export function placeByBlock(failures: readonly Failure[]): void {
	const unplaced = failures.filter(({node, block, walk}) => !node && block && walk);
	for (const [walk, own] of groupBy(unplaced, failure => failure.walk!)) {
		const resources = walk.visits.map(({node}) => node).filter(({address}) => address.isResource);
		const byBlock = groupBy(resources, ({address: {config, module}}) => config.slice(module ? module.length + 1 : 0));
		for (const [block, same] of groupBy(own, failure => failure.block!)) {
			const nodes = byBlock.get(block) ?? [];
			if (new Set(nodes.map(({address}) => address.config)).size !== 1) continue;
			for (const failure of same) Object.assign(failure, {node: nodes[0], isInferred: true});
		}
	}
}

/** Visited nodes that every dependent was skipped after, and that a first skipped node waits for. */
function suspectsIn(trace: Trace, walk: Walk): Node[] {
	const graph = walkedGraph(trace, walk);
	if (!graph) return [];
	const skipped = new Set(walk.skips.map(({node}) => node));
	const firsts = [...skipped]
		.map(graph.dependencies)
		.filter(dependencies => !dependencies.some(node => skipped.has(node)));
	return [...new Set(firsts.flat())].filter(node => graph.dependents(node).every(dependent => skipped.has(dependent)));
}
