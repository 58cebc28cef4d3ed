import {type ApiError, apiErrorIn} from '../../providers/answers.ts';
import type {Plugin} from '../../store/facts/calls.ts';
import {type Sharing, withheld} from '../sharing.ts';
import {fieldPicker, fieldsOf, type RecordText} from './fields.ts';
import {keysOf} from './small-facts.ts';
import {hostHeader} from './wire/wire-lines.ts';

/** A server may put anything after the status, so only the likes of `Bad Request` count. */
const statusWithReason = /HTTP\/[\d.]+ (\d{3})((?: (?:OK|[A-Z][a-z]{1,14})){1,4}$)?/;

/** What a line before a dump can tell of the request that it belongs to. */
export type Ties = {id?: string; operation?: string; method?: string; url?: string};

type Field = readonly [key: string, value: string];
/** What the copy has for a value. */
type Shown = (share: Sharing, value: string) => string;
type KeyGroup = [keys: readonly string[], shown?: Shown];
/** The fields that the copy has of a record. */
export type SharedFields = (share: Sharing, record: RecordText) => Field[];

/** The fields of any record that name its RPC, which no user chooses, and last the timestamp, which ends a record. */
const rpcKeys = [
	...(['rpcId', 'rpcName', 'resourceType', 'dataSourceType'] as const).flatMap(keysOf),
	'tf_provider_addr',
	...keysOf('time'),
];
const plainKeys = (['exchangeId', 'operation', 'method', 'status'] as const).flatMap(keysOf);
const plainRequestKeys = [...plainKeys, 'Host'];
/** Headings by which core's dumps are known, or that name an operation. */
const sdkHeading = /^(?:(?:Azure Backend|AzureRM) Re\w+|\[aws-sdk-go\] DEBUG: \w+ [\w .-]+\/\w+ Details)/;
const digestMark = '{"withheld":true,';
const digest = /^[<\s|]*(\{"withheld":true,.*\})$/gm;
export const longestSearchedAnswer = 16_000;

export const requestBodyKeys = ['http.request.body', 'tf_http_req_body'];
export const responseBodyKeys = ['http.response.body', 'tf_http_res_body'];

const asItIs: Shown = (_, value) => value;
export const asUrl: Shown = (share, url) => share.url(url);
export const asMessage: Shown = (share, text) => share.message(text);
const asStandIn: Shown = (share, value) => share.standIn(value);

/** Those of these fields that a record has, in this order, and then those of its RPC. */
export function sharedFields(...own: KeyGroup[]): SharedFields {
	const groups: KeyGroup[] = [...own, [rpcKeys]];
	const wanted = groups.flatMap(([keys, shown = asItIs]) => keys.map(key => ({key, shown})));
	const pick = fieldPicker(wanted.map(({key}) => key));
	return (share, record) => {
		const values = pick(record);
		const fields: Field[] = [];
		let place = 0;
		for (const {key, shown} of wanted) {
			const value = values[place++];
			if (value) fields.push([key, shown(share, value)]);
		}
		return fields;
	};
}

export const sharedRpcFields = sharedFields();
export const sharedRequestFields = sharedFields(
	[plainRequestKeys],
	[keysOf('url'), asUrl],
	[requestBodyKeys, asStandIn],
);
const sharedAnswerFields = sharedFields([plainKeys]);

export function sharedResponseFields(share: Sharing, record: RecordText, error: ApiError | undefined): Field[] {
	const fields = sharedAnswerFields(share, record);
	if (!error) return fields;
	const beforeRpc = fields.findLastIndex(([key]) => plainKeys.includes(key)) + 1;
	return fields.toSpliced(beforeRpc, 0, ['http.response.body', digestOf(share, error)]);
}

/** What stands for a failed response's body. */
export function digestOf(share: Sharing, {code, message}: ApiError): string {
	return JSON.stringify({withheld: true, code, message: message && share.message(message)});
}

