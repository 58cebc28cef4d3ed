import {operationOf} from '../../query/calls/calls.ts';
import {lastGraphStep} from '../../query/graph/graphs.ts';
import {explainLoop} from '../../query/graph/why.ts';
import type {Failure, Finding, Outcome} from '../../query/verdict/finding.ts';
import {isProblem, type Verdict} from '../../query/verdict/verdict.ts';
import type {Crash} from '../../store/facts/errors.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {cutEnd, type Line, type Span} from '../../terminal/cells.ts';
import {hopRows} from '../graph/hops.ts';
import type {Guard} from '../guard.ts';
import {bad, bold, capped, dim, good, indented, linked, nameSpans, type Row, row, spans, warn} from '../row.ts';
import {count} from '../words.ts';
import {runningRows, timeAtWork} from './at-work.ts';

const longestConsequence = 70;

const kindLabels: Record<Finding['kind'], Span> = {
	panic: bad('✖ Crash'),
	cycle: bad('↻ Cycle'),
	error: bad('✖ Error'),
	stuck: warn('◐ Stuck'),
	running: {text: '◐ Running', tone: 'info'},
	retry: warn('▲ Retries'),
	warning: warn('▲ Warning'),
};

/** A message that names its own kind gets only the mark, and a run that merely stops is not called stuck. */
function labelOf({kind, running, isDoubtful}: Finding, message: string): Span {
	const label = kindLabels[kind];
	if (/^(?:Error|Warning)\b/.test(message)) return {...label, text: label.text[0]!};
	const isCutOff = kind === 'stuck' && (running?.length === 0 || isDoubtful);
	return {...label, text: isCutOff ? '◐ Cut off:' : `${label.text}:`};
}

export const outcomeLabels: Record<Outcome, Span> = {
	completed: good('✔ completed'),
	failed: bad('✖ failed'),
	crashed: bad('✖ crashed'),
	interrupted: warn('◐ interrupted'),
	unfinished: warn('◐ unfinished'),
	running: {text: '◐ running', tone: 'info'},
	unknown: warn('? unknown'),
};

/** A message and its detail are masked as one text, since a secret can run from one into the other. */
function wordsOf(
	{message, detail}: Pick<Finding, 'message' | 'detail'>,
	guard: Guard,
): {message: string; detail: string} {
	const [first = '', ...rest] = guard.text(detail ? `${message}\n${detail}` : message).split('\n');
	return {message: first, detail: rest.join('\n')};
}

function crashedProgram({plugin}: Crash, run: Run): string {
	return plugin ? [`provider ${plugin.name}`, plugin.version].filter(Boolean).join(' ') : run.tool;
}

function subjectOf({nodes, crash, kind}: Finding, run: Run): Line {
	if (crash) return spans(crashedProgram(crash, run));
	const [first] = nodes;
	if (!first) return [];
	return spans(nameSpans(first.name), nodes.length > 1 && kind !== 'cycle' && ` +${nodes.length - 1}`);
}

/** The verdict in one line. */
export function headline({outcome, findings, run}: Verdict, guard: Guard): Line {
	const lead = findings.find(isProblem);
	if (!lead) {
		const others = findings.length > 0 && dim(` · ${count(findings.length, 'warning')}`);
		return spans(outcomeLabels[outcome], outcome === 'completed' && ': no failure in this log', others);
	}
	const subject = subjectOf(lead, run);
	const waited = lead.running?.[0]?.milliseconds;
	const cause =
		waited !== undefined && !lead.isInferred
			? `at work for ${timeAtWork(waited, run)}`
			: lead.kind === 'cycle'
				? `cycle: ${lead.message}`
				: wordsOf(lead, guard).message;
	return spans(
		outcomeLabels[outcome],
		': ',
		subject,
		subject.length > 0 && dim(' · '),
		cause,
		dim(` (line ${lead.line})`),
	);
}

export function findingTitle(finding: Finding, run: Run, guard: Guard): Line {
	const subject = subjectOf(finding, run);
	const {message} = wordsOf(finding, guard);
	return spans(
		labelOf(finding, subject.length > 0 ? '' : message),
		' ',
		subject,
		subject.length > 0 && dim(' · '),
		message,
	);
}

