// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../log/bytes.ts';
import {closeBrace, colon, comma, quote, slash, space, zero} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {closingQuote} from '../../log/quotes.ts';
import {TextMap} from '../../store/text-map.ts';
import type {Context} from '../context.ts';
import {KeyFinder} from './key-finder.ts';

const keysByFact = {
	rpcId: ['tf_req_id', 'tf_backend.req_id'],
	rpcName: ['tf_rpc', 'tf_backend.operation'],
	resourceType: ['tf_resource_type', 'tf_ephemeral_resource_type', 'tf_action_type', 'tf_list_resource_type'],
	dataSourceType: ['tf_data_source_type'],
	exchangeId: ['tf_http_trans_id'],
	operation: ['rpc.method', 'aws.operation'],
	method: ['http.method', 'http.request.method', 'tf_http_req_method'],
	url: ['http.url', 'url.full', 'tf_http_req_uri'],
	status: ['http.status_code', 'http.response.status_code', 'tf_http_res_status_code'],
	time: ['timestamp'],
};

type Fact = keyof typeof keysByFact;

/** The names that one fact has, in the records of different SDKs. */
export const keysOf = (fact: Fact): readonly string[] => keysByFact[fact];

function findersOf(facts: Fact[]) {
	const keys = (written: (key: string) => string) =>
		facts.flatMap(fact => keysOf(fact).map((key): [string, Fact] => [written(key), fact]));
	return {
		text: new KeyFinder(
			'=',
			keys(key => ` ${key}`),
		),
		json: new KeyFinder(
			':',
			keys(key => `"${key}"`),
		),
	};
}

const allFinders = findersOf(Object.keys(keysByFact) as Fact[]);
/** An answer needs fewer facts. */
const answerFinders = findersOf(['rpcId', 'exchangeId', 'operation', 'status', 'time']);
const shortestTimestamp = '2006-01-02T15:04:05.000Z'.length;
const idTailBytes = 8;
const longestWord = 200;

/** Equal for a URL and for its request line's path and query. */
export function targetHash(bytes: Bytes, start: number, end: number): number {
	const {codes} = bytes;
	let at = start;
	while (at < end && codes[at] !== slash) at++;
	if (at > start && codes[at - 1] === colon) at += 2;
	while (at < end && codes[at] !== slash) at++;
	return at + 1 >= end ? 0 : bytes.hash(at, end);
}

export function targetHashOf(url: string): number {
	const bytes = Bytes.of(url);
	return targetHash(bytes, 0, bytes.codes.length);
}

/** The few fields of a record that the pass needs, read from its bytes. One object serves record after record. */
export class SmallFacts {
	/** A hash of 52 bits, so that no two of a run's RPCs have the same. Zero where there is no id. */
	rpcId = 0;
	rpcName: string | undefined;
	resourceType: string | undefined;
	isDataSource = false;
	operation: string | undefined;
	method: string | undefined;
	target: number | undefined;
	status = 0;
	/** By the plugin's own clock. */
	time: number | undefined;
	/** Whether the last field has been seen, which is always the plugin's timestamp. */
	isComplete = false;

	#exchangeHash = 0;
	#rpcHash = 0;
	#operationHash = 0;
	readonly #context: Context;
	readonly #words = new TextMap<string>();
	#bytes = Bytes.of('');
	#finders = allFinders;
	#end = 0;
	#isJson = false;
	#sharesClock = true;

	constructor(context: Context) {
		this.#context = context;
	}

	/** What a request and its answer have in common: an id of their own, or else the RPC and the operation. */
	get exchangeKey(): number {
		return this.#exchangeHash || this.#rpcHash ^ this.#operationHash;
	}

	/** Readies it for the next record. */
	clear(isAnswer = false): void {
		this.#finders = isAnswer ? answerFinders : allFinders;
		this.rpcId = this.status = this.#exchangeHash = this.#rpcHash = this.#operationHash = 0;
		this.rpcName = this.resourceType = this.operation = this.method = this.target = this.time = undefined;
		this.isDataSource = this.isComplete = false;
	}

	/** Adds the fields of one line. */
	read(entry: Entry): void {
		const {isJson} = entry;
		const bytes = isJson ? entry.raw : entry.bytes;
		if (this.#bytes !== bytes) this.#bytes = bytes;
		this.#isJson = isJson;
		this.#end = isJson ? entry.jsonEnd : entry.end;
		// Terragrunt stamps lines by a clock that has no date or zone.
		this.#sharesClock = entry.unit === undefined;
		if (isJson) this.#finders.json.find(bytes, entry.jsonStart, this.#end, this);
		else this.#finders.text.find(bytes, Math.max(0, entry.start - 1), this.#end, this);
	}

	take(fact: Fact, at: number): void {
		const bytes = this.#bytes;
		const opening = this.#isJson && bytes.codes[at] === space ? at + 1 : at;
		const isQuoted = bytes.codes[opening] === quote;
		const start = isQuoted ? opening + 1 : opening;
		const end = isQuoted ? closingQuote(bytes, opening, this.#end) : this.#bareEnd(start);
		if (end > start) this.#note(fact, bytes, start, end);
	}

	#bareEnd(start: number): number {
		const {codes} = this.#bytes;
		const limit = this.#end;
		let end = start;
		if (this.#isJson) while (end < limit && codes[end] !== comma && codes[end] !== closeBrace) end++;
		else end = this.#bytes.wordEnd(start, limit);
		return end;
	}

	#note(fact: Fact, bytes: Bytes, start: number, end: number): void {
		switch (fact) {
			case 'rpcId':
				this.#rpcHash = bytes.hash(start, end);
				this.rpcId = 1 + this.#rpcHash * 2 ** 22 + (bytes.hash(Math.max(start, end - idTailBytes), end) % 2 ** 22);
				break;
			case 'exchangeId':
				this.#exchangeHash = bytes.hash(start, end);
				break;
			case 'rpcName':
				this.rpcName = this.#word(bytes, start, end);
				break;
			case 'resourceType':
			case 'dataSourceType':
				this.resourceType = this.#word(bytes, start, end);
				this.isDataSource = fact === 'dataSourceType';
				break;
			case 'operation':
				this.operation = this.#word(bytes, start, end);
				this.#operationHash = bytes.hash(start, end);
				break;
			case 'method':
				this.method = this.#word(bytes, start, end);
				break;
			case 'url':
				this.target = targetHash(bytes, start, end);
				break;
			case 'status':
				this.status = 0;
				for (let at = start; at < end; at++) this.status = this.status * 10 + bytes.codes[at]! - zero;
				break;
			case 'time':
				this.isComplete = end - start >= shortestTimestamp && (this.#isJson || end >= this.#end - 1);
				if (this.isComplete && this.#sharesClock) this.time = this.#context.clock.read(bytes.codes, start);
		}
	}

	/** One string for each distinct word, less the service in `S3/GetObject`. */
	#word(bytes: Bytes, start: number, end: number): string | undefined {
		if (end - start > longestWord) return undefined;
		const known = this.#words.get(bytes, start, end);
		return known ?? this.#words.add(bytes, start, end, bytes.text(start, end).replace(/^.*\/(?=.)/, ''));
	}
}
