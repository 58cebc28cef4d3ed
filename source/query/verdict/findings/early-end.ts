import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Trace} from '../../../store/trace.ts';
import {hasEnded, plannedChanges} from '../ending.ts';
import type {Finding} from '../finding.ts';
import {logsNoErrors} from '../silent-failures.ts';

const inferredError = {
	kind: 'error',
	detail: 'It shut down in good order, so an error that went only to the console is the likely cause.',
	isInferred: true,
} as const;

/** A run that shut down in good order with its work undone was stopped by an error that is not in the log. */
export function earlyEndFindings(trace: Trace, run: Run): Finding[] {
	if (run.successLine !== undefined) return [];
	if (endedBeforeWork(run))
		return [
			{
				...inferredError,
				message: `${run.command} ended before it planned anything`,
				line: (run.lifecycle.shutdownLine ?? run.lifecycle.planReturnedLine)!,
				nodes: [],
				build: undefined,
			},
		];
	const walk = run.walks.at(-1);
	// Later versions log their errors, and put resources with nothing to change in an apply graph too.
	const unbegun =
		walk && walk.applies.size > 0 && logsNoErrors(run) && hasEnded(trace, run)
			? plannedChanges(trace, walk)?.unbegun
			: [];
	if (!unbegun?.length) return [];
	const message = `${run.command} ended with planned changes not begun`;
	return [{...inferredError, message, line: run.end.line, nodes: [], build: walk!.build, skipped: unbegun}];
}

function endedBeforeWork(run: Run): boolean {
	const isOperation =
		run.lifecycle.operationLine !== undefined &&
		(run.lifecycle.shutdownLine ?? run.lifecycle.planReturnedLine) !== undefined &&
		run.level <= Level.debug;
	const hasWorked = run.walks.some(
		({kind}) => /plan|apply|destroy/.test(kind) || (kind === 'refresh' && run.command === 'refresh'),
	);
	return isOperation && !hasWorked;
}
