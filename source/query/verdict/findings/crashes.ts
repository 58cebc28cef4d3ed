import type {Crash} from '../../../store/facts/errors.ts';
import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import {isServedBy} from '../../calls/callers.ts';
import {openVisits} from '../../story/walked.ts';
import {type Failure, type Finding, nodesOf, walkAt} from '../finding.ts';

const lostPlugin =
	/connection is shut down|unexpected EOF|transport is closing|Plugin did not respond|plugin crashed|code = (?:Unavailable|Canceled)|Request cancell?ed|broken pipe|^EOF$|: EOF$/i;

/** A plugin that exits badly counts as crashed only if a call to it was lost: Terraform itself kills plugins that are slow to stop. */
export function crashFindings(run: Run, failures: readonly Failure[]): Finding[] {
	const dumped = run.crashes.filter(({kind}) => kind !== 'exit');
	const lost = failures.filter(({message, isSilent}) => lostPlugin.test(message) || (isSilent && dumped.length > 0));
	const wasMissed = ({message, plugin}: Crash) =>
		lost.some(({node}) => message !== '' || (node && isServedBy(node.address, plugin!.name)));
	const crashes = dumped.length > 0 || run.stop ? dumped : run.crashes.filter(wasMissed);
	const groups = [
		...groupBy(crashes, ({message, frame, plugin}) => `${plugin?.name} ${message} ${frame?.location}`).values(),
	];
	return groups.map(([crash], index) => {
		const {line, plugin} = crash!;
		const isOwn = ({node}: Failure) =>
			groups.length === 1 || (node && plugin ? isServedBy(node.address, plugin.name) : index === 0);
		const consequences = lost.filter(isOwn);
		const walk = walkAt(run.walks, crash!);
		const open = openVisits(walk, line).filter(
			({node, expandLine}) => expandLine === 0 && (!plugin || isServedBy(node.address, plugin.name)),
		);
		const failed = nodesOf(consequences);
		const nodes = failed.length > 0 ? failed : open.map(({node}) => node);
		const later = new Set(walk?.visits.flatMap(visit => (visit.line > line ? visit.node : [])));
		for (const {node} of open) later.delete(node);
		const evidence = [
			crash!.frame?.line,
			...run.crashes.filter(other => other.kind === 'exit' && other.plugin === plugin).map(other => other.line),
		];
		return {
			kind: 'panic',
			message: describeCrash(crash!),
			line,
			nodes,
			build: walk?.build,
			crash,
			inFlight: nodes.filter(node => !later.has(node)),
			consequences,
			evidence: evidence.filter(at => at !== undefined && at !== line) as number[],
		};
	});
}

function describeCrash({kind, message}: Crash): string {
	if (kind === 'exit')
		return `the plugin's process ended while it was needed (${message || 'the log does not say why'})`;
	return kind === 'signal' ? `ended by ${message}` : message || 'crashed; the message is not in the log';
}
