import type {Entry} from '../../log/entry.ts';
import type {Run} from '../../store/facts/run.ts';
import {ciLineOf} from '../console/ci-lines.ts';
import {consoleLineOf} from '../console/console-line.ts';
import {opensDiagnostic} from '../console/diagnostics.ts';
import {changesState, reportOf} from '../console/progress.ts';
import {type ConsolePhase, findStatus, versionIn} from '../console/status-lines.ts';

/** Console text that shows where a line starts, behind a CI job's prefix. */
export const consoleStart = new RegExp(
	[
		String.raw`Initializing (?:the backend|modules|provider plugins)[ a-z]*\.\.\.`,
		'(?:Terraform|OpenTofu) (?:used the selected providers|will perform the following)',
		String.raw`(?<!\S)[\w-]+\.\S+: (?:Refreshing state|Reading|Creating|Modifying|Destroying|Still \w+ing)\.\.\.`,
		String.raw`(?<!\S)\S+test\.(?:hcl|json)\.\.\. `,
		String.raw`Acquiring state lock\.|Plan: \d+ to |No changes\. Your|\u2577`,
	].join('|'),
);
const planHeading = /^# \S+\.\S.* (?:will (?:be|no longer) |must be |is tainted, |has (?:been |changed$|moved to ))/;

/** Undefined for a line that does not show itself to be Terraform's. */
function phaseOf(entry: Entry): ConsolePhase | 'any' | 'exit' | undefined {
	const {text} = consoleLineOf(entry.content.trim(), entry.line, false);
	if (versionIn(text)) return 'start';
	if (planHeading.test(text) || opensDiagnostic(text)) return 'any';
	if (entry.indent > 0) return undefined;
	if (ciLineOf(text)?.kind === 'tool exit') return 'exit';
	const status = findStatus(text);
	if (status) return status.phase ?? (status.read && 'any');
	const report = reportOf(text);
	if (report?.step !== 'start') return report || entry.isJson ? 'any' : undefined;
	if (changesState(report)) return 'apply';
	return report.operation === 'refresh' ? 'refresh' : 'read';
}

/** Whether a line of some phase cannot belong to the run whose console has been read so far. */
function isPast({console: said, diagnostics, command, lifecycle}: Run, phase: ConsolePhase): boolean {
	const end = said.success ?? said.declinedLine ?? said.planOnlyLine ?? said.testFailureLine ?? lifecycle.exit;
	if (end !== undefined) return true;
	// Errors come last, but on another stream, so the last lines of an apply may land after them.
	if (phase === 'apply' || command === 'test') return false;
	if (diagnostics.at(-1)?.isError) return true;
	if (phase === 'read') return false;
	const hasPlanned = said.plan !== undefined || command === 'apply';
	return hasPlanned || (phase !== 'refresh' && phase !== 'plan' && said.progress.length > 0);
}

/**
 * Console output has no banner, so a line opens a run where none is open, or where the open one is past its phase:
 * a second plan, say, or any work after "Apply complete!".
 */
export function opensConsoleRun(entry: Entry, open: Run | undefined): boolean {
	const phase = phaseOf(entry);
	// A box's top may be all that shows where a prefix ends, so a copy for other people has to keep it.
	if (!open) return phase !== undefined || entry.content === '╷';
	if (!phase) return false;
	// Records above an error are likely that error's own.
	if (open.records > 0 && (phase === 'any' || phase === 'exit')) return false;
	if (phase === 'any') return open.console.success?.command === 'init' && followsInit(entry);
	return phase === 'exit' ? hasEndedWell(open) : isPast(open, phase);
}

/** A failure that is reported after this is that of a later command, whose output is missing. */
function hasEndedWell({console: said, diagnostics}: Run): boolean {
	const isStopped = said.interruptLine !== undefined || diagnostics.some(({isError}) => isError);
	return (said.success ?? said.planOnlyLine) !== undefined && !isStopped;
}

/** After an init has succeeded, a plan's result or an error is the next command's. */
function followsInit(entry: Entry): boolean {
	return !consoleLineOf(entry.content, entry.line, false).text.startsWith('Warning: ');
}
