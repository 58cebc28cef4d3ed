import {type Entry, EntryKind, Level} from '../../log/entry.ts';
import {openNestedEnvelope} from '../../log/envelope/envelope.ts';
import type {LogText} from '../../log/log-text.ts';
import {apiErrorIn} from '../../providers/answers.ts';
import type {CallReaders, HttpMessage, HttpRequest} from '../../store/facts/calls.ts';
import {sourceOf} from '../../store/line-marks.ts';
import type {Store} from '../../store/store.ts';
import {type Fields, fieldsOf, firstOf, keysIn, messageOf} from './fields.ts';
import {partIn} from './parted-calls.ts';
import {skipLogger} from './plugins.ts';
import {digestIn, requestBodyKeys, responseBodyKeys} from './shared-calls.ts';
import {keysOf, targetHashOf} from './small-facts.ts';
import {opensSplitRecord} from './split-records.ts';
import {noticeIn} from './wire/notices.ts';
import * as wire from './wire/wire-lines.ts';

type Side = 'request' | 'response';
type Line = {text: string; source: number; opensRecord: boolean};

const noMessage: HttpMessage = {headers: '', body: '', field: () => undefined};
const awsHeader = /^http\.(?:request|response)\.header\.(.+)|^http\.(user_agent)$/;
const waiterLine = /^Waiting (?:for state to become: \[(?:success)?\]|\S+ before next try)/;
const transportLine = /^Retry Transport: (?:starting|request attempt|Returning|Stopping)/;
const callRecord = /^(?:(?:Sending |Received )?HTTP Re|setting endpoint|performing request|Response contains)/;

function headerNamedBy(key: string): string | undefined {
	if (/^[A-Z]/.test(key)) return key;
	const match = awsHeader.exec(key);
	return (match?.[1] ?? match?.[2])?.replaceAll('_', '-');
}

/** A class, since V8 puts an object literal's getter in the old generation, where it holds on to the record's block. */
class StructuredMessage implements HttpMessage {
	readonly field: Fields;
	readonly #text: string;
	readonly #json: string | undefined;
	readonly #bodyKeys: readonly string[];

	constructor(text: string, json: string | undefined, side: Side) {
		this.field = fieldsOf(text, json);
		this.#text = text;
		this.#json = json;
		this.#bodyKeys = side === 'request' ? requestBodyKeys : responseBodyKeys;
	}

