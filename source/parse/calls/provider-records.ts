import type {Entry} from '../../log/entry.ts';
import type {Plugin, Rpc} from '../../store/facts/calls.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Context} from '../context.ts';
import {addDiagnostic} from '../errors/diagnostics.ts';
import {type Rules, RuleTable, restOf} from '../rules.ts';
import {type Fields, fieldsIn, fieldsOf} from './fields.ts';
import {errorCodeIn, hashOf, OpenRequests} from './http.ts';
import {WireDump} from './wire-dumps.ts';

type Structured = {field: Fields; plugin: Plugin; at: Moment; lastLine: number; text: string};

const resourceTypeIn = (field: Fields) =>
	field('tf_resource_type') ?? field('tf_data_source_type') ?? field('tf_ephemeral_resource_type');
const operationIn = (field: Fields) => field('rpc.method') ?? field('aws.operation');
const rpcIdIn = (field: Fields) => field('tf_req_id') ?? field('tf_backend.req_id');
/** What a request and its answer have in common. */
const httpKeyIn = (field: Fields, rpcId: string | undefined, operation: string | undefined) =>
	field('tf_http_trans_id') ?? `${rpcId} ${operation}`;

/** Reads what plugins log of their calls: RPCs, HTTP requests and diagnostics. */
export class ProviderParser {
	readonly #context: Context;
	readonly #requests: OpenRequests;
	readonly #openRpcs = new Map<string, Rpc>();
	readonly #wires = new Map<Plugin, WireDump>();
	readonly #rules: RuleTable;
	#plugin!: Plugin;

	constructor(context: Context) {
		this.#context = context;
		this.#requests = new OpenRequests(context.run);
		const structured = (take: (record: Structured) => void) => (entry: Entry) => {
			const [plugin, at, json] = [this.#plugin, context.momentOf(entry), entry.json];
			context.collect(entry, entry.content, false, (text, lastLine) =>
				take({field: fieldsOf(text, json), plugin, at, lastLine, text: json ?? text}),
			);
		};
		this.#rules = new RuleTable({
			'Received request': entry => this.#onRpcStart(entry),
			'Served request': entry => this.#onRpcEnd(entry),
			'Error from downstream': structured(({field}) => this.#failRpc(field)),
			'Response contains error diagnostic': structured(record => this.#onDiagnostic(record, true)),
			'Response contains warning diagnostic': structured(record => this.#onDiagnostic(record, false)),
			'HTTP Request Sent': structured(record => this.#onRequest(record)),
			'Sending HTTP Request': structured(record => this.#onRequest(record)),
			'HTTP Response Received': structured(record => this.#onResponse(record)),
			'Received HTTP Response': structured(record => this.#onResponse(record)),
			// The request failed on the network, so the next answer is not its own.
			'[aws-sdk-go] DEBUG: Send Request ': (entry, rest) =>
				this.#requests.take(this.#plugin, /\/(\w+) failed/.exec(restOf(entry, rest))?.[1] ?? '?'),
		});
	}

	/** Rules for what core itself logs of requests. */
	coreRules(): Rules {
		return {};
	}

	/** `isNewMessage` is false for a bare relayed line, which may continue the plugin's last message. */
	record(entry: Entry, plugin: Plugin, isNewMessage: boolean): void {
		this.#plugin = plugin;
		const wire = this.#wires.size > 0 ? this.#wires.get(plugin) : undefined;
		if (wire && !isNewMessage && wire.line(entry.content, entry.line)) return;
		if (wire) this.#wires.delete(plugin);
		if (!this.#rules.apply(entry) && entry.bytes.charAt(entry.end - 1) === ':') this.#openWire(entry, plugin);
	}

	#openWire(entry: Entry, plugin: Plugin): void {
		const wire = WireDump.headedBy(entry.content, this.#requests, plugin, () => this.#context.momentOf(entry));
		if (!wire) return;
		let isOpen = true;
		this.#wires.set(plugin, wire);
		this.#context.body = {
			line: next => {
				this.#wires.delete(plugin);
				if (isOpen) isOpen = wire.line(next.content, next.line);
				return false;
			},
			end() {},
		};
	}

	#ownMoment(field: Fields, at: Moment): Moment {
		const stamp = field('timestamp');
		return stamp ? {line: at.line, time: this.#context.clock.read(Buffer.from(stamp), 0)} : at;
	}

	#rpcOf(field: Fields, plugin: Plugin, at: Moment, isImplied: boolean): Rpc | undefined {
		const [id, name] = [field('tf_req_id'), field('tf_rpc')];
		if (!id || !name) return undefined;
		const {line, time} = this.#ownMoment(field, at);
		const known = isImplied ? this.#openRpcs.get(id) : undefined;
		if (known) return Object.assign(known, {lastLine: line, lastTime: time});
		const rpc = {
			line,
			time,
			plugin,
			name,
			resourceType: resourceTypeIn(field),
			isDataSource: field('tf_data_source_type') !== undefined,
			answer: undefined,
			hasFailed: false,
			isImplied,
			lastLine: line,
			lastTime: time,
		};
		this.#context.run.calls[isImplied ? 'impliedRpcs' : 'rpcs'].push(rpc);
		this.#openRpcs.set(id, rpc);
		return rpc;
	}

	#onRpcStart(entry: Entry): void {
		this.#rpcOf(fieldsIn(entry), this.#plugin, this.#context.momentOf(entry), false);
	}

	#onRpcEnd(entry: Entry): void {
		const field = fieldsIn(entry);
		const id = field('tf_req_id') ?? '';
		const rpc = this.#openRpcs.get(id);
		const answer = this.#ownMoment(field, this.#context.momentOf(entry));
		if (rpc) Object.assign(rpc, {answer, lastLine: answer.line, lastTime: answer.time});
		this.#openRpcs.delete(id);
	}

	#failRpc(field: Fields): void {
		const rpc = this.#openRpcs.get(field('tf_req_id') ?? '');
		if (rpc) rpc.hasFailed = true;
	}

	#onDiagnostic({field, plugin, at}: Structured, isError: boolean): void {
		const summary = field('diagnostic_summary');
		if (isError) this.#failRpc(field);
		if (!summary) return;
		const detail = field('diagnostic_detail');
		addDiagnostic(this.#context, {
			line: at.line,
			origin: 'provider',
			isError,
			summary,
			rpc: this.#rpcOf(field, plugin, at, true),
			detail,
			block: resourceTypeIn(field),
		});
	}

