import type {Entry} from '../../log/entry.ts';
import {apiErrorIn} from '../../providers/answers.ts';
import {providerNamed, providers} from '../../providers/index.ts';
import {unreachedIn} from '../../providers/network.ts';
import {detached} from '../../store/node.ts';
import {addDiagnostic} from '../errors/diagnostics.ts';
import type {RuleSets, Rules} from '../rules.ts';
import type {Sharing} from '../sharing.ts';
import {type Fields, messageOf} from './fields.ts';
import type {OpenRequests} from './open-requests.ts';
import {structuredMessage} from './readers.ts';
import {
	asMessage,
	asUrl,
	type SharedFields,
	sharedFields,
	sharedRequestFields,
	sharedResponseFields,
	sharedRpcFields,
} from './shared-calls.ts';
import {keysOf, targetHashOf} from './small-facts.ts';
import type {Needs, StructuredRecord} from './structured.ts';
import {millisecondsIn, type Notice, noticeIn, sharedNotice, takeNotice} from './wire/notices.ts';
import type {CallScope} from './wire/wire-dumps.ts';

const diagnosticKeys = ['diagnostic_summary', 'diagnostic_detail'];
const identityStarts = providers.flatMap(({identityMessages = {}}) => Object.keys(identityMessages));
const sharedDiagnostic = sharedFields([diagnosticKeys, asMessage]);
const sharedOperation = sharedFields([keysOf('operation')]);
const sharedAttempt = sharedFields([['method']], [['url'], asUrl], [['error'], asMessage]);

/** Rules for the records with fields that plugins' SDKs write. `requestsNow` gives those of the record's plugin. */
export function fieldRules(scope: CallScope, record: StructuredRecord, requestsNow: () => OpenRequests): RuleSets {
	const {context, rpcs, facts} = scope;
	const {share, run} = context;
	const {at} = record;
	const rpcNow = () => rpcs.of(requestsNow().plugin, facts, at);

	function rule(message: string, needs: Needs, take: () => void, shared = sharedRpcFields): Rules {
		const takeAndShare = (sharing: Sharing) => () => {
			take();
			sharing.record(at.line, message, shared(sharing, record));
		};
		return {[message]: record.rule(needs, share ? takeAndShare(share) : take)};
	}

	function onRequest(): void {
		if (!facts.method || facts.target === undefined) return;
		const requests = requestsNow();
		const request = requests.add(requests.kindOf('fields', facts.method, facts.operation), at, facts.target);
		request.rpc = rpcNow();
		request.lastLine = record.lastLine;
		requests.hasDumps = true;
		requests.expect(facts.exchangeKey, request);
	}

	/** Within one RPC, an older open request is an attempt that failed on the network. */
	function onResponse(): void {
		const answer = {line: at.line, time: at.time, status: facts.status || undefined};
		const request = requestsNow().answer(facts.exchangeKey, facts.rpcId === 0 ? 'oldest' : 'newest', answer);
		if (!request) return;
		request.answerLastLine = record.lastLine;
		rpcNow();
	}

	const sharedResponse: SharedFields = sharing => {
		const message = facts.status >= 400 ? structuredMessage(record.text ?? '', record.json, 'response') : undefined;
		const error = message && apiErrorIn(requestsNow().plugin.name, message.headers, message.body);
		return sharedResponseFields(sharing, record, error);
	};

	function onDiagnostic(isError: boolean): void {
		const rpc = rpcNow();
		if (rpc && isError) rpc.hasFailed = true;
		const [summary, detail] = diagnosticKeys.map(record.fields());
		if (!summary) return;
		for (const {method, url} of isError ? unreachedIn(`${summary}\n${detail}`) : [])
			requestsNow().giveUp(method, targetHashOf(url));
		addDiagnostic(context, {
			line: at.line,
			origin: 'provider',
			isError,
			summary,
			detail,
			rpc,
			block: facts.resourceType,
		});
	}

	function failRpc(): void {
		const rpc = rpcNow();
		if (rpc) rpc.hasFailed = true;
	}

	/** go-retryablehttp's notices, where the provider gives it a logger with fields. */
	function noticeRule(message: string, read: (field: Fields) => Notice | undefined): Rules[string] {
		return record.rule('text', () => {
			const notice = read(record.fields());
			if (!notice) return;
			const attempt = takeNotice(requestsNow(), notice, at);
			if (attempt) attempt.rpc = rpcNow();
			share?.record(at.line, message, sharedNoticeFields(share, notice, record));
		});
	}

	/** The AWS SDK opens two messages as go-retryablehttp does. If a request is still open, it failed on the network. */
	function orAws(message: string, read: (field: Fields) => Notice | undefined): Rules {
		const notice = noticeRule(message, read);
		const aws = record.rule('answer', () => {
			const isOpen = requestsNow().waiting(facts.exchangeKey, 'newest') !== undefined;
			const hadAnswer = !isOpen || facts.rpcId === 0;
			if (!hadAnswer) onResponse();
			if (!share) return;
			const words = hadAnswer ? ' (answered)' : share.message(messageOf(record.text ?? ''));
			share.record(at.line, message + words, sharedOperation(share, record));
		});
		const goesOn = ({bytes, end}: Entry, rest: number) => rest < end && bytes.charAt(rest) === ' ';
		return {[message]: (entry, rest) => (goesOn(entry, rest) ? aws : notice)(entry, rest)};
	}

	function identityRule(start: string): [string, Rules[string]] {
		const take = () => {
			const {plugin} = requestsNow();
			const told = {rest: detached(messageOf(record.text ?? '').trim()), field: record.fields()};
			const identity = providerNamed(plugin.name).identityMessages?.[start]?.(told);
			if (identity) run.calls.identityNotes.push({...at, plugin, rpc: rpcNow(), identity});
		};
		return [start, record.rule('text', take)];
	}

	return [
		rule('Received request', 'facts', () => rpcs.start(requestsNow().plugin, facts, at)),
		rule('Served request', 'answer', () => rpcs.end(facts, at)),
		rule('Error from downstream', 'facts', failRpc),
		rule('Response contains error diagnostic', 'text', () => onDiagnostic(true), sharedDiagnostic),
		rule('Response contains warning diagnostic', 'text', () => onDiagnostic(false), sharedDiagnostic),
		rule('HTTP Request Sent', 'facts', onRequest, sharedRequestFields),
		rule('Sending HTTP Request', 'facts', onRequest, sharedRequestFields),
		rule('HTTP Response Received', 'answer', onResponse, sharedResponse),
		rule('Received HTTP Response', 'answer', onResponse, sharedResponse),
		{'performing request': noticeRule('performing request', sentIn)},
		orAws('retrying request', retriedIn),
		orAws('request failed', field => {
			const sent = sentIn(field);
			return sent && {...sent, failure: field('error') ?? ''};
		}),
		Object.fromEntries(identityStarts.map(identityRule)),
	];
}

function sentIn(field: Fields): Notice | undefined {
	const [method, url] = [field('method'), field('url')];
	return method && url ? {method, url} : undefined;
}

function retriedIn(field: Fields): Notice | undefined {
	const notice = noticeIn(field('request') ?? '');
	return notice && {...notice, wait: millisecondsIn(field('timeout') ?? '0')};
}

function sharedNoticeFields(share: Sharing, {method, url, status, wait}: Notice, record: StructuredRecord) {
	if (wait === undefined) return sharedAttempt(share, record);
	const sent = sharedNotice(share, {method, url, status});
	return [['request', sent] as const, ['timeout', `${wait}ms`] as const, ...sharedRpcFields(share, record)];
}
