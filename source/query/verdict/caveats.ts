import {Level, levelNames} from '../../log/entry.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Finding, Outcome} from './finding.ts';
import {logsNoErrors} from './silent-failures.ts';

export const programOf = ({tool}: Run) => (tool === 'OpenTofu' ? 'tofu' : 'terraform');

/** What a run's log cannot tell, and how to record one that can. */
export function notesOn(run: Run, outcome: Outcome, causes: readonly Finding[]): string[] {
	const merge = `To include it: TF_LOG=trace ${programOf(run)} … > trace.log 2>&1`;
	const apart = 'Give each process its own TF_LOG_PATH.';
	const isVague = causes.some(
		({kind, detail, location}) => kind === 'error' && !location && (!detail || causes[0]!.isInferred),
	);
	const hasWalked = run.walks.some(({kind}) => kind !== 'modules');
	// A run can fail before its first trace line.
	const isToldByConsole = outcome === 'failed' && run.hasConsole;
	return [
		run.mixedAt !== undefined &&
			`Several processes wrote to this file at once (line ${run.mixedAt} shows it). Errors and dumps are real, but the log cannot tell whose they are, or how each process ended. ${apart}`,
		run.continuesInNext && outcome === 'unknown' && `This run's later lines are mixed into the next run's. ${apart}`,
		!run.version && 'The log has no start, so the version and the command are unknown.',
		run.level > Level.trace &&
			run.level <= Level.error &&
			(hasWalked || (!isToldByConsole && (outcome !== 'completed' || run.lifecycle.operationLine !== undefined))) &&
			`Nothing is logged below ${levelNames[run.level]} level, so there are no dumps, visits or timings, and the run's end may not show. Use ${run.unit === undefined ? 'TF_LOG=trace' : "TF_LOG=trace with Terragrunt's --log-level trace"}.`,
		!Number.isFinite(run.level) &&
			outcome === 'unknown' &&
			"Core logged nothing, so the log cannot show the run's end. Use TF_LOG=trace.",
		outcome === 'completed' &&
			logsNoErrors(run) &&
			run.level > Level.trace &&
			!run.hasConsole &&
			hasWalked &&
			`This version logs no errors below trace level, so a failure may show only on the console. ${merge}`,
		!run.hasConsole &&
			isVague &&
			`The console output, which may add the cause and its file and line, is not in this log. ${merge}`,
		!run.hasConsole &&
			outcome === 'unfinished' &&
			!hasWalked &&
			`An error this early goes only to the console, which is not in this log. ${merge}`,
		run.command === 'test' &&
			!run.hasConsole &&
			'A failed test assertion is never logged, and a failure that the test expects is; see the output of the test command.',
	].filter(note => typeof note === 'string');
}
