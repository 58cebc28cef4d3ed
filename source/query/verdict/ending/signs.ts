import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isPlanning} from '../../../terraform/graph-kinds.ts';
import {walkedGraph} from '../../story/walked.ts';
import {nodesOf} from '../finding.ts';
import {acceptanceOf, after, finalWalk, isBuiltIn, isDeletion, latestStart, plannedChanges} from './milestones.ts';
import {isSavingState, isWalkOpen} from './open-work.ts';

/** Gives the line that shows a run's normal end, if the log has it. */
export type Sign = (trace: Trace, run: Run) => number | undefined;

/** "Apply complete!" and its like. A plan has no such line, so there its result counts. */
export const consoleClosed: Sign = (_, {console, command}) => {
	if (console.success) return console.success.line;
	const isPlanOnly = command === 'plan' || console.planOnlyLine !== undefined;
	return isPlanOnly && console.planFailedLine === undefined ? console.plan?.line : undefined;
};

export const planAccepted: Sign = (_, run) =>
	acceptanceOf(run) === undefined ? undefined : run.lifecycle.planReturnedLine;

/** Older versions log no acceptance, and have hardly an error that comes after the walk. */
export const oldPlanReturned: Sign = (trace, run) => {
	if (capabilitiesOf(run).checksPlans) return undefined;
	const {planLine, planReturnedLine} = run.lifecycle;
	if (run.level === Level.info) return planLine === undefined ? undefined : planReturnedLine;
	if (!run.walks.some(({kind}) => isPlanning(kind))) return undefined;
	return planReturnedLine ?? shutDownAfterWalk(trace, run) ?? walkReachedRoot(trace, run);
};

export const refreshAccepted: Sign = (_, run) => acceptanceOf(run);

export const importWritten: Sign = (_, {lifecycle}) => lifecycle.importedLine;

/** Each sub-graph has a root too, so the line counts only once every other node has been visited. */
export const walkReachedRoot: Sign = (trace, run) => {
	const walk = finalWalk(run);
	if (!walk || walk.lastRootLine <= (walk.visits.at(-1)?.line ?? 0) || isSavingState(run)) return undefined;
	const visited = new Set(nodesOf(walk.visits));
	const isWhole = walkedGraph(trace, walk)?.nodes.every(node => visited.has(node) || node.address.role === 'root');
	return isWhole ? walk.lastRootLine : undefined;
};

export const shutDownAfterWalk: Sign = (_, run) =>
	finalWalk(run) || run.applyStart !== undefined ? after(run.lifecycle.shutdownLine, latestStart(run)) : undefined;

/** Each plugin exits when its last resource is done. That shows nothing of the built-in provider's. */
export const pluginsExited: Sign = (trace, run) => {
	const walk = finalWalk(run);
	const line = after(run.lifecycle.pluginExitLine, latestStart(run));
	if (line === undefined || isWalkOpen(trace, run)) return undefined;
	if (!walk) return line;
	// Some versions list resources that do not change, but none lists a deletion that it will not make.
	if (plannedChanges(trace, run, walk)?.unbegun.some(isDeletion)) return undefined;
	if (![...walk.applies.keys()].some(isBuiltIn)) return line;
	return line === run.end.line && walk.stateUpdates >= walk.applies.size ? line : undefined;
};

/** Each planned change has updated the state. */
export const everyChangeRecorded: Sign = (trace, run) => {
	const walk = finalWalk(run);
	const changes = walk && plannedChanges(trace, run, walk);
	if (!changes || changes.unbegun.length > 0 || isWalkOpen(trace, run)) return undefined;
	return walk.stateUpdates >= Math.max(changes.planned.length, walk.applies.size) ? run.end.line : undefined;
};
