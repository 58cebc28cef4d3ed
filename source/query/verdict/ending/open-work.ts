import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {openVisits} from '../../story/walked.ts';
import {after, finalWalk, isBuiltIn, plannedChanges} from './milestones.ts';

/** Whether the log stops where a run that ended would have said more. */
export type OpenWork = (trace: Trace, run: Run) => boolean;

export const hasOpenVisits = ({walks}: Run) => walks.some(walk => openVisits(walk).length > 0);

export const consoleShowsWork = ({console}: Run) => console.progress.some(({state}) => state === 'working');

export function isSavingState({calls, lifecycle}: Run): boolean {
	const last = calls.requests.at(-1);
	if (!last || lifecycle.shutdownLine !== undefined) return false;
	return last.plugin.name.startsWith('backend') && !last.answer;
}

/** A backend that logs its lock logs the unlock too, and that follows the saving of the state. */
export function holdsLock({lifecycle: {lockTries, operationLine, shutdownLine}}: Run): boolean {
	const lock = lockTries.find(({line}) => line > (operationLine ?? 0));
	return lock !== undefined && after(shutdownLine, lock.line) === undefined;
}

/** Through 0.11 a level above trace drops whole stretches of the log, and lets stretches of trace lines through. */
export function losesLines(run: Run): boolean {
	if (capabilitiesOf(run).filtersByLine || run.records === 0) return false;
	const built = run.builds.filter(({parent}) => !parent);
	const lastBuild = built.at(-1)?.line ?? 0;
	const leftOpen = run.walks.some(walk => openVisits(walk).some(({line}) => line < lastBuild));
	return run.level > Level.trace || leftOpen || built.slice(0, -1).some(({steps}) => steps.length === 0);
}

/** At debug level: the last walk has not begun, or visibly goes on. */
export const isWalkOpen: OpenWork = (trace, run) => {
	const walk = finalWalk(run);
	const {livePlugins, pluginExitLine = 0} = run.lifecycle;
	if (!walk) return run.applyStart === undefined || pluginExitLine < run.applyStart;
	const lastExit = Math.max(pluginExitLine, walk.line);
	const begun = [...walk.applies];
	const lastBegun = begun.at(-1)?.[1].line;
	const endsOnStart = lastBegun !== undefined && run.end.line - lastBegun <= 1;
	return (
		isSavingState(run) ||
		[...livePlugins.values()].some(line => line > walk.line) ||
		begun.some(([node, {line}]) => line > pluginExitLine && !isBuiltIn(node)) ||
		run.calls.requests.some(({line, plugin}) => line > lastExit && plugin.version) ||
		(endsOnStart && (plannedChanges(trace, run, walk)?.unbegun.length ?? 0) > 0)
	);
};

export const isPlanOpen: OpenWork = (_, {lifecycle}) => lifecycle.planReturnedLine === undefined;

/** At info level. Once planning has begun, a plan that was not approved would leave no more lines either. */
export const hasYetToPlan: OpenWork = (_, {applyStart, lifecycle, version}) =>
	(applyStart ?? lifecycle.planLine) === undefined && version !== undefined;

export const awaitsCall: OpenWork = (_, {calls}) =>
	[calls.rpcs.at(-1), calls.requests.at(-1)].some(call => call && !call.answer);

export const stopsMidWork: OpenWork = (_, {builds, walks, command}) => {
	const walk = walks.at(-1);
	const isBuilding = builds.some(
		({parent, isFinished, steps}) => !parent && !isFinished && steps[0]?.result === 'silent',
	);
	return isBuilding || (walk?.visits[0] !== undefined && walk.lastRootLine === 0 && command !== 'test');
};

/** An excerpt may stop anywhere, so it counts as cut only where it shows work in hand. */
export const isExcerptOpen: OpenWork = (trace, run) => {
	if (run.lifecycle.pluginExitLine === run.end.line) return false;
	const walk = run.walks.at(-1);
	const isWorking =
		walk !== undefined && walk.lastRootLine === 0 && (walk.applies.size > walk.stateUpdates || !!walk.waits?.size);
	const isWaiting = run.lifecycle.prompt !== undefined;
	// With a banner it is no excerpt, but a run that got no further.
	return run.version !== undefined || isWorking || isWaiting || awaitsCall(trace, run) || stopsMidWork(trace, run);
};
