import type {Finding, Outcome} from '../../query/verdict/finding.ts';
import {type Gist, isProblem, type Verdict} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line, Span} from '../../terminal/cells.ts';
import {callName} from '../calls/call-words.ts';
import type {Guard} from '../guard.ts';
import {bad, dim, good, spans, warn} from '../row.ts';
import {count} from '../words.ts';
import {callBehind} from './causes.ts';
import {tell} from './findings/index.ts';
import {guarded, subjectOf} from './telling.ts';

export const outcomeLabels: Record<Outcome, Span> = {
	completed: good('✔ completed'),
	failed: bad('✖ failed'),
	crashed: bad('✖ crashed'),
	interrupted: warn('◐ interrupted'),
	unfinished: warn('◐ unfinished'),
	running: {text: '◐ running', tone: 'info'},
	unknown: warn('? unknown'),
};

/** The verdict in one line, in parts that a narrow screen can shorten. `line` is the proof. */
export type Headline = {outcome: Span; subject: Line; cause: Line; line: number | undefined};

/** Such as "AccessDenied on CreateRole", which says more in a few columns than the start of a provider's error. */
function refusalBehind(trace: Trace, run: Run, finding: Finding, guard: Guard): string | undefined {
	if (finding.kind !== 'error') return undefined;
	const call = callBehind(trace, run, finding.first);
	if (!call?.error.code || call.isInferred) return undefined;
	const message = call.error.message ?? finding.first.message;
	return `${call.error.code} on ${callName(trace, call.request, guard)}: ${message}`;
}

/** With `trace`, the cause may be the API's own words, which are read from disk. */
export function headlineParts(verdict: Gist, guard: Guard, trace?: Trace): Headline {
	const {findings, run, ending} = verdict;
	const outcome = outcomeLabels[verdict.outcome];
	const lead = findings.find(isProblem) ?? findings.find(({kind}) => kind === 'remote');
	if (lead) {
		const telling = tell(lead, run);
		const brief = telling.brief ?? (trace && refusalBehind(trace, run, lead, guard));
		const cause = guarded({...telling, message: brief ?? telling.message}, guard).message;
		return {outcome, subject: subjectOf(lead, telling, true), cause: spans(cause), line: lead.line};
	}
	const warnings = findings.length > 0 && dim(` · ${count(findings.length, 'warning')}`);
	if (verdict.outcome !== 'completed') {
		const line = run.lifecycle.planReturnedLine;
		const seen = line === undefined ? 'this log shows no failure, and no end' : 'the plan ended, and logged no error';
		return {outcome, subject: [], cause: spans(seen, warnings), line};
	}
	const line = run.lifecycle.exit?.line ?? (ending.kind === 'reached' ? ending.line : undefined);
	const scope = trace && trace.store.runs.length > 1 ? 'run' : 'log';
	const hasJobFailed = findings.some(({kind}) => kind === 'job failure');
	const seen = hasJobFailed ? 'this run shows no failure, but its CI job failed' : `no failure in this ${scope}`;
	return {outcome, subject: [], cause: spans(seen, warnings), line};
}

export function headline(verdict: Verdict, guard: Guard, trace?: Trace): Line {
	const {outcome, subject, cause, line} = headlineParts(verdict, guard, trace);
	return spans(
		outcome,
		': ',
		subject,
		subject.length > 0 && dim(' · '),
		cause,
		line !== undefined && dim(` (line ${line})`),
	);
}
