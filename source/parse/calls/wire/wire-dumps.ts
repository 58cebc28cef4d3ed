import type {Entry} from '../../../log/entry.ts';
import type {HttpRequest} from '../../../store/facts/calls.ts';
import type {Moment} from '../../../store/facts/moment.ts';
import {detached} from '../../../store/node.ts';
import type {Body, Context} from '../../context.ts';
import {anyAnswer, type OpenRequests, type PairingKey} from '../open-requests.ts';
import type {Rpcs} from '../rpcs.ts';
import {SharedDump, type Ties} from '../shared-calls.ts';
import {type SmallFacts, targetHashOf} from '../small-facts.ts';
import {
	answeredUrl,
	endMark,
	endsWithTimestamp,
	hasBar,
	heading,
	isRelayedText,
	mayOpenDump,
	methodAndUrl,
	requestLine,
	statusLine,
	withoutBar,
	withoutFields,
} from './wire-lines.ts';

/** What the lines before a dump's first say of it. */
type Preamble = Moment & Ties & {lines: number};

const longestPreamble = 5;
const longestOpeningLine = 16_000;
const exchangeId = /\[([\da-f-]{36})\]|^Request ID: (\S+)$/;
const awsOperation = /\[aws-sdk-go\] DEBUG: \w+ [\w .-]+\/(\w+) Details/;

/** The parts of a run's parser that a dump's reader works with. */
export type CallScope = {context: Context; rpcs: Rpcs; facts: SmallFacts};

/**
 * Finds HTTP messages in one plugin's text by their request lines and status lines, whatever heading they have.
 * Their lines come as one record, or as a record each.
 */
export class WireDumps implements Body {
	readonly #scope: CallScope;
	readonly #requests: OpenRequests;
	readonly #shared: SharedDump | undefined;
	#preamble: Preamble | undefined;
	/** The request whose dump, or whose answer's, is being read. */
	#request: HttpRequest | undefined;
	#isAnswer = false;
	#isInBody = false;
	#record: Moment = {line: 0, time: 0};
	/** Whether every line of the record in hand has been indented, as fields are. Any other may be the console's. */
	#isInFields = false;
	#isInOneRecord = false;

	constructor(scope: CallScope, requests: OpenRequests) {
		this.#scope = scope;
		this.#requests = requests;
		const {share} = scope.context;
		this.#shared = share && new SharedDump(share, requests.plugin);
	}

	/** Ends the dump in hand, since some have no end mark. */
	close(): void {
		this.#request = this.#preamble = undefined;
	}

	/** Takes the first line of a record. `isNewMessage` is false for a bare relayed line, which may go on with a dump. */
	record(entry: Entry, isNewMessage: boolean): void {
		if (!entry.isJson && endsWithTimestamp(entry)) {
			this.close();
			return;
		}
		const wasReading = this.#request !== undefined || this.#preamble !== undefined;
		const goesOn = wasReading && !isNewMessage && isRelayedText(entry);
		if (!goesOn) this.close();
		const mayHaveLines = entry.isJson ? entry.bytes !== entry.raw : !goesOn;
		// A status line can stand behind a few words.
		const mayMatter = goesOn || mayOpenDump(entry) || this.#requests.waiting(anyAnswer, 'oldest') !== undefined;
		if (mayHaveLines || mayMatter) this.#record = this.#scope.context.momentOf(entry);
		if (mayHaveLines) this.#scope.context.body = this;
		this.#isInFields = true;
		if (mayMatter) this.#take(entry);
		// A heading with its own lines starts afresh, though it came bare after a dump.
		if (this.#preamble?.line === entry.line) this.#scope.context.body = this;
	}

	/** For a stream that core relays in pieces, each the value of a field. Its lines come to `line`. */
	startPiece(at: Moment): void {
		this.#record = at;
		this.#isInFields = true;
	}

	line(entry: Entry): boolean {
		this.#isInFields &&= entry.indent > 1;
		const request = this.#request;
		const isOwn = this.#isInFields || (request !== undefined && (!this.#isInBody || entry.indent > 0));
		if (request || this.#preamble || mayOpenDump(entry)) {
			this.#isInOneRecord = true;
			this.#take(entry);
		}
		return isOwn;
	}

