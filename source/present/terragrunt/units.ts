import type {TerragruntVerdict, Unit} from '../../query/terragrunt/units.ts';
import type {Run} from '../../store/facts/run.ts';
import type {TerragruntError} from '../../store/facts/terragrunt.ts';
import type {Trace} from '../../store/trace.ts';
import {cutMiddle, type Line, lineWidth, type Span} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {bad, capped, dim, good, lineNote, linked, type Row, row, spans, warn} from '../row.ts';
import {count} from '../words.ts';

/** One line on why a run did not complete. */
export type RunInBrief = (run: Run) => Line;

const labels: Record<Unit['outcome'], [mark: Span, words: string]> = {
	completed: [good('✔'), 'done'],
	failed: [bad('✖'), 'failed'],
	crashed: [bad('✖'), 'crashed'],
	interrupted: [warn('■'), 'interrupted'],
	unfinished: [warn('◐'), 'unfinished'],
	running: [{text: '◐', tone: 'info'}, 'running'],
	unknown: [dim('?'), 'unknown'],
	skipped: [warn('○'), 'never run'],
	waiting: [dim('·'), 'not started'],
};

/** Failures come first, so that they are the last to be left out. */
const order = [
	'crashed',
	'failed',
	'interrupted',
	'unfinished',
	'running',
	'skipped',
	'unknown',
	'waiting',
	'completed',
];
const widestName = 32;

const rewrittenNote =
	'This log is in Terragrunt\'s JSON format. Line numbers count the lines of its text, as "tftrace log" prints it.';

function errorWords({message, detail, place}: TerragruntError): string {
	const said = detail.replace(/\n?exit status \d+$/, '').replaceAll('\n', ' ');
	const where = place ? ` (${place.file}:${place.line})` : '';
	return [message, said].filter(Boolean).join(': ') + where;
}

function whyOf({outcome, blockedBy, error, run}: Unit, inBrief: RunInBrief): Line {
	if (outcome === 'skipped') return spans(`because ${blockedBy ?? 'an earlier unit'} failed`);
	if (error) return spans(errorWords(error));
	return run && outcome !== 'completed' ? inBrief(run) : [];
}

/** Such as "4 units: 1 failed, 1 never run, 2 done". */
export function unitCounts({units}: TerragruntVerdict): string {
	const counts = Object.entries(labels)
		.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
		.map(([outcome, [, words]]) => ({words, found: units.filter(unit => unit.outcome === outcome).length}));
	const parts = counts.filter(({found}) => found > 0).map(({found, words}) => `${found} ${words}`);
	return [count(units.length, 'unit'), parts.join(', ')].filter(Boolean).join(': ');
}

type Options = {guard: Guard; inBrief: RunInBrief; most: number; width: number};

/**
 * A row for each of at most `most` units, then Terragrunt's errors that belong to none. A run's own failure is told
 * in full elsewhere, so it is cut to the `width`. An error of Terragrunt's is told only here, so it is whole.
 */
export function unitRows(
	trace: Trace,
	{units, errors}: TerragruntVerdict,
	{guard, inBrief, most, width}: Options,
): Row[] {
	const sorted = units.toSorted((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome));
	const guarded = (line: Line) => guard.rows([row(line)])[0]?.spans ?? [];
	const nameOf = ({name}: Unit) => cutMiddle(guarded(spans(name)), widestName);
	const shown = sorted.slice(0, most + 1);
	const nameWidth = shown.reduce((widest, unit) => Math.max(widest, lineWidth(nameOf(unit))), 0);
	const labelWidth = shown.reduce((widest, {outcome}) => Math.max(widest, labels[outcome][1].length), 0);
	const rowOf = (unit: Unit): Row => {
		const [mark, words] = labels[unit.outcome];
		const name = nameOf(unit);
		const line = unit.error?.line ?? unit.line;
		const link = {line, run: unit.run};
		const head = spans(mark, ' ', name, ' '.repeat(nameWidth - lineWidth(name) + 2));
		const why = guarded(whyOf(unit, inBrief));
		if (why.length === 0) return linked(link, head, {...mark, text: words});
		const label = {...mark, text: words.padEnd(labelWidth + 2)};
		if (unit.error) return linked(link, head, label, why, lineNote(line));
		return linked(link, head, label, cutMiddle(why, width - lineWidth(head) - label.text.length));
	};
	const errorRow = (error: TerragruntError) =>
		linked(error, bad('✖ '), `Terragrunt: ${errorWords(error)}`, lineNote(error.line));
	return [
		...capped(sorted, most, rowOf),
		...capped(errors, most, errorRow),
		...(trace.file.spool?.isRewritten ? [row(dim(rewrittenNote))] : []),
	];
}

/** The members that Terragrunt adds to the top of a summary. */
export function terragruntJson(trace: Trace, {units, errors}: TerragruntVerdict, inBrief: RunInBrief) {
	const numbers = new Map(trace.store.runs.map((run, index) => [run, index + 1]));
	const textOf = (line: Line) => line.map(({text}) => text).join('');
	return {
		units: units.map(unit => ({
			name: unit.name,
			outcome: unit.outcome,
			why: textOf(whyOf(unit, inBrief)) || null,
			blockedBy: unit.blockedBy ?? null,
			run: (unit.run && numbers.get(unit.run)) ?? null,
			line: unit.error?.line ?? unit.line,
		})),
		terragruntErrors: errors.map(error => ({message: errorWords(error), line: error.line})),
	};
}
