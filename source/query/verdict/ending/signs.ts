import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isApplying, isPlanning} from '../../../terraform/graph-kinds.ts';
import {walkedGraph} from '../../story/walked.ts';
import {nodesOf} from '../finding.ts';

/** Gives the line that shows a run's normal end, if the log has it. */
export type Sign = (trace: Trace, run: Run) => number | undefined;

/** The line, if there is one and it comes after the other. */
export const after = (line: number | undefined, other: number | undefined) =>
	line !== undefined && line > (other ?? 0) ? line : undefined;

/** The start of the last piece of work. */
export const latestStart = ({walks, applyStart = 0, lifecycle}: Run) =>
	Math.max(walks.at(-1)?.line ?? 0, applyStart, lifecycle.operationLine ?? 0);

/** The line that shows the run to have ended in good order, well or badly. */
export const orderlyEnd = (run: Run) =>
	after(run.lifecycle.shutdownLine, latestStart(run)) ?? after(run.lifecycle.planReturnedLine, latestStart(run));

/** With TF_LOG_PROVIDER alone, core logs only the starts and exits of plugins. */
export const isProvidersOnly = ({version, builds, walks, errors, plugins}: Run) =>
	version === undefined && plugins.size > 0 && builds.length + walks.length + errors.length === 0;

/** The last walk, if the command ends with one of its kind. */
export function finalWalk({command, walks, args, applyStart}: Run): Walk | undefined {
	const walk = walks.at(-1);
	if (!walk || walk.line < (applyStart ?? 0)) return undefined;
	const {kind} = walk;
	if (command === 'validate') return kind === 'validate' ? walk : undefined;
	if (command === 'refresh') return kind === 'refresh' || kind === 'plan' ? walk : undefined;
	// A destroy plan follows an ordinary one that only refreshes.
	if (command === 'plan') return kind === (args.includes('-destroy') ? 'plan-destroy' : 'plan') ? walk : undefined;
	if (command === undefined && isPlanning(kind)) return walk;
	// At info level a walk is not announced, and is known only by its changes.
	return isApplying(kind) || (kind === 'graph' && walk.applies.size > 0) ? walk : undefined;
}

export function consoleClosed({console, command}: Run): number | undefined {
	if (console.success) return console.success.line;
	const isPlanOnly = command === 'plan' || console.planOnlyLine !== undefined;
	return isPlanOnly && console.planFailedLine === undefined ? console.plan?.line : undefined;
}

/** The console shows a change that began and did not end. */
export const consoleShowsWork = ({console}: Run) => console.progress.some(({state}) => state === 'working');

/** The line that only a plan with no error leads to. */
export function acceptanceOf({lifecycle, builds, walks}: Run): number | undefined {
	const check = builds.findLast(({kind}) => kind === 'apply-check');
	const lastPlan = walks.findLast(({kind}) => isPlanning(kind));
	return after(lifecycle.planAcceptedLine ?? check?.line, lastPlan?.line);
}

export const planAccepted: Sign = (_, run) =>
	acceptanceOf(run) === undefined ? undefined : run.lifecycle.planReturnedLine;

export const importWritten: Sign = (_, {lifecycle}) => lifecycle.importedLine;

export const refreshAccepted: Sign = (_, run) => acceptanceOf(run);

/** Older versions have no such line, and hardly an error that comes after the walk. */
export const oldPlanReturned: Sign = (trace, run) => {
	if (capabilitiesOf(run).checksPlans) return undefined;
	const {planLine, planReturnedLine} = run.lifecycle;
	if (run.level === Level.info) return planLine === undefined ? undefined : planReturnedLine;
	if (!run.walks.some(({kind}) => isPlanning(kind))) return undefined;
	return planReturnedLine ?? shutDownAfterWalk(trace, run) ?? walkReachedRoot(trace, run);
};

export const walkReachedRoot: Sign = (trace, run) => {
	const walk = finalWalk(run);
	if (!walk || walk.lastRootLine <= (walk.visits.at(-1)?.line ?? 0) || isSavingState(run)) return undefined;
	const visited = new Set(nodesOf(walk.visits));
	// Each sub-graph has a root too, so the line counts only once every other node has been visited.
	const isWhole = walkedGraph(trace, walk)?.nodes.every(node => visited.has(node) || node.address.role === 'root');
	return isWhole ? walk.lastRootLine : undefined;
};

export const shutDownAfterWalk: Sign = (_, run) =>
	finalWalk(run) || run.applyStart !== undefined ? after(run.lifecycle.shutdownLine, latestStart(run)) : undefined;

