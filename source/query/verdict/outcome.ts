import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {openVisits} from '../story/walked.ts';
import {isFollowed} from './ending/milestones.ts';
import {mayBeExpected} from './failures/failures.ts';
import type {Finding, Inquiry, Outcome} from './finding.ts';

const stopSignals = new Set(['SIGINT', 'SIGTERM', 'SIGHUP']);

/** When the run was asked to stop, by its log or by its console. */
export function stopOf({stop, console, end, gaps, diagnostics}: Run): Moment | undefined {
	const {interruptLine = Number.POSITIVE_INFINITY, success} = console;
	// A "^C" below the closing line or an error was typed after the run was over.
	const overAt = success?.line ?? diagnostics.find(({origin, isError}) => origin === 'console' && isError)?.line;
	const shown =
		interruptLine < (overAt ?? Number.POSITIVE_INFINITY) ? {line: interruptLine, time: end.time} : undefined;
	const first = stop ?? shown;
	// After a long gap, the lines are another run's.
	return first && gaps.some(({line}) => line > first.line) ? undefined : first;
}

export function outcomeOf(inquiry: Omit<Inquiry, 'outcome'>, found: readonly Finding[]): Outcome {
	const {trace, run, ending, stop} = inquiry;
	const causes = found.filter(({weight}) => weight === 'cause');
	const hasCrashed = causes.some(({kind}) => kind === 'panic');
	const failure = hasCrashed ? 'crashed' : 'failed';
	const isDeclined = ending.kind === 'early' && ending.sign === 'declined';
	const {exit} = run.lifecycle;

	if (run.mixedAt !== undefined || (run.continuesInNext && ending.kind !== 'reached')) {
		return causes.length > 0 ? failure : 'unknown';
	}
	if (stop || (isDeclined && causes.length === 0) || stopSignals.has(exit?.signal ?? '')) return 'interrupted';
	if (exit?.signal) return 'crashed';
	// Other nodes go on working after one has failed.
	const isAtWork = !exit && openVisits(run.walks.at(-1)).length > 0;
	if (causes.length > 0 && (hasCrashed || !isAtWork)) {
		const isExpected = causes.every(
			({explains = []}) => explains[0] && explains.every(each => mayBeExpected(run, each)),
		);
		if (!isExpected) return failure;
		if (!exit) return 'unknown';
	}
	if (exit) return exit.isSuccess ? 'completed' : 'failed';
	if (ending.kind === 'reached') return 'completed';
	if (trace.isLive && !isFollowed(trace, run)) return 'running';
	return ending.kind === 'hidden' ? 'unknown' : 'unfinished';
}
