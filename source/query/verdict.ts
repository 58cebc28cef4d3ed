import {Level, levelNames} from '../log/entry.ts';
import type {Run} from '../store/facts.ts';
import type {Node} from '../store/node.ts';
import {type Trace, untilChanged} from '../store/trace.ts';
import {shortStepName} from '../terraform/transformers.ts';
import {endedEarly, hasEnded} from './ending.ts';
import {
	crashFindings,
	cycleFindings,
	errorFindings,
	followsFromCrash,
	nodesOf,
	reportsCycle,
	retryFindings,
	traceSkips,
	warningFindings,
} from './error-findings.ts';
import {failuresOf} from './failures.ts';
import type {Failure, Finding} from './finding.ts';
import {type AtWork, atWork, openVisits} from './stuck.ts';

/** `running` is only ever seen while following a log; `unknown` is a run whose lines are mixed with another's. */
export type Outcome = 'completed' | 'failed' | 'crashed' | 'interrupted' | 'unfinished' | 'running' | 'unknown';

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
	const afterStop = failures.filter(({line}) => run.stop && line > run.stop.line);
	const isExplained = (failure: Failure) =>
		(crashes.length > 0 && followsFromCrash(failure)) || (cycles.length > 0 && reportsCycle(failure));
	const errors = errorFindings(failures.filter(failure => !isExplained(failure) && !(run.stop && failure.line > run.stop.line)));
	const causes = [...crashes, ...cycles, ...errors];
	if (causes.length === 0 && !run.stop && endedEarly(run)) causes.push(earlyEnd(run));
	traceSkips(trace, run, causes);

	const outcome = outcomeOf(trace, run, causes);
	const isMidRun = outcome === 'interrupted' || outcome === 'unfinished' || outcome === 'running';
	const diedMidRun = outcome === 'crashed' && openVisits(run.walks.at(-1)).length > 0;
	const work = (isMidRun || diedMidRun) && run.mixedAt === undefined ? atWork(trace, run, run.stop ?? run.end, failures) : undefined;
	const stuck =
		isMidRun && work
			? [
					stuckFinding(
						run,
						outcome,
						work,
						afterStop.filter(failure => !isExplained(failure)),
					),
				]
			: [];
	const logged = run.walks
		.flatMap(({skips}) => skips.map(({node}) => node))
		.filter(({address}) => address.kind !== 'meta' && address.suffix !== 'close');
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
		skipped: [...new Set([...logged, ...causes.flatMap(({skipped}) => skipped ?? [])])].filter(node => !isFailed.has(node)),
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
	if (failure && (hasCrashed || !isAtWork)) return failure;
	if (isOver) return 'completed';
	const isLatest = run === trace.store.runs.findLast(({unit}) => unit === run.unit);
	return trace.isLive && isLatest ? 'running' : 'unfinished';
}

function stuckFinding(run: Run, outcome: Outcome, {walk, running, certainty}: AtWork, consequences: Failure[]): Finding {
	const {line} = run.stop ?? run.end;
	const building = run.builds.findLast(build => !build.parent && build.line <= line && build.line > (walk?.line ?? 0));
	const step = building?.isFinished ? undefined : building?.steps.findLast(({result}) => result !== 'inferred');
	const place = building
		? `${building.isFinished ? 'after' : 'while'} building the ${building.kind} graph${step ? `, at ${shortStepName(step.name)}` : ''}`
		: walk
			? `in ${walk.kind === 'graph' ? 'a' : `the ${walk.kind}`} walk`
			: 'before any graph walk';
	const working = running.filter(({isQueued}) => !isQueued).length;
	const state = certainty === 'possible' ? 'begun, with no end logged' : 'at work';
	const lead = {interrupted: 'stopped', running: 'now'}[outcome as string] ?? 'the log ends';
	return {
		kind: outcome === 'running' ? 'running' : 'stuck',
		message: `${lead} ${place}${working > 0 ? `, with ${working} ${working === 1 ? 'node' : 'nodes'} ${state}` : ''}`,
		line,
		nodes: running.map(({node}) => node),
		build: building ?? walk?.build,
		isInferred: certainty !== 'logged',
		running,
		consequences,
	};
}

function earlyEnd(run: Run): Finding {
	const detail = 'It shut down in good order, so an error that went only to the console is the likely cause.';
	return {
		kind: 'error',
		message: `${run.command} ended before it planned anything`,
		detail,
		line: run.shutdownLine!,
		nodes: [],
		build: undefined,
		isInferred: true,
	};
}

function notesOn(run: Run, outcome: Outcome, causes: readonly Finding[]): string[] {
	const merge = 'To include it, record with: TF_LOG=trace terraform … > trace.log 2>&1';
	const apart = 'Give each process its own TF_LOG_PATH.';
	const isVague = causes.some(({kind, detail, location}) => kind === 'error' && !location && (!detail || causes[0]!.isInferred));
	const hasWalked = run.walks.some(({kind}) => kind !== 'modules');
	return [
		run.mixedAt !== undefined &&
			`Several processes wrote to this file at once (line ${run.mixedAt} shows it). Errors and dumps are real, but the log cannot tell whose they are, or how each process ended. ${apart}`,
		run.continuesInNext && outcome === 'unknown' && `This run's later lines are mixed into the next run's. ${apart}`,
		!run.version && 'The log has no start, so the version and the command are unknown.',
		run.level > Level.trace &&
			run.level <= Level.error &&
			(hasWalked || outcome !== 'completed' || run.operationStart !== undefined) &&
			`Recorded at ${levelNames[run.level]} level, which has no dumps, visits or timings, and may not show the run's end. Use ${run.unit === undefined ? 'TF_LOG=trace' : "TF_LOG=trace with Terragrunt's --log-level trace"}.`,
		!run.hasConsole && isVague && `The full error text went to the console, which is not in this log. ${merge}`,
		!run.hasConsole &&
			outcome === 'unfinished' &&
			!hasWalked &&
			`An error this early goes only to the console, which is not in this log. ${merge}`,
		run.command === 'test' && 'A failed test assertion is never logged; see the output of the test command.',
	].filter(note => typeof note === 'string');
}

export const isProblem = ({kind}: Finding) => kind !== 'warning' && kind !== 'retry';
