import type {Entry} from '../../log/entry.ts';
import {providerNamed} from '../../providers/index.ts';
import type {Plugin} from '../../store/facts/calls.ts';
import type {Context} from '../context.ts';
import {type RuleSets, type Rules, RuleTable, restOf} from '../rules.ts';
import {backendRules, noteBackendRequest} from '../runs/backend-rules.ts';
import {fieldRules} from './field-rules.ts';
import {OpenRequests} from './open-requests.ts';
import {PartedCalls} from './parted-calls.ts';
import {Rpcs} from './rpcs.ts';
import {SmallFacts, targetHashOf} from './small-facts.ts';
import {opensSplitRecord, SplitRecord} from './split-records.ts';
import {StructuredRecord} from './structured.ts';
import {noticeIn, sharedNotice, takeNotice} from './wire/notices.ts';
import {type CallScope, WireDumps} from './wire/wire-dumps.ts';
import {methods} from './wire/wire-lines.ts';

/** What is kept for each plugin, since the lines of several interleave. */
type Writer = {
	requests: OpenRequests;
	dumps: WireDumps;
	parts: PartedCalls | undefined;
	split: SplitRecord | undefined;
};

const noticeStarts = methods.map(method => `${method} http`);
const awsNetworkFailure = /\/(\w+) failed/;
const streamKey = /^(\S+):std(?:err|out)=$/;

/** Reads what plugins and backends log of their calls: RPCs, HTTP requests, diagnostics and identities. */
export class ProviderParser {
	readonly #scope: CallScope;
	readonly #record: StructuredRecord;
	readonly #rules: RuleTable;
	readonly #writers = new Map<Plugin | string, Writer>();
	/** The writer of the plugin's record in hand. */
	#writer: Writer;

	constructor(context: Context) {
		const facts = new SmallFacts(context);
		this.#scope = {context, facts, rpcs: new Rpcs(context.run)};
		this.#record = new StructuredRecord(context, facts);
		this.#writer = this.#writerOf('core');
		this.#rules = new RuleTable(
			fieldRules(this.#scope, this.#record, () => this.#writer.requests),
			this.#noticeRules(() => this.#writer),
			{'[aws-sdk-go] DEBUG: Send Request ': (entry, rest) => this.#onAwsNetworkFailure(entry, rest)},
			backendRules(context),
		);
	}

	/** `isNewMessage` is false for a bare relayed line, which may continue the plugin's last message. */
	record(entry: Entry, plugin: Plugin, isNewMessage: boolean): void {
		if (plugin !== this.#writer.requests.plugin) this.#writer = this.#writerOf(plugin);
		const writer = this.#writer;
		if (writer.split || opensSplitRecord(entry)) this.#takePiece(entry, writer);
		else if (this.#rules.apply(entry) || writer.parts?.record(entry)) writer.dumps.close();
		else writer.dumps.record(entry, isNewMessage);
	}

	/** Rules for what core itself logs of requests: those of its registry client, and of its backends. */
	coreRules(): RuleSets {
		const dumpOf = (backend: string) => (entry: Entry) => this.#writerOf(backend).dumps.record(entry, true);
		const rules: Rules = {
			'HTTP client ': (entry, rest) => this.#onClientRequest(entry, rest),
			'Azure Backend Re': dumpOf('backend-azure'),
			'AzureRM Re': dumpOf('backend-azure'),
			'[aws-sdk-go] DEBUG: Re': dumpOf('backend-s3'),
			'Meta.Backend: instantiated backend of type *': (entry, rest) => {
				const {plugin} = this.#writerOf(`backend-${restOf(entry, rest).replace(/\..*/, '')}`).requests;
				this.#scope.context.run.calls.backend = {plugin, line: entry.line};
			},
			'unexpected data:': entry => this.#onStream(entry),
		};
		return [rules, this.#noticeRules(() => this.#writerOf('core'))];
	}

	/** A name stands for a part of core, which is no plugin of the run's. */
	#writerOf(who: Plugin | string): Writer {
		let writer = this.#writers.get(who);
		if (!writer) {
			const plugin = typeof who === 'string' ? {name: who, version: undefined, source: 0} : who;
			const requests = new OpenRequests(this.#scope.context.run, plugin);
			const parts = providerNamed(plugin.name).logsInParts ? new PartedCalls(this.#scope.context, requests) : undefined;
			writer = {requests, dumps: new WireDumps(this.#scope, requests), parts, split: undefined};
			this.#writers.set(who, writer);
		}
		return writer;
	}

	#noticeRules(writerNow: () => Writer): Rules {
		const {context} = this.#scope;
		const take = (entry: Entry) => {
			const {requests, dumps} = writerNow();
			const notice = noticeIn(entry.content.replace(/: timestamp=\S+$/, ''));
			if (!notice) {
				dumps.record(entry, true);
				return;
			}
			takeNotice(requests, notice, context.momentOf(entry));
			if (requests.plugin.source === 0 && !notice.wait) noteBackendRequest(context, notice.method, entry);
			context.share?.line(entry, sharedNotice(context.share, notice));
		};
		return Object.fromEntries(noticeStarts.map(start => [start, take]));
	}

	/** At trace level this line follows the notice of a request that has one. */
	#onClientRequest(entry: Entry, rest: number): void {
		const {context} = this.#scope;
		const notice = noticeIn(restOf(entry, rest).replace(' request to ', ' '));
		if (!notice) return;
		const {requests} = this.#writerOf('core');
		if (!requests.waiting(targetHashOf(notice.url), 'newest')) takeNotice(requests, notice, context.momentOf(entry));
		context.share?.line(entry, `HTTP client ${notice.method} request to ${context.share.url(notice.url)}`);
	}

	#onAwsNetworkFailure(entry: Entry, rest: number): void {
		const {context} = this.#scope;
		const operation = awsNetworkFailure.exec(restOf(entry, rest))?.[1];
		if (operation) this.#writer.requests.answer(operation, 'oldest', {...context.momentOf(entry), status: undefined});
		context.share?.line(entry, context.share.message(entry.content));
	}

	/** What a plugin prints past its logger comes as a field of core's record, named for the plugin. */
	#onStream(entry: Entry): void {
		const {context} = this.#scope;
		const at = context.momentOf(entry);
		let dumps: WireDumps | undefined;
		context.body = {
			line: next => {
				if (dumps) return dumps.line(next);
				const address = streamKey.exec(next.content)?.[1];
				const plugin = address && context.run.plugins.get(address.slice(address.lastIndexOf('/') + 1));
				if (!plugin) return false;
				dumps = this.#writerOf(plugin).dumps;
				dumps.startPiece(at);
				context.share?.line(next, next.content);
				return true;
			},
			end: isProvisional => dumps?.end(isProvisional),
		};
	}

	#takePiece(entry: Entry, writer: Writer): void {
		const split = writer.split ?? new SplitRecord(entry.line);
		writer.split = split.add(entry) ? split : undefined;
		const whole = writer.split ? undefined : split.joined();
		if (!whole || !this.#rules.apply(whole)) return;
		this.#record.lastLine = entry.line;
		this.#record.end();
	}
}
