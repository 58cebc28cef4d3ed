import type {Crash} from '../../../store/facts/errors.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import {isServedBy} from '../../calls/callers.ts';
import {openVisits} from '../../story/walked.ts';
import {atWork, type Running} from '../at-work.ts';
import type {Failure} from '../failures/failure.ts';
import {type FindingBase, type Inquiry, nodesOf, walkAt} from '../finding.ts';

export type Panic = FindingBase & {
	kind: 'panic';
	crash: Crash;
	/** Those of its nodes that had begun when it happened. */
	inFlight: Node[];
	/** What was still at work when the log ended. */
	leftAtWork: Running[];
};

const isOf = ({plugin}: Crash, node: Node | undefined) =>
	node !== undefined && plugin !== undefined && isServedBy(node.address, plugin.name);

/**
 * A bad exit is a crash only if a call to the plugin was lost, or if it never started and no error says so: Terraform
 * kills plugins that are slow to stop.
 */
export function crashFindings(inquiry: Inquiry): Panic[] {
	const {run, stop, unexplained, ending} = inquiry;
	const dumped = run.crashes.filter(({kind}) => kind !== 'exit');
	const lost = unexplained.filter(
		({meanings, sign}) => meanings.includes('lost plugin') || (sign && dumped.length > 0),
	);
	const isUntold = unexplained.length === 0 && ending.kind !== 'reached' && run.mixedAt === undefined;
	const wasMissed = (crash: Crash) =>
		(isUntold && crash.unreadyFor !== undefined) || lost.some(({node}) => crash.message !== '' || isOf(crash, node));
	const crashes = dumped.length > 0 || stop ? dumped : run.crashes.filter(wasMissed);
	const groups = groupBy(crashes, ({message, frame, plugin}) => `${plugin?.name} ${message} ${frame?.location}`);
	const distinct = [...groups.values()].flatMap(same => same.slice(0, 1));
	return distinct.map((crash, index) => {
		const isOwn = ({node}: Failure) =>
			distinct.length === 1 || (node && crash.plugin ? isOf(crash, node) : index === 0);
		return findingOf(inquiry, crash, lost.filter(isOwn));
	});
}

function findingOf({trace, run, failures}: Inquiry, crash: Crash, explains: Failure[]): Panic {
	const {line, plugin, frame} = crash;
	const walk = walkAt(run.walks, crash);
	const open = nodesOf(
		openVisits(walk, line).filter(visit => visit.expandLine === 0 && (!plugin || isOf(crash, visit.node))),
	);
	const failed = nodesOf(explains);
	const nodes = failed.length > 0 ? failed : open;
	const later = new Set(nodesOf(walk?.visits.filter(visit => visit.line > line) ?? []));
	for (const node of open) later.delete(node);
	const exits = run.crashes.filter(other => other.kind === 'exit' && other.plugin === plugin && other !== crash);
	const diedMidRun = openVisits(run.walks.at(-1)).length > 0 && run.mixedAt === undefined;
	return {
		kind: 'panic',
		weight: 'cause',
		line,
		nodes,
		build: walk?.build,
		crash,
		inFlight: nodes.filter(node => !later.has(node)),
		leftAtWork: diedMidRun && !run.stop ? atWork(trace, run, run.end, failures).running : [],
		explains,
		evidence: [...(frame ? [frame] : []), ...exits].map(each => each.line),
	};
}
