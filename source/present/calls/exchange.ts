import {callerOf} from '../../query/calls/callers.ts';
import {apiErrorOf, type Call, hasFailed, isHttp} from '../../query/calls/calls.ts';
import {networkReasonOf, outcomeOf} from '../../query/calls/outcomes.ts';
import type {HttpRequest, Rpc} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';
import {blank, bold, capped, dim, indented, lineNote, linked, nameSpans, type Row, row} from '../row.ts';
import {count} from '../words.ts';
import {indentedBody, safeMessage} from './bodies.ts';
import {callerSpans, resultSpans} from './call-words.ts';

const mostBodyLines = 2000;
const mostCandidates = 5;

/** One call in full: its result first, then the answer's body, then the request's. */
export function exchangeRows(trace: Trace, run: Run, call: Call, showsHeaders: boolean, guard: Guard): Row[] {
	const subject = isHttp(call) ? `${call.method} ${guard.text(trace.readUrl(call))}` : `RPC ${call.name}`;
	return [
		linked({line: call.answer?.line ?? call.line}, resultSpans(trace, run, call)),
		...(isHttp(call) ? failureRows(trace, run, call) : diagnosticRows(run, call)),
		linked({line: call.line}, subject, lineNote(call.line)),
		...callerRows(trace, run, call),
		...(isHttp(call) ? bothSides(trace, call, showsHeaders, guard) : []),
	];
}

function failureRows(trace: Trace, run: Run, request: HttpRequest): Row[] {
	const line = request.answer?.line;
	if (outcomeOf(trace, run, request) === 'unreached') {
		const reason = networkReasonOf(trace, run, request);
		return reason ? [linked({line}, reason)] : [];
	}
	const {message, requestId} = hasFailed(request) ? apiErrorOf(trace, request) : {};
	return [
		...(message ? [linked({line}, message)] : []),
		...(requestId ? [linked({line}, dim('request id '), requestId)] : []),
	];
}

function diagnosticRows(run: Run, rpc: Rpc): Row[] {
	const own = run.diagnostics.filter(diagnostic => diagnostic.rpc === rpc);
	return own.map(({line, summary, detail}) => linked({line}, summary, detail && `: ${detail}`));
}

function callerRows(trace: Trace, run: Run, call: Call): Row[] {
	const caller = callerOf(trace, run, call);
	const who = callerSpans(trace, run, call);
	if (who.length === 0) return [];
	const candidates = caller?.address ? [] : (caller?.candidates ?? []);
	return [
		linked({node: caller?.node}, dim('for '), who, caller?.address && dim(' (inferred)')),
		...indented(capped(candidates, mostCandidates, node => linked({node}, nameSpans(node.name)))),
	];
}

function bothSides(trace: Trace, request: HttpRequest, showsHeaders: boolean, guard: Guard): Row[] {
	if (request.kind.form === 'notice') return [];
	function side(title: string, line: number, {headers, body}: {headers: string; body: string}): Row[] {
		const headerLines = headers === '' ? [] : headers.split('\n');
		const bodyLines = body === '' ? [] : indentedBody(body).split('\n');
		const notes = [
			headerLines.length > 0 && !showsHeaders ? ` · ${count(headerLines.length, 'header')} folded` : '',
			bodyLines.length === 0 ? ' · no body logged' : '',
		];
		return [
			blank,
			linked({line}, bold(title), lineNote(line), dim(notes.join(''))),
			...indented(showsHeaders ? headerLines.map(text => linked({line}, dim(text))) : []),
			...(showsHeaders && headerLines.length > 0 && bodyLines.length > 0 ? [blank] : []),
			...indented(capped(bodyLines, mostBodyLines, text => ({...row(text), line}))),
		];
	}
	return [
		...(request.status ? side('Response', request.answerLine, safeMessage(trace, request, 'response', guard)) : []),
		...side('Request', request.line, safeMessage(trace, request, 'request', guard)),
	];
}
