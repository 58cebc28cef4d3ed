import type {Step} from '../../../store/facts/builds.ts';
import {groupBy} from '../../../store/groups.ts';
import {type Cycle, cyclesIn} from '../../graph/cycles.ts';
import {isReliable} from '../../graph/diff.ts';
import {graphOf} from '../../graph/graphs.ts';
import type {FindingBase, Inquiry} from '../finding.ts';

export type CycleFinding = FindingBase & {kind: 'cycle'; step: Step; cycle: Cycle};

/** Terraform refused a graph in which no loop shows. */
export type RefusedGraph = FindingBase & {kind: 'refused graph'; isDumpReliable: boolean};

export function cycleFindings({trace, run, unexplained}: Inquiry): (CycleFinding | RefusedGraph)[] {
	const explains = unexplained.filter(({meanings}) => meanings.includes('cycle'));
	const refused = run.builds
		.filter(({steps}) => steps.at(-1)?.name === 'Validation')
		.flatMap(({steps}) => steps.slice(-1));
	const findings = refused.flatMap((step): (CycleFinding | RefusedGraph)[] => {
		const graph = graphOf(trace, step);
		const base = {
			weight: 'cause',
			line: step.line,
			build: step.build,
			evidence: explains.map(({line}) => line),
		} as const;
		const cycles = graph && graph.doubt !== 'ambiguous' ? cyclesIn(graph) : [];
		if (cycles.length > 0)
			return cycles.map(cycle => ({...base, kind: 'cycle', nodes: cycle.loop, step, cycle, explains}));
		return unexplained.length > 0
			? []
			: [{...base, kind: 'refused graph', nodes: [], isDumpReliable: isReliable(graph)}];
	});
	const same = groupBy(findings, ({nodes}) => nodes.map(node => node.address.config).join());
	return [...same.values()].flatMap(group => group.slice(0, 1));
}
