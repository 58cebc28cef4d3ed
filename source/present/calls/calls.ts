import {callerOf} from '../../query/calls/callers.ts';
import {apiErrorOf, type Call, durationOf, hasFailed, isHttp} from '../../query/calls/calls.ts';
import {
	type CallFilter,
	type CallGroup,
	callGroupsOf,
	chosenCalls,
	type Grouping,
	inOrder,
	type Order,
} from '../../query/calls/groups.ts';
import {outcomeOf} from '../../query/calls/outcomes.ts';
import {attemptsOf, retriedOperationsOf} from '../../query/calls/retries.ts';
import {recordCommand} from '../../record/hint.ts';
import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {cutMiddle, type Line, lineWidth, padLine, type Span} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {bad, blank, bold, cutName, dim, indented, lineNote, linked, type Row, row, spans, warn} from '../row.ts';
import {retryTitle} from '../verdict/findings/retries.ts';
import {count, duration, number, runTitle} from '../words.ts';
import {safeMessage} from './bodies.ts';
import {callerSpans, callName, resultSpans, statusWords} from './call-words.ts';
import {exchangeRows} from './exchange.ts';

export type CallsQuestion = CallFilter & {
	grouping: Grouping;
	order: Order;
	/** `bodies` gives each call in full. */
	depth: 'groups' | 'calls' | 'bodies';
};

export const noCalls =
	'This log records no provider calls. Providers log HTTP requests at debug level and RPCs at trace level; ' +
	`"${recordCommand()}" records both.`;
export const noChosenCalls = 'No call fits that choice.';

const narrowestName = 8;
/** With less room than this for names, the minor columns give way. */
const roomyName = 40;
const textWidth = 100;
const mostRetryRows = 5;

type Column = {title: string; isMinor?: boolean; cell(group: CallGroup, run: Run): Span};

const figure = (value: number, tone = (text: string): Span => ({text})) => tone(value > 0 ? number(value) : '');
const time = (milliseconds: number | undefined, run: Run) => ({
	text: milliseconds === undefined ? '' : duration(milliseconds, run),
});

const columns: Column[] = [
	{title: 'calls', cell: ({calls}) => figure(calls.length)},
	{title: 'failed', cell: ({failed}) => figure(failed, bad)},
	{title: 'retry', cell: ({retries}) => figure(retries, warn)},
	{title: 'open', cell: ({open}) => figure(open, warn)},
	{title: 'absent', isMinor: true, cell: ({absent}) => figure(absent, dim)},
	{title: 'total', cell: ({total}, run) => time(total, run)},
	{title: 'longest', isMinor: true, cell: ({longest}, run) => time(longest, run)},
];

/** Lays groups out under a heading. Each column is as wide as it needs, and one with nothing in it is left out. */
export function groupTable(trace: Trace, run: Run, groups: CallGroup[], grouping: Grouping) {
	const filled = columns.flatMap(column => {
		const widest = groups.reduce((most, group) => Math.max(most, column.cell(group, run).text.length), 0);
		return widest > 0 ? {...column, width: Math.max(widest, column.title.length) + 2} : [];
	});
	const namesProviders = groups.some(({first}) => first.plugin !== groups[0]?.first.plugin);
	const roomBeside = (shown: typeof filled, width: number) =>
		shown.reduce((room, column) => room - column.width, width);
	const layoutIn = (width: number) => {
		const shown = roomBeside(filled, width) < roomyName ? filled.filter(({isMinor}) => !isMinor) : filled;
		return {shown, room: Math.max(narrowestName, roomBeside(shown, width))};
	};
	const name = ({first, lastFailed}: CallGroup, room: number, guard: Guard): Line => {
		const provider = dim(`${first.plugin.name} `);
		if (grouping === 'resource') {
			const isKnown = callerOf(trace, run, first)?.address !== undefined;
			const unknown = first.resourceType ? `${first.resourceType}, instance unknown` : 'resource unknown';
			return cutName(guard.spans(isKnown ? callerSpans(trace, run, first) : [provider, dim(unknown)]), room);
		}
		const kind = spans(!isHttp(first) && dim('rpc '), callName(trace, first, guard));
		const whole = spans(namesProviders && provider, kind);
		const isCertain = lastFailed && isHttp(lastFailed) && !lastFailed.isPairedByOrder;
		const failure = isCertain && bad(` ${statusWords(trace, lastFailed)}`);
		// The provider gives way, then the failure, then the middle of a path: the method and the path's end stay.
		const fitting = [spans(whole, failure), spans(kind, failure), whole].find(line => lineWidth(line) <= room);
		return cutMiddle(guard.spans(fitting ?? kind), room);
	};
	return {
		heading(width: number): Line {
			const {shown, room} = layoutIn(width);
			return [dim(grouping.padEnd(room) + shown.map(column => column.title.padStart(column.width)).join(''))];
		},
		row(group: CallGroup, width: number, guard: Guard): Line {
			const {shown, room} = layoutIn(width);
			const cells = shown.map(column => {
				const cell = column.cell(group, run);
				return {...cell, text: cell.text.padStart(column.width)};
			});
			return [...padLine(name(group, room, guard), room), ...cells];
		},
	};
}