	end(isProvisional: boolean): void {
		if (!this.#isInOneRecord || isProvisional) return;
		this.#isInOneRecord = false;
		this.close();
	}

	#take(entry: Entry): void {
		const request = this.#request;
		const isBarred = hasBar(entry);
		const isLast = !entry.isJson && endsWithTimestamp(entry);
		// Most lines of a dump are headers or a body, of which the pass needs only the place.
		if (request?.kind.form === 'wire' && !isLast && !isBarred && !this.#shared && !mayOpenDump(entry)) {
			this.#extend(request, entry.line, entry.start === entry.end);
			return;
		}
		const {content, line} = entry;
		if (isBarred) this.#takeText(line, withoutBar(content), '| ');
		else if (!(isLast && this.#isInFields && entry.indent > 1)) this.#takeText(line, withoutFields(content), '');
		const dumped = this.#request ?? request;
		if (dumped && (isLast || (entry.isJson && dumped !== request))) this.#noteFields(entry, dumped);
		if (isLast) this.close();
	}

	/** `lead` is what stood before the text in its line. */
	#takeText(line: number, text: string, lead: string): void {
		const request = this.#request;
		const isMark = text.length < longestOpeningLine && /[:=-]$/.test(text);
		if (request && endMark.test(text)) {
			this.#extend(request, line, false);
			this.#shared?.endMark(line, lead);
			this.close();
		} else if (request && !(isMark && this.#isHeading(text))) this.#goOn(request, line, text, lead);
		else if (text.length < longestOpeningLine) {
			this.#request = undefined;
			this.#seekStart(line, text, lead, isMark);
		}
	}

	/** An empty header, such as `X-Request-Id:`, has no space in it. */
	#isHeading(text: string): boolean {
		return text.includes(' ') && heading.test(text);
	}

	#goOn(request: HttpRequest, line: number, text: string, lead: string): void {
		if (request.kind.form === 'arrows' && !this.#isAnswer && text.startsWith('<')) {
			const status = statusLine.exec(text.slice(2))?.[1];
			this.#answer([request.target], {line, time: this.#record.time}, status);
			this.#shared?.status(line, '< ', status ? text : '');
			return;
		}
		this.#extend(request, line, text === '');
		this.#shared?.line(line, lead, text, this.#isInBody && request.kind.form === 'wire');
	}

	#extend(request: HttpRequest, line: number, isBlank: boolean): void {
		if (this.#isAnswer) request.answerLastLine = line;
		else request.lastLine = line;
		this.#isInBody ||= isBlank;
	}

	#seekStart(line: number, text: string, lead: string, isMark: boolean): void {
		const preamble = this.#preamble;
		const at = preamble ?? {line: lead ? line : this.#record.line, time: this.#record.time};
		const [, method, target] = requestLine.exec(text) ?? [];
		const status = statusLine.exec(text)?.[1];
		if (method && target) {
			this.#send('wire', at, method, target);
			this.#shared?.requestLine(line, lead, method, target);
		} else if (status) {
			this.#answer(this.#keysOfAnswer(), at, status);
			this.#shared?.status(line, lead, text);
		} else if (preamble?.method && preamble.url && preamble.lines === 1 && /^[<>](?: |$)/.test(text)) {
			this.#shared?.startRequest();
			this.#goOn(this.#send('arrows', at, preamble.method, preamble.url), line, text, lead);
		} else this.#addToPreamble(line, text, lead, isMark);
		if (this.#request) this.#extend(this.#request, line, false);
	}

	#addToPreamble(line: number, text: string, lead: string, isMark: boolean): void {
		const [, method, url = answeredUrl.exec(text)?.[1]] = methodAndUrl.exec(text) ?? [];
		// The SDK puts `---[ REQUEST ]---` under its heading.
		const isHeading = isMark && this.#isHeading(text) && !(this.#preamble && text.startsWith('---['));
		if (isHeading || (method && !this.#preamble)) this.#preamble = {line, time: this.#record.time, lines: 0};
		const preamble = this.#preamble;
		if (!preamble) return;
		const [, inHeading, id = inHeading] = exchangeId.exec(text) ?? [];
		preamble.id ??= id;
		preamble.operation ??= awsOperation.exec(text)?.[1];
		preamble.method ??= method;
		preamble.url ??= url;
		if (isHeading) this.#shared?.heading(line, lead, text, {id, url});
		else this.#shared?.ties(line, lead, {id, method, url});
		if (++preamble.lines > longestPreamble) this.#preamble = undefined;
	}

	#send(form: 'wire' | 'arrows', at: Moment, method: string, url: string): HttpRequest {
		const requests = this.#requests;
		const {id, operation} = this.#preamble ?? {};
		const kind = requests.kindOf(form, method, operation && detached(operation));
		const target = targetHashOf(url);
		const announced = requests.waiting(target, 'newest');
		const isAnnounced = announced?.kind.form === 'notice' && announced.method === method;
		const request = isAnnounced ? announced : requests.add(kind, at, target);
		request.kind = kind;
		requests.hasDumps = true;
		if (!isAnnounced) requests.expect(target, request);
		if (id ?? kind.operation) requests.expect(detached(id ?? kind.operation ?? ''), request);
		requests.expect(anyAnswer, request);
		this.#open(request, false);
		return request;
	}

	/** The surest first. A request without an id is still found by the target. */
	#keysOfAnswer(): PairingKey[] {
		const {id, operation, url} = this.#preamble ?? {};
		const keys = [id, operation, url && targetHashOf(url)].filter(key => key !== undefined);
		return keys.length > 0 ? keys : [anyAnswer];
	}

	#answer(keys: PairingKey[], {line, time}: Moment, status: string | undefined): void {
		const answer = {line, time, status: status ? Number(status) : undefined};
		let request: HttpRequest | undefined;
		for (const key of keys) request ??= this.#requests.answer(key, 'oldest', answer);
		this.#open(request, true);
	}

	#open(request: HttpRequest | undefined, isAnswer: boolean): void {
		this.#preamble = undefined;
		this.#request = request;
		this.#isAnswer = isAnswer;
		this.#isInBody = request?.kind.form === 'arrows';
	}

	/** A provider that logs its dumps through the SDK's logger gives them the fields of their RPC. */
	#noteFields(entry: Entry, request: HttpRequest): void {
		const {facts, rpcs} = this.#scope;
		facts.clear();
		facts.read(entry);
		request.rpc ??= rpcs.of(request.plugin, facts, {line: entry.line, time: facts.time ?? this.#record.time});
		if (facts.rpcId !== 0 && !entry.isJson) this.#shared?.addFields(entry.line, entry.content);
	}
}
