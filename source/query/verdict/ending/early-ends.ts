import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isApplying, isPlanning} from '../../../terraform/graph-kinds.ts';
import {openVisits} from '../../story/walked.ts';
import {acceptanceOf, after, isFollowed, orderlyEnd, plannedChanges} from './milestones.ts';

export type EarlyEnd = {
	kind: 'early';
	/** What shows it. All but `declined` mean an error that went only to the console. */
	sign: 'declined' | 'nothing planned' | 'plan rejected' | 'nothing applied' | 'changes unbegun' | 'tests failed';
	line: number;
	/** No line says it outright. */
	isInferred: boolean;
	unbegun?: Node[];
};

const early = (sign: EarlyEnd['sign'], line: number, isInferred = true): EarlyEnd => ({
	kind: 'early',
	sign,
	line,
	isInferred,
});

/** Whether the run ended in good order with its work undone. */
export function earlyEndOf(trace: Trace, run: Run): EarlyEnd | undefined {
	const {lifecycle, console} = run;
	if (console.declinedLine !== undefined) return early('declined', console.declinedLine, false);
	if (console.testFailureLine !== undefined) return early('tests failed', console.testFailureLine, false);
	// A test plans many times, and may expect a plan to fail.
	if (run.command === 'test') return undefined;
	const rejectedLine = lifecycle.planRejectedLine ?? console.planFailedLine;
	if (rejectedLine !== undefined) return early('plan rejected', rejectedLine, false);
	const endLine = orderlyEnd(run);
	const hasApplied = run.applyStart !== undefined || run.walks.some(({kind}) => isApplying(kind));
	if (hasApplied) return unbegunChanges(trace, run);
	if (lifecycle.prompt?.kind === 'approval' && run.command !== 'init') {
		const isOver = after(endLine, lifecycle.prompt.line) !== undefined || isFollowed(trace, run);
		return isOver ? early('declined', lifecycle.prompt.line) : undefined;
	}
	return endLine === undefined || run.version === undefined || run.level > Level.debug
		? undefined
		: undone(run, endLine);
}

/** For a run that has shut down and applied nothing. */
function undone(run: Run, line: number): EarlyEnd | undefined {
	const {command, lifecycle, walks} = run;
	if (lifecycle.operationLine === undefined || lifecycle.remoteLine !== undefined) return undefined;
	const hasPlanned = walks.some(({kind}) => isPlanning(kind) || (kind === 'refresh' && command === 'refresh'));
	// Through 0.11 the level filter loses whole stretches, so there one missing line proves little.
	const hasLeftValidation = hasPlanned || run.builds.some(({kind}) => kind !== 'input' && kind !== 'validate');
	if (!capabilitiesOf(run).filtersByLine && hasLeftValidation) return undefined;
	if (!hasPlanned) return early('nothing planned', line);
	if (openVisits(walks.at(-1)).length > 0) return undefined;
	// A missing line proves nothing in an excerpt. A whole log has a validation walk first.
	const isWhole = walks.some(({kind}) => kind === 'validate');
	const isRejected = capabilitiesOf(run).checksPlans && acceptanceOf(run) === undefined;
	if (isRejected) return isWhole ? early('plan rejected', line) : undefined;
	return command === 'apply' || command === 'destroy' ? early('nothing applied', line) : undefined;
}

/** Later versions log their errors, and put resources with nothing to change in an apply graph too. */
function unbegunChanges(trace: Trace, run: Run): EarlyEnd | undefined {
	const walk = run.walks.at(-1);
	const {pluginExitLine, shutdownLine, livePlugins} = run.lifecycle;
	const hasEnded = (pluginExitLine === run.end.line && livePlugins.size === 0) || after(shutdownLine, walk?.line);
	if (!walk || walk.applies.size === 0 || capabilitiesOf(run).logsErrors || !hasEnded) return undefined;
	const unbegun = plannedChanges(trace, run, walk)?.unbegun ?? [];
	return unbegun.length > 0 ? {...early('changes unbegun', run.end.line), unbegun} : undefined;
}
