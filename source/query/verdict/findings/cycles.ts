import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Trace} from '../../../store/trace.ts';
import {type Cycle, cyclesIn} from '../../graph/cycles.ts';
import {isReliable} from '../../graph/diff.ts';
import {graphOf} from '../../graph/graphs.ts';
import type {Failure, Finding} from '../finding.ts';

export const reportsCycle = ({message}: Failure) => /(?:^|: )(?:Cycle|Self reference): /.test(message);

export function cycleFindings(trace: Trace, run: Run, failures: readonly Failure[]): Finding[] {
	const evidence = failures.filter(reportsCycle).map(({line}) => line);
	const refused = run.builds.flatMap(({steps}) => (steps.at(-1)?.name === 'Validation' ? steps.at(-1)! : []));
	const findings = refused.flatMap((step): Finding[] => {
		const graph = graphOf(trace, step);
		const base = {line: step.line, build: step.build, evidence};
		const cycles = graph && graph.doubt !== 'ambiguous' ? cyclesIn(graph) : [];
		if (cycles.length === 0) {
			const detail = isReliable(graph)
				? 'Its dump has no loop; Terraform printed the reason on the console.'
				: 'Its dump is too damaged to search for a loop.';
			return failures.length > 0
				? []
				: [{...base, kind: 'error', message: 'Terraform refused the graph as invalid', detail, nodes: []}];
		}
		return cycles.map(cycle => ({
			...base,
			kind: 'cycle',
			message: cycle.loop.length === 1 ? 'a node depends on itself' : `${cycle.loop.length} nodes wait for each other`,
			detail: describeTangle(cycle),
			nodes: cycle.loop,
		}));
	});
	return [
		...groupBy(findings, ({nodes, message}) => message + nodes.map(node => node.address.config).join()).values(),
	].map(([first]) => first!);
}

function describeTangle({loop, tangled, isShortest}: Cycle): string | undefined {
	if (tangled === loop.length) return undefined;
	return `This is ${isShortest ? 'the shortest' : 'one'} of several loops among ${tangled} nodes.`;
}