/** A finding in full. `most` limits each of its lists; `given` is a node that the reader already has in front of them. */
export function findingRows(trace: Trace, run: Run, finding: Finding, guard: Guard, most = 100, given?: Node): Row[] {
	const {kind, line, location, nodes, crash, running, skipped = []} = finding;
	// Errors that a stop or a crash caused are the first to go where room is short, and so are those that say nothing.
	const consequences = most > 1 ? (finding.consequences ?? []).filter(({isSilent}) => !isSilent) : [];
	const {message, detail} = wordsOf(finding, guard);
	const step = finding.build && lastGraphStep(finding.build);
	const place = dim(` · ${location ? `${location} · ` : ''}line ${line}`);
	const list = (title: string, rows: Row[]) =>
		rows.length === 1
			? [{...rows[0]!, spans: spans(dim(`${title} `), rows[0]!.spans)}]
			: rows.length > 0
				? [row(dim(title)), ...indented(rows)]
				: [];
	const body = [
		...(crash ? crashRows(crash, run) : []),
		...capped(detail ? detail.split('\n') : [], Math.max(most, 4), text =>
			linked({line: finding.evidence?.[0] ?? line}, text),
		),
		...(kind === 'cycle' && step ? hopRows(explainLoop(trace, step, nodes), step, true) : []),
		...(running ? capped(running, most, each => runningRows(trace, each, run, finding, guard)) : []),
		...(kind === 'cycle' || running || (nodes.length === 1 && nodes[0] === given && !finding.isInferred)
			? []
			: list(crash ? 'in flight:' : 'on:', nodeRows(finding.inFlight ?? nodes, finding, most, step))),
		...list(
			running ? 'errors after the stop:' : 'which led to:',
			capped([...groupBy(consequences, ownWords).values()], most, same => consequenceRow(same, guard)),
		),
		...list(
			`skipped ${count(skipped.length, 'resource')}${step?.result === 'inferred' ? ' (inferred)' : ''}:`,
			skippedRows(skipped, most, step),
		),
	];
	return [linked({line}, labelOf(finding, message), ' ', bold(message), place), ...indented(body)];
}

/** Too many instances of one resource to list are counted. */
function nodeRows(nodes: Node[], {isInferred}: Finding, most: number, step: Row['step']): Row[] {
	const mark = isInferred && dim(' (inferred)');
	const groups =
		nodes.length > most + 1 ? [...groupBy(nodes, node => node.address.shared).values()] : nodes.map(node => [node]);
	return capped(groups, most, ([node, ...twins]) =>
		twins.length > 0
			? linked({node, step}, nameSpans(node!.address.shared), dim(` (${count(twins.length + 1, 'instance')})`), mark)
			: linked({node, step}, nameSpans(node!.name), mark),
	);
}

function skippedRows(skipped: readonly Node[], most: number, step: Row['step']): Row[] {
	return capped([...groupBy(skipped, node => node.address.shared)], most, ([address, [node, ...twins]]) =>
		linked({node, step}, nameSpans(address), twins.length > 0 && dim(` (${count(twins.length + 1, 'instance')})`)),
	);
}

function crashRows(crash: Crash, run: Run): Row[] {
	const {frame} = crash;
	const program = row(dim('in '), crashedProgram(crash, run));
	// The dump that SIGQUIT asks for shows every goroutine, so its first frame is only where the idle one stood.
	if (crash.kind === 'signal' && crash.message.includes('SIGQUIT')) return [program];
	if (!frame) return [program];
	const file = frame.location.split('/').slice(-2).join('/');
	return [
		program,
		linked({line: frame.line}, dim('at '), file, dim(`, ${frame.call.split('/').at(-1)} · line ${frame.line}`)),
	];
}

/** Old versions put the address before the message. */
const ownWords = ({message, node}: Failure) =>
	node && message.startsWith(`${node.name}: `) ? message.slice(node.name.length + 2) : message;

function consequenceRow(same: Failure[], guard: Guard): Row {
	const first = same[0]!;
	const {line, node} = first;
	const where = same.length > 1 ? ` × ${same.length}` : node ? ` on ${node.name}` : '';
	const {message} = wordsOf({...first, message: ownWords(first)}, guard);
	return linked({line, node}, cutEnd(spans(message), longestConsequence), dim(`${where} · line ${line}`));
}

export function findingJson(finding: Finding, guard: Guard) {
	const {kind, line, nodes, location, crash, running, consequences, skipped, evidence} = finding;
	const {message, detail} = wordsOf(finding, guard);
	return {
		kind,
		message,
		line,
		nodes,
		detail: detail || undefined,
		location,
		inferred: finding.isInferred ?? false,
		evidence: evidence ?? [],
		skipped: skipped ?? [],
		consequences: (consequences ?? []).map(each => ({
			message: wordsOf(each, guard).message,
			line: each.line,
			node: each.node,
		})),
		...(crash && {
			plugin: crash.plugin && {name: crash.plugin.name, version: crash.plugin.version},
			frame: crash.frame,
		}),
		...(running && {
			running: running.map(each => ({
				node: each.node,
				ms: each.milliseconds,
				lastLine: each.lastLine,
				queued: each.isQueued,
				waiting: each.waiting,
				call: each.call && {operation: operationOf(each.call), line: each.call.line, inferred: true},
			})),
		}),
	};
}
