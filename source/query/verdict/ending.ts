import {Level} from '../../log/entry.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {openVisits, walkedGraph} from '../story/walked.ts';

/** The walks that a command can end with. Commands that are not here log no end. */
const finalWalks = new Map([
	['plan', ['plan', 'plan-destroy']],
	['apply', ['apply', 'destroy']],
	['destroy', ['apply', 'destroy']],
	['refresh', ['refresh', 'plan']],
	['import', ['import', 'plan']],
	['validate', ['validate']],
]);

/** Whether the log shows that the run reached its end, well or badly. */
export function hasEnded(trace: Trace, run: Run): boolean {
	const walk = run.walks.at(-1);
	if (run.walks.some(each => openVisits(each).length > 0)) return false;
	const latestStart = Math.max(walk?.line ?? 0, run.applyStart ?? 0);
	if (
		(run.lifecycle.shutdownLine ?? run.lifecycle.planReturnedLine ?? 0) > latestStart ||
		(run.successLine ?? 0) > latestStart
	)
		return true;
	const kinds = finalWalks.get(run.command ?? 'apply');
	if (!kinds)
		return (
			!run.builds.some(build => !build.parent && !build.isFinished && build.steps.length > 0) &&
			(!walk?.visits[0] || walk.lastRootLine > 0 || run.command === 'test')
		);
	// A destroy plan follows an ordinary one that only refreshes.
	const isPrelude = walk?.kind === 'plan' && run.args.includes('-destroy');
	const isFinal = walk !== undefined && kinds.includes(walk.kind) && !isPrelude;
	if (isFinal && reachedRoot(trace, walk)) return true;
	if (run.level === Level.trace || !(isFinal || run.applyStart !== undefined)) return false;
	return pluginsExitedLast(run, latestStart) || (isFinal && finishedEveryChange(trace, run, walk));
}

/** Below trace level, plugins that exit after the last walk began are the usual sign of the end. Only saving the state follows. */
function pluginsExitedLast(
	{lifecycle: {pluginExitLine = 0}, end, calls: {requests}, walks}: Run,
	latestStart: number,
): boolean {
	if (pluginExitLine <= latestStart) return false;
	if (pluginExitLine === end.line) return true;
	const later = requests.filter(({line}) => line > pluginExitLine);
	const hasLaterChange = [...(walks.at(-1)?.applies.values() ?? [])].some(({line}) => line > pluginExitLine);
	return (
		!hasLaterChange &&
		later.length > 0 &&
		later.every(({plugin, answer}) => plugin.name.startsWith('backend') && answer)
	);
}

/** The built-in provider is no plugin, so nothing exits. There, every planned change must have begun and updated the state. */
function finishedEveryChange(trace: Trace, run: Run, walk: Walk): boolean {
	const changes = run.plugins.size === 0 && run.pluginStarts.length === 0 ? plannedChanges(trace, walk) : undefined;
	if (!changes || changes.unbegun.length > 0) return false;
	return walk.stateUpdates >= changes.planned.length;
}

function reachedRoot(trace: Trace, walk: Walk): boolean {
	if (walk.lastRootLine <= (walk.visits.at(-1)?.line ?? 0)) return false;
	const visited = new Set(walk.visits.map(visit => visit.node));
	// Each sub-graph has a root too, so the line counts only once every other node has been visited.
	return walkedGraph(trace, walk)?.nodes.every(node => visited.has(node) || node.address.role === 'root') ?? false;
}

/** Above info level, or with providers' lines alone, a run that ended well and one that was cut off look the same. */
export function canShowEnd({level, calls: {rpcs, requests}}: Run): boolean {
	return level <= Level.info || [rpcs.at(-1), requests.at(-1)].some(call => call && !call.answer);
}

/** The changes in an apply graph, below trace level, and those of them that no line shows to have begun. */
export function plannedChanges(trace: Trace, walk: Walk): {planned: Node[]; unbegun: Node[]} | undefined {
	const graph = /apply|^destroy/.test(walk.kind) ? walkedGraph(trace, walk) : undefined;
	if (!graph) return undefined;
	const begun = new Set(Array.from(walk.applies.keys(), ({address}) => address.instance));
	const planned = graph.nodes.filter(({address}) => address.kind === 'resource' && address.role !== 'expand');
	return {planned, unbegun: planned.filter(({address}) => !begun.has(address.instance))};
}
