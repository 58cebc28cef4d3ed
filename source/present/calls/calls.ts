import {withFieldsApart} from '../../log/readable.ts';
import {callersOf} from '../../query/calls/callers.ts';
import {
	attemptNumbersOf,
	type Call,
	type CallGroup,
	callGroupsOf,
	durationOf,
	hasFailed,
	isHttp,
	statusOf,
} from '../../query/calls/calls.ts';
import {retryFindings} from '../../query/verdict/findings/retries.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {cutMiddle, type Line, padLine, type Span} from '../../terminal/cells.ts';
import type {Answer} from '../answer.ts';
import type {Guard} from '../guard.ts';
import {bad, blank, bold, capped, dim, good, linked, nameSpans, type Row, row, spans, warn} from '../row.ts';
import {logLineSpans} from '../search/log-lines.ts';
import {findingTitle} from '../verdict/findings.ts';
import {duration, number, runTitle} from '../words.ts';

export const noCalls =
	'This log records no provider calls. Providers log HTTP requests at debug level and RPCs at trace level; TF_LOG=trace has both.';
const mostExchangeLines = 300;

const columns = (...cells: string[]) => cells.map((cell, index) => cell.padStart(index < 4 ? 7 : 9)).join('');
const figuresWidth = columns('', '', '', '', '', '').length;

export function groupHeading(width: number): Line {
	return [
		dim(
			'provider and operation'.padEnd(width - figuresWidth) +
				columns('calls', 'failed', 'retry', 'open', 'total', 'longest'),
		),
	];
}

export function groupSpans(group: CallGroup, run: Run, width: number, guard: Guard): Line {
	const {provider, protocol, operation, calls, failed, retries, unanswered, total, longest} = group;
	const room = Math.max(8, width - figuresWidth);
	const figure = (value: number, tone: (text: string) => Span) => tone((value > 0 ? number(value) : '').padStart(7));
	const name = padLine(
		cutMiddle(guard.spans(spans(dim(`${provider} ${protocol === 'RPC' ? 'rpc ' : ''}`), operation)), room),
		room,
	);
	const times = [total, longest].map(time => (unanswered === calls.length ? '' : duration(time, run)).padStart(9));
	return spans(
		name,
		number(calls.length).padStart(7),
		figure(failed, bad),
		figure(retries, warn),
		figure(unanswered, warn),
		...times,
	);
}

export function callSpans(trace: Trace, run: Run, call: Call): Line {
	const milliseconds = durationOf(call);
	const attempt = attemptNumbersOf(trace, run).get(call);
	const caller = callersOf(trace, run).get(call);
	const answer = isHttp(call) ? statusOf(call) : hasFailed(call) ? 'failed' : 'ok';
	return spans(
		dim(`line ${call.line}`.padEnd(12)),
		call.answer ? (hasFailed(call) ? bad : good)(answer) : warn('no answer'),
		milliseconds !== undefined && ` · ${duration(milliseconds, run)}`,
		isHttp(call) && call.isPairedByOrder && dim(' (paired by order)'),
		attempt !== undefined && ` · try ${attempt}`,
		caller
			? spans(' · ', nameSpans(caller.name), dim(' (inferred)'))
			: call.resourceType && dim(` · ${call.resourceType}`),
	);
}

/** A call's request and answer, as the log has them. */
export function exchangeRows(trace: Trace, call: Call, guard: Guard): Row[] {
	const isStructured = !isHttp(call) || call.rpcId !== undefined;
	const lines = (first: number, last: number) => {
		const own = Array.from({length: Math.max(1, Math.min(last - first + 1, 10_000))}, (_, offset) => first + offset);
		return capped(own, mostExchangeLines, line => {
			const shown = logLineSpans(trace, line, guard);
			return linked(
				{line},
				isStructured
					? shown.map(span => ({...span, text: span === shown.at(-1) ? withFieldsApart(span.text) : span.text}))
					: shown,
			);
		});
	};
	const {line, answer} = call;
	return [
		linked({line}, bold('Request'), isHttp(call) && ` ${call.method} ${call.url}`, dim(` · line ${line}`)),
		...lines(line, isHttp(call) ? call.lastLine : line),
		blank,
		answer
			? linked({line: answer.line}, bold('Response'), dim(` · line ${answer.line}`))
			: row(warn('The log has no answer to it.')),
		...(answer ? lines(answer.line, isHttp(call) ? call.answerLastLine : answer.line) : []),
	];
}

export function callsAnswer(trace: Trace, runs: readonly Run[], showsAll: boolean, guard: Guard): Answer {
	const width = 100;
	const common = (run: Run, call: Call) => ({
		provider: call.plugin.name,
		line: call.line,
		answerLine: call.answer?.line,
		ms: durationOf(call),
		resourceType: call.resourceType,
		inferredResource: callersOf(trace, run).get(call),
	});
	return {
		rows() {
			const rows = runs.flatMap(run => {
				const groups = callGroupsOf(trace, run);
				const groupRows = (group: CallGroup) => [
					row(groupSpans(group, run, width, guard)),
					...(showsAll ? group.calls.map(call => row('  ', callSpans(trace, run, call))) : []),
				];
				const retries = retryFindings(trace, run).map(finding =>
					row(findingTitle(finding, run, guard), dim(` · line ${finding.line}`)),
				);
				return groups.length === 0
					? []
					: [
							blank,
							row(bold(runTitle(run)), dim(` · line ${run.start.line}`)),
							...retries,
							row(groupHeading(width)),
							...groups.flatMap(groupRows),
						];
			});
			return rows.length > 0 ? rows.slice(1) : [row(noCalls)];
		},
		json: () => ({
			rpc: runs.flatMap(run =>
				run.calls.rpcs.map(rpc => ({operation: rpc.name, failed: rpc.hasFailed, ...common(run, rpc)})),
			),
			http: runs.flatMap(run =>
				run.calls.requests.map(request => ({
					method: request.method,
					url: request.url,
					operation: request.operation,
					status: request.status,
					errorCode: request.errorCode,
					attempt: attemptNumbersOf(trace, run).get(request) ?? 1,
					pairedByOrder: request.isPairedByOrder,
					...common(run, request),
				})),
			),
		}),
	};
}
