import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Trace} from '../../../store/trace.ts';
import {distinctResources, resourcesAfter} from '../../graph/resources.ts';
import {walkedGraph} from '../../story/walked.ts';
import {type FindingBase, nodesOf, walkAt} from '../finding.ts';

/** Working out what a finding skipped is a search of the graph. */
const mostTraced = 50;

/** Gives each failure the resources that it kept from running. */
export function traceSkips(trace: Trace, run: Run, failures: readonly FindingBase[]): void {
	for (const finding of failures.slice(0, mostTraced)) {
		const walk = finding.build?.walk ?? walkAt(run.walks, finding);
		if (!walk) continue;
		const graph = walkedGraph(trace, walk);
		const logged = new Set(nodesOf(walk.skips));
		if (graph && finding.nodes.length > 0) {
			const after = resourcesAfter(graph, finding.nodes);
			finding.skipped = after.filter(node => logged.has(node) || run.level > Level.trace);
		} else if (failures.length === 1) {
			finding.skipped ??= distinctResources([...logged]);
		}
	}
}
