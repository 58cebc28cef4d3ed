import type {Run} from '../../store/facts/run.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {openVisits} from '../story/walked.ts';
import {atWork} from './at-work.ts';
import {notesOn} from './caveats.ts';
import {canShowEnd, hasEnded} from './ending.ts';
import {failuresOf, mayBeExpected} from './failures.ts';
import {type Failure, type Finding, nodesOf, type Outcome} from './finding.ts';
import {crashFindings} from './findings/crashes.ts';
import {cycleFindings, reportsCycle} from './findings/cycles.ts';
import {earlyEndFindings} from './findings/early-end.ts';
import {errorFindings} from './findings/errors.ts';
import {retryFindings} from './findings/retries.ts';
import {traceSkips} from './findings/skips.ts';
import {stuckFinding} from './findings/stuck.ts';
import {warningFindings} from './findings/warnings.ts';

export type Verdict = {
	run: Run;
	outcome: Outcome;
	/** The root cause first. */
	findings: Finding[];
	failures: Failure[];
	failed: Node[];
	skipped: Node[];
	running: Node[];
	/** What this log cannot tell, and how to record one that can. */
	notes: string[];
};

export const verdictOf = untilChanged((trace, run: Run): Verdict => {
	const failures = failuresOf(trace, run);
	const crashes = crashFindings(run, failures);
	const cycles = cycleFindings(trace, run, failures);
	const fromCrashes = new Set(crashes.flatMap(({consequences = []}) => consequences));
	const unexplained = failures.filter(
		failure => !fromCrashes.has(failure) && !(cycles.length > 0 && reportsCycle(failure)),
	);
	const followsStop = ({line}: Failure) => run.stop !== undefined && line > run.stop.line;
	const errors = errorFindings(unexplained.filter(failure => !followsStop(failure)));
	const causes = [...crashes, ...cycles, ...errors];
	if (causes.length === 0 && !run.stop) causes.push(...earlyEndFindings(trace, run));
	traceSkips(trace, run, causes);

	const outcome = outcomeOf(trace, run, causes);
	const isMidRun = outcome === 'interrupted' || outcome === 'unfinished' || outcome === 'running';
	const diedMidRun = outcome === 'crashed' && openVisits(run.walks.at(-1)).length > 0;
	const work =
		(isMidRun || diedMidRun) && run.mixedAt === undefined
			? atWork(trace, run, run.stop ?? run.end, failures)
			: undefined;
	const stuck = isMidRun && work ? [stuckFinding(run, outcome, work, unexplained.filter(followsStop))] : [];
	const logged = run.walks
		.flatMap(({skips}) => skips.map(({node}) => node))
		.filter(({address}) => address.kind !== 'meta' && address.role !== 'close');
	const failed = nodesOf(failures);
	const isFailed = new Set(failed);
	return {
		run,
		outcome,
		findings: [
			...(outcome === 'running' ? [...causes, ...stuck] : [...stuck, ...causes]),
			...retryFindings(trace, run),
			...warningFindings(trace, run),
		],
		failures,
		failed,
		skipped: [...new Set([...logged, ...causes.flatMap(({skipped}) => skipped ?? [])])].filter(
			node => !isFailed.has(node),
		),
		running: work && work.certainty !== 'possible' ? work.running.map(({node}) => node) : [],
		notes: notesOn(run, outcome, causes),
	};
});

function outcomeOf(trace: Trace, run: Run, causes: readonly Finding[]): Outcome {
	const hasCrashed = causes.some(({kind}) => kind === 'panic');
	const failure = hasCrashed ? 'crashed' : causes.length > 0 ? 'failed' : undefined;
	const isOver = hasEnded(trace, run);
	if (run.mixedAt !== undefined || (run.continuesInNext && !isOver)) return failure ?? 'unknown';
	if (run.stop) return 'interrupted';
	const isAtWork = openVisits(run.walks.at(-1)).length > 0;
	if (failure && (hasCrashed || !isAtWork))
		return causes.every(cause => mayBeExpected(run, cause)) ? 'unknown' : failure;
	if (isOver) return 'completed';
	const isLatest = run === trace.store.runs.findLast(({unit}) => unit === run.unit);
	if (trace.isLive && isLatest) return 'running';
	return canShowEnd(run) ? 'unfinished' : 'unknown';
}

export const isProblem = ({kind}: Finding) => kind !== 'warning' && kind !== 'retry';