/** One call in a list. It says what its group does not: the resource, or else the operation. */
export function callSpans(
	trace: Trace,
	run: Run,
	call: Call,
	grouping: Grouping,
	guard: Guard,
	width = Infinity,
): Line {
	const subject = grouping === 'operation' ? callerSpans(trace, run, call) : spans(callName(trace, call, guard));
	const name = guard.spans(subject);
	const startOf = (isBrief: boolean) =>
		guard.spans(spans(dim(`line ${call.line}  `), resultSpans(trace, run, call, isBrief), name.length > 0 && ' · '));
	const full = startOf(false);
	if (lineWidth(full) + lineWidth(name) <= width) return [...full, ...name];
	const brief = startOf(true);
	return [...brief, ...cutName(name, Math.max(narrowestName, width - lineWidth(brief)))];
}

/** Such as `2,990 requests, 3 failed, 40 routine "not found"`. */
export function tallyWords(groups: CallGroup[]): string {
	const sum = (pick: (group: CallGroup) => number, isRequest: boolean) =>
		groups.reduce((total, group) => total + (isHttp(group.first) === isRequest ? pick(group) : 0), 0);
	const [requests, rpcs] = [sum(({calls}) => calls.length, true), sum(({calls}) => calls.length, false)];
	const failed = sum(group => group.failed, requests > 0);
	const absent = sum(group => group.absent, true);
	const parts = [requests > 0 ? count(requests, 'request') : count(rpcs, 'RPC')];
	if (failed > 0) parts.push(`${number(failed)} failed`);
	if (absent > 0) parts.push(`${number(absent)} routine "not found"`);
	return parts.join(', ');
}

function* runRows(trace: Trace, run: Run, calls: Call[], question: CallsQuestion, guard: Guard): Iterable<Row> {
	const {grouping, order, depth, nodes} = question;
	const groups = inOrder(callGroupsOf(trace, run, calls, grouping), order);
	const table = groupTable(trace, run, groups, grouping);
	const isWhole = calls.length === run.calls.requests.length + run.calls.rpcs.length;
	yield row(bold(runTitle(run)), dim(` · line ${run.start.line} · `), tallyWords(groups));
	for (const retried of isWhole ? retriedOperationsOf(trace, run).slice(0, mostRetryRows) : [])
		yield row(warn('▲ '), retryTitle(retried), lineNote(retried.worst.first.line));
	yield row(table.heading(textWidth));
	for (const group of groups) {
		yield row(table.row(group, textWidth, guard));
		for (const call of depth === 'calls' ? group.calls : [])
			yield row('  ', callSpans(trace, run, call, grouping, guard));
	}
	if (groups.some(({absent}) => absent > 0)) yield row(dim('Absent: routine looks at what does not exist.'));
	if (depth === 'calls' || grouping === 'resource' || nodes)
		yield row(dim('Resources are inferred: no line names one.'));
}

function fullRows(trace: Trace, run: Run, call: Call, guard: Guard): Row[] {
	return [
		linked({line: call.line}, dim(`${call.plugin.name} `), bold(callName(trace, call, guard))),
		...indented(exchangeRows(trace, run, call, true, guard)),
	];
}

function commonJson(trace: Trace, run: Run, call: Call, guard: Guard) {
	const {address, candidates = []} = callerOf(trace, run, call) ?? {};
	return {
		outcome: outcomeOf(trace, run, call),
		provider: call.plugin.name,
		line: call.line,
		answerLine: call.answer?.line,
		ms: durationOf(call),
		resourceType: call.resourceType,
		inferredResource: address && guard.name(address),
		candidates,
	};
}

function requestJson(trace: Trace, run: Run, request: HttpRequest, hasBodies: boolean, guard: Guard) {
	const url = trace.readUrl(request);
	const error = hasFailed(request) ? apiErrorOf(trace, request) : undefined;
	const bodies = hasBodies && {
		requestBody: safeMessage(trace, request, 'request', guard).body,
		responseBody: request.status && safeMessage(trace, request, 'response', guard).body,
	};
	return {
		method: request.method,
		url,
		operation: request.operation,
		status: request.status,
		errorCode: error?.code,
		errorMessage: error?.message,
		requestId: error?.requestId,
		attempt: attemptsOf(trace, run).get(request)?.number ?? 1,
		pairedByOrder: request.isPairedByOrder,
		...commonJson(trace, run, request, guard),
		...bodies,
	};
}

export function callsAnswer(trace: Trace, runs: readonly Run[], question: CallsQuestion, guard: Guard) {
	const chosen = runs
		.map(run => ({run, calls: chosenCalls(trace, run, question)}))
		.filter(({calls}) => calls.length > 0);
	// Made as they are printed, since there may be a million.
	function* rpcs() {
		for (const {run, calls} of chosen)
			for (const call of calls)
				if (!isHttp(call)) yield {operation: call.name, failed: call.hasFailed, ...commonJson(trace, run, call, guard)};
	}
	function* requests() {
		for (const {run, calls} of chosen)
			for (const call of calls)
				if (isHttp(call)) yield requestJson(trace, run, call, question.depth === 'bodies', guard);
	}
	function* sections(): Iterable<Iterable<Row>> {
		for (const {run, calls} of chosen) {
			if (question.depth === 'bodies') for (const call of calls) yield fullRows(trace, run, call, guard);
			else yield runRows(trace, run, calls, question, guard);
		}
	}
	function* eachRow(): Iterable<Row> {
		let isFirst = true;
		for (const section of sections()) {
			if (!isFirst) yield blank;
			isFirst = false;
			yield* section;
		}
		const hasCalls = runs.some(({calls}) => calls.requests.length + calls.rpcs.length > 0);
		if (isFirst) yield row(hasCalls ? noChosenCalls : noCalls);
	}
	return {eachRow, rows: () => [...eachRow()], json: () => ({rpc: rpcs(), http: requests()})};
}
