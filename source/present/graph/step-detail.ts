import {byName} from '../../query/graph/compare.ts';
import {changesNothing, diffGraphs, diffSizeOf, graphsAround} from '../../query/graph/diff.ts';
import {graphLineOf, graphOf} from '../../query/graph/graphs.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Trace} from '../../store/trace.ts';
import {describeStep} from '../../terraform/transformers.ts';
import {dim, linked, type Row, row, warn} from '../row.ts';
import {buildTitle, count, doubtWords, noStepGraphs} from '../words.ts';
import {changeRows} from './comparison.ts';
import {hidesSteps} from './steps.ts';

const mostListed = 40;

/** What a step does, above what it changed here. */
export function stepDetailRows(trace: Trace, step: Step): Row[] {
	const {build} = step;
	const graph = graphOf(trace, step);
	const line = step.dump ? graphLineOf(step) : step.line;
	const size = graph && ` · ${count(graph.nodes.length, 'node')}, ${count(graph.edgeCount, 'edge')}`;
	const position = `step ${build.steps.indexOf(step) + 1} of ${build.steps.length} in the ${buildTitle(build)}`;
	return [
		row(describeStep(step.name) ?? 'A step that tftrace has no description for.'),
		linked({line}, dim(`${position} · line ${line}${size ?? ''}`)),
		...(build.kind === 'expand'
			? [row(dim('Sub-graph builds interleave, so the owner and the steps that name no node are inferred.'))]
			: []),
		...(build.kind === 'apply-check'
			? [row(dim('Terraform builds this graph only to check it, and never walks it.'))]
			: []),
		...(graph?.doubt ? [row(warn(doubtWords[graph.doubt]))] : []),
		...changes(trace, step),
	];
}

function changes(trace: Trace, step: Step): Row[] {
	const size = diffSizeOf(trace, step);
	if (changesNothing(size)) return [row(dim('It changed no node or edge here.'))];
	const graphs = graphsAround(trace, step);
	if (!size || !graphs)
		return step.result === 'inferred'
			? []
			: [row(dim(hidesSteps(step.build) ? noStepGraphs : 'The log does not show what it changed.'))];
	const {nodes, edges} = diffGraphs(...graphs, mostListed);
	const sample = <Item>({added, removed}: {added: Item[]; removed: Item[]}) => ({
		added: added.slice(0, mostListed),
		removed: removed.slice(0, mostListed),
	});
	return changeRows(trace, byName({nodes: sample(nodes), edges: sample(edges)}), size);
}