	#onRequest({field, plugin, at, lastLine}: Structured): void {
		const method = field('http.method') ?? field('http.request.method') ?? field('tf_http_req_method');
		const uri = field('http.url') ?? field('url.full') ?? field('tf_http_req_uri');
		if (!method || !uri) return;
		const [rpcId, operation] = [rpcIdIn(field), operationIn(field)];
		this.#requests.send(plugin, at, httpKeyIn(field, rpcId, operation), {
			method,
			url: uri.startsWith('/') ? (field('Host') ?? '') + uri : uri,
			operation: operation?.slice(operation.lastIndexOf('/') + 1),
			rpcId,
			rpc: this.#rpcOf(field, plugin, at, true),
			resourceType: resourceTypeIn(field),
			bodyHash: hashOf(field('http.request.body') ?? field('tf_http_req_body') ?? ''),
			lastLine,
		});
	}

	#onResponse({field, plugin, at, lastLine, text}: Structured): void {
		const status = Number(
			field('http.status_code') ?? field('http.response.status_code') ?? field('tf_http_res_status_code'),
		);
		const request = status
			? this.#requests.take(plugin, httpKeyIn(field, rpcIdIn(field), operationIn(field)))
			: undefined;
		if (!request) return;
		this.#rpcOf(field, plugin, at, true);
		const body = () => field('http.response.body') ?? field('tf_http_res_body') ?? '';
		const errorCode = status >= 400 ? (errorCodeIn(body()) ?? errorCodeIn(text)) : undefined;
		Object.assign(request, {answer: at, status, answerLastLine: lastLine, errorCode});
	}
}