/** The failure that a copy for other people kept. A dump can have several digests, each fuller than the last. */
export function digestIn(text: string): ApiError | undefined {
	const json = text.includes(digestMark) ? [...text.matchAll(digest)].at(-1)?.[1] : undefined;
	if (!json) return undefined;
	const field = fieldsOf('', json);
	return {code: field('code'), message: field('message'), requestId: undefined};
}

/** Declares what of a wire dump may be shared, a line at a time. Any other line is withheld. */
export class SharedDump {
	readonly #share: Sharing;
	readonly #plugin: Plugin;
	#line = 0;
	#kept = '';
	#isRequest = false;
	/** What has been read of a failed response. */
	#failure: {headers: string; body: string; digest: string} | undefined;

	constructor(share: Sharing, plugin: Plugin) {
		this.#share = share;
		this.#plugin = plugin;
	}

	/** A heading is the provider's free text, so only what ties an answer to its request is kept of it. */
	heading(line: number, lead: string, text: string, {id, url}: Ties): void {
		const side = /request/i.test(text) ? 'Request' : 'Response';
		const words = sdkHeading.exec(text)?.[0] ?? `${id ? `[${id}]` : withheld} ${side}`;
		this.#keep(line, lead, url ? `${words} for ${this.#share.url(url)}:` : `${words}:`);
	}

	/** For a line between a heading and its dump. */
	ties(line: number, lead: string, {id, method, url}: Ties): void {
		if (id) this.#keep(line, lead, `Request ID: ${this.#share.standIn(id)}`);
		else if (url) this.#keep(line, lead, `${method ?? 'GET'} ${this.#share.url(url)}`);
	}

	startRequest(): void {
		this.#isRequest = true;
		this.#failure = undefined;
	}

	requestLine(line: number, lead: string, method: string, url: string): void {
		this.startRequest();
		this.#keep(line, lead, `${method} ${this.#share.url(url)} HTTP/1.1`);
	}

	status(line: number, lead: string, text: string): void {
		const [, status, reason = ''] = statusWithReason.exec(text) ?? [];
		this.#isRequest = false;
		this.#failure = Number(status) >= 400 ? {headers: '', body: '', digest: ''} : undefined;
		this.#keep(line, lead, status ? `HTTP/1.1 ${status}${reason}` : withheld);
	}

	line(line: number, lead: string, text: string, isInBody: boolean): void {
		const [, arrow = lead, bare = text] = /^([<>] )(.*)/.exec(text) ?? [];
		const host = this.#isRequest && !isInBody ? hostHeader.exec(bare)?.[1] : undefined;
		if (host) this.#keep(line, arrow, `Host: ${host}`);
		else if (text === '') this.#keep(line, lead, '');
		else if (this.#isRequest && (isInBody || arrow !== lead)) this.#keep(line, arrow, this.#share.standIn(bare));
		else this.#keep(line, arrow, this.#newDigest(bare, isInBody || arrow !== lead) ?? withheld);
	}

	endMark(line: number, lead: string): void {
		this.#keep(line, lead, '-'.repeat(20));
	}

	/** Puts back the RPC's fields that ended the line. */
	addFields(line: number, content: string): void {
		const fields = sharedRpcFields(this.#share, {text: content, json: undefined}).map(field => field.join('='));
		this.#share.line({line}, `${line === this.#line ? this.#kept : ''}: ${fields.join(' ')}`);
	}

	#newDigest(text: string, isInBody: boolean): string | undefined {
		const failure = this.#failure;
		if (!failure || failure.headers.length + failure.body.length > longestSearchedAnswer) return undefined;
		if (isInBody) failure.body += `${text}\n`;
		else failure.headers += `${text}\n`;
		const error = apiErrorIn(this.#plugin.name, failure.headers, failure.body);
		const next = (error.code ?? error.message) ? digestOf(this.#share, error) : '';
		if (next === failure.digest) return undefined;
		failure.digest = next;
		return next;
	}

	/** In a JSON log, all of a dump is one line. */
	#keep(line: number, lead: string, text: string): void {
		this.#kept = line === this.#line ? `${this.#kept}\n${lead}${text}` : lead + text;
		this.#line = line;
		this.#share.line({line}, this.#kept);
	}
}