	get body(): string {
		return firstOf(this.field, this.#bodyKeys) ?? '';
	}

	get headers(): string {
		const lines: string[] = [];
		for (const key of keysIn(this.#text, this.#json)) {
			const header = headerNamedBy(key);
			if (header) lines.push(`${header}: ${this.field(key)}`);
		}
		return lines.sort().join('\n');
	}
}

export function structuredMessage(text: string, json: string | undefined, side: Side): HttpMessage {
	return new StructuredMessage(text, json, side);
}

/** From the lines that follow a request line or a status line. */
function wireMessage(lines: string[]): HttpMessage {
	const blank = lines.indexOf('');
	const body = blank === -1 ? [] : lines.slice(blank + 1);
	const headers = lines.slice(0, blank === -1 ? undefined : blank).join('\n');
	return {...noMessage, headers, body: withoutChunkSizes(headers, body).join('\n').trim()};
}

function withoutChunkSizes(headers: string, body: string[]): string[] {
	return /^Transfer-Encoding: chunked/im.test(headers) ? body.filter(line => !/^[\da-f]{1,6}$/.test(line)) : body;
}

/** In Databricks' form, each line has an arrow for its side, and a header a star. */
function arrowsMessage(lines: string[], side: Side): HttpMessage {
	const own = lines.filter(line => line.startsWith(side === 'request' ? '>' : '<')).map(line => line.slice(2));
	const rest = own.filter(line => !wire.statusLine.test(line));
	const headers = rest.filter(line => line.startsWith('* ')).map(line => line.slice(2));
	return {...noMessage, headers: headers.join('\n'), body: rest.filter(line => !line.startsWith('* ')).join('\n')};
}

/** From the lines of one side of a call in parts, among which other records may stand. */
function partsMessage(lines: Line[]): HttpMessage {
	const first = partIn(lines[0]?.text ?? '');
	const texts = {headers: '', body: ''};
	let isOwn = false;
	let name: keyof typeof texts = 'headers';
	for (const {text, source, opensRecord} of lines) {
		const part = partIn(text);
		if (opensRecord) isOwn = source === lines[0]?.source && part?.side === first?.side && part?.id === first?.id;
		if (!isOwn || /^API Re\w+ Headers:$/.test(text)) continue;
		if (part) name = part.name === 'Body' ? 'body' : 'headers';
		if (!part || name === 'body') texts[name] += `${part?.value ?? text}\n`;
	}
	return {...noMessage, headers: texts.headers.trim(), body: texts.body.trim()};
}

/** Reads calls again from their lines, for all that the pass did not keep. */
export function callReaders(log: LogText, store: Store): CallReaders {
	const sourceAt = (line: number) => sourceOf(store.marks.get(line));

	function entryAt(line: number): Entry {
		const entry = log.entry(line);
		if (entry.kind === EntryKind.record && sourceAt(line) !== 0) {
			skipLogger(entry);
			openNestedEnvelope(entry);
		}
		return entry;
	}

	function recordAt(first: number, last: number): {text: string; json: string | undefined} {
		const entry = entryAt(first);
		const isSplit = opensSplitRecord(entry);
		let text = entry.content;
		for (let line = first + 1; line <= last; line++) {
			if (log.isPadding(line)) continue;
			if (!isSplit) text += `\n${log.entry(line).indented}`;
			else if (sourceAt(line) === sourceAt(first)) text += entryAt(line).content;
		}
		return isSplit ? {text: '', json: text} : {text, json: entry.json};
	}

	function linesAt(first: number, last: number): Line[] {
		const lines: Line[] = [];
		let source = sourceAt(first);
		for (let line = first; line <= last; line++) {
			if (log.isPadding(line)) continue;
			const entry = entryAt(line);
			const isRecord = entry.kind === EntryKind.record;
			if (isRecord) source = sourceAt(line);
			const whole = isRecord ? entry.content : wire.withoutFields(entry.indented);
			const texts = wire.hasBar(entry) ? [wire.withoutBar(entry.content)] : whole.split('\n');
			for (const [index, text] of texts.entries())
				lines.push({text: text.trimEnd(), source, opensRecord: isRecord && index === 0});
		}
		return lines;
	}

	/** A dump's first line, and the lines that the same writer put after it. */
	function dumpAt(first: number, last: number, opens: (text: string) => boolean): string[] {
		const lines = linesAt(first, last);
		const start = lines.findIndex(({text}) => opens(text.trim()));
		const own = start === -1 ? [] : lines.slice(start).filter(({source}) => source === lines[start]?.source);
		const end = own.findIndex(({text}) => wire.endMark.test(text));
		return own.slice(0, end === -1 ? undefined : end).map(({text}) => text);
	}

	function requestDump({line, lastLine, target, kind}: HttpRequest): {url: string; lines: string[]} {
		const urlIn = (text: string) => (kind.form === 'arrows' ? wire.methodAndUrl : wire.requestLine).exec(text)?.[2];
		const isOwn = (url: string | undefined) => url !== undefined && targetHashOf(url) === target;
		const [first = '', ...lines] = dumpAt(line, lastLine, text => isOwn(urlIn(text)));
		return {url: urlIn(first.trim()) ?? '', lines};
	}

	function readRequest(request: HttpRequest): HttpMessage {
		const {form} = request.kind;
		if (form === 'notice') return noMessage;
		if (form === 'parts') return partsMessage(linesAt(request.line, request.lastLine));
		if (form === 'wire') return wireMessage(requestDump(request).lines);
		if (form === 'arrows') return arrowsMessage(requestDump(request).lines, 'request');
		const {text, json} = recordAt(request.line, request.lastLine);
		return structuredMessage(text, json, 'request');
	}

	function readResponse({kind, answerLine, answerLastLine, status}: HttpRequest): HttpMessage {
		if (status === undefined) return noMessage;
		if (kind.form === 'fields') {
			const {text, json} = recordAt(answerLine, answerLastLine);
			return structuredMessage(text, json, 'response');
		}
		if (kind.form === 'parts') return partsMessage(linesAt(answerLine, answerLastLine));
		if (kind.form !== 'arrows')
			return wireMessage(dumpAt(answerLine, answerLastLine, text => wire.statusLine.test(text)).slice(1));
		const lines = linesAt(answerLine, answerLastLine).map(({text}) => text);
		return arrowsMessage(lines, 'response');
	}

	function noticeUrlAt(line: number): string | undefined {
		const {text, json} = recordAt(line, line);
		const field = fieldsOf(text, json);
		return /https?:\/\/\S+?(?=:? |$)/.exec(field('url') ?? field('request') ?? text)?.[0];
	}

	function readUrl(request: HttpRequest): string {
		const {form} = request.kind;
		if (form === 'notice') return noticeUrlAt(request.line) ?? '';
		if (form === 'parts') return partIn(entryAt(request.line).content)?.value.split(/\s/, 2)[1] ?? '';
		if (form === 'fields') {
			const {field} = readRequest(request);
			const url = firstOf(field, keysOf('url')) ?? '';
			return url.startsWith('/') ? (field('Host') ?? '') + url : url;
		}
		const {url, lines} = requestDump(request);
		if (!url.startsWith('/')) return url;
		// A heading that names the URL has its scheme too.
		const named = request.answer && wire.answeredUrl.exec(entryAt(request.answerLine).content.split('\n', 1)[0] ?? '');
		return named?.[1] ?? (wire.hostHeader.exec(lines.join('\n').replace(/^> /gm, ''))?.[1] ?? '') + url;
	}

	function networkFailureAt(line: number): string | undefined {
		const {text, json} = recordAt(line, line);
		const message = messageOf(text);
		const said = /(?:unretryable error|failed, .*? error|^< Error:) (.+)/m.exec(message)?.[1];
		return fieldsOf(text, json)('error') ?? noticeIn(message)?.failure ?? said;
	}

	return {
		readUrl,
		readRequest,
		readResponse,
		readApiError(request) {
			if (request.status === undefined) {
				const message = request.answer && networkFailureAt(request.answerLine);
				return {code: undefined, message, requestId: undefined};
			}
			const {headers, body} = readResponse(request);
			return digestIn(`${headers}\n${body}`) ?? apiErrorIn(request.plugin.name, headers, body);
		},
		readRpcId({line}) {
			let last = line;
			const goesOn = (next: number) => log.isPadding(next) || log.entry(next).kind === EntryKind.text;
			while (last < log.lineCount && goesOn(last + 1)) last++;
			const {text, json} = recordAt(line, last);
			return firstOf(fieldsOf(text, json), keysOf('rpcId'));
		},
		readOwnWords(line) {
			const entry = log.entry(line);
			if (entry.kind !== EntryKind.record) return undefined;
			skipLogger(entry);
			const relayed = entry.start;
			openNestedEnvelope(entry);
			const field = fieldsOf(entry.content, entry.json);
			const isMessage = entry.start > relayed || field('timestamp') !== undefined;
			const words = messageOf(entry.content).split('\n', 1)[0] ?? '';
			const isRoutine =
				entry.level === Level.trace || [waiterLine, transportLine, callRecord].some(each => each.test(words));
			const isHeading = /[:=]\s*$/.test(words) && wire.heading.test(words);
			if (!isMessage || isRoutine || isHeading || partIn(words) || field('@module')?.startsWith('sdk.'))
				return undefined;
			return {words, rpcId: firstOf(field, keysOf('rpcId'))};
		},
	};
}