/** Each plugin exits when its last resource is done. Only saving the state follows. */
export const pluginsExited: Sign = (trace, run) => {
	const walk = finalWalk(run);
	const line = after(run.lifecycle.pluginExitLine, latestStart(run));
	if (line === undefined || (!walk && run.applyStart === undefined) || isWalkOpen(trace, run)) return undefined;
	const hasBuiltIn = [...(walk?.applies.keys() ?? [])].some(isBuiltIn);
	return hasBuiltIn && line !== run.end.line
		? everyChangeRecorded(trace, run)
		: onlyIfAllRecorded(line, walk, hasBuiltIn);
};

function onlyIfAllRecorded(line: number, walk: Walk | undefined, hasBuiltIn: boolean): number | undefined {
	return walk && hasBuiltIn && walk.stateUpdates < walk.applies.size ? undefined : line;
}

/** The built-in provider is no plugin, so nothing exits. There, each planned change must have updated the state. */
export const everyChangeRecorded: Sign = (trace, run) => {
	const walk = finalWalk(run);
	const changes = walk && plannedChanges(trace, walk);
	if (!changes || changes.unbegun.length > 0 || isWalkOpen(trace, run)) return undefined;
	return walk.stateUpdates >= changes.planned.length ? run.end.line : undefined;
};

const isBuiltIn = ({address}: Node) => address.type.startsWith('terraform_');

/** The changes in an apply graph, below trace level, and those of them that no line shows to have begun. */
export function plannedChanges(trace: Trace, walk: Walk): {planned: Node[]; unbegun: Node[]} | undefined {
	const graph = isApplying(walk.kind) ? walkedGraph(trace, walk) : undefined;
	if (!graph) return undefined;
	const begun = new Set(Array.from(walk.applies.keys(), ({address}) => address.instance));
	const planned = graph.nodes.filter(({address}) => address.kind === 'resource' && address.role !== 'expand');
	return {planned, unbegun: planned.filter(({address}) => !begun.has(address.instance))};
}

function isSavingState({calls, lifecycle}: Run): boolean {
	const last = calls.requests.at(-1);
	if (!last || lifecycle.shutdownLine !== undefined) return false;
	return last.plugin.name.startsWith('backend') && awaitsAnswer(last);
}

const awaitsAnswer = (call: {answer: unknown}) => !call.answer;

/** At debug level: whether the last walk has not begun, or visibly goes on. */
export function isWalkOpen(trace: Trace, run: Run): boolean {
	const walk = finalWalk(run);
	const {livePlugins, pluginExitLine = 0} = run.lifecycle;
	if (!walk) return after(pluginExitLine, run.applyStart ?? Number.POSITIVE_INFINITY) === undefined;
	if (isSavingState(run) || [...livePlugins.values()].some(line => line > walk.line)) return true;
	const begun = [...walk.applies];
	if (begun.some(([node, {line}]) => line > pluginExitLine && !isBuiltIn(node))) return true;
	if (run.calls.requests.some(({line, plugin}) => line > Math.max(pluginExitLine, walk.line) && plugin.version))
		return true;
	// A change that could not have begun yet is still to come.
	const graph = walkedGraph(trace, walk);
	const lastBegun = begun.at(-1);
	const endsOnStart = lastBegun !== undefined && run.end.line - lastBegun[1].line <= 1;
	return graph !== undefined && endsOnStart && (plannedChanges(trace, walk)?.unbegun.length ?? 0) > 0;
}

export const isPlanOpen = (_: Trace, {lifecycle}: Run) => lifecycle.planReturnedLine === undefined;

export const hasYetToApply = (_: Trace, run: Run) => run.applyStart === undefined && run.version !== undefined;

export const awaitsCall = (_: Trace, {calls}: Run) =>
	[calls.rpcs.at(-1), calls.requests.at(-1)].some(call => call && awaitsAnswer(call));

export function stopsMidWork(_: Trace, {builds, walks, command}: Run): boolean {
	const walk = walks.at(-1);
	const isBuilding = builds.some(
		({parent, isFinished, steps}) => !parent && !isFinished && steps[0]?.result === 'silent',
	);
	return isBuilding || (walk?.visits[0] !== undefined && walk.lastRootLine === 0 && command !== 'test');
}

/** A log with no start shows no end unless its plugins exit last. */
export const isFragmentOpen = (_: Trace, {lifecycle, end}: Run) => lifecycle.pluginExitLine !== end.line;
