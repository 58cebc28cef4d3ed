import type {HttpRequest, Plugin} from '../../store/facts/calls.ts';
import type {Moment} from '../../store/facts/moment.ts';
import {detached} from '../../store/node.ts';
import {errorCodeIn, hashOf, type OpenRequests} from './http.ts';

const heading =
	/^(?:\[aws-sdk-go\] DEBUG: (Request|Response) [\w .-]+\/(\w+) Details|[\w .-]{1,60} API (Request|Response) Details|\w{1,40} (Request|Response)(?: for (\S+))?):$/;
const requestLine = /^([A-Z]{3,7}) (\S+) HTTP\/[\d.]+/;
const statusLine = /^HTTP\/[\d.]+ (\d{3})/;

/** One HTTP message, printed as it went over the wire. Its lines come as one record or as a record each. */
export class WireDump {
	readonly #requests: OpenRequests;
	readonly #plugin: Plugin;
	readonly #at: Moment;
	readonly #isRequest: boolean;
	readonly #operation: string | undefined;
	readonly #url: string | undefined;
	#request: HttpRequest | undefined;
	#isInBody = false;
	#linesBeforeStart = 0;

	private constructor(requests: OpenRequests, plugin: Plugin, at: Moment, match: RegExpExecArray) {
		this.#requests = requests;
		this.#plugin = plugin;
		this.#at = at;
		this.#isRequest = (match[1] ?? match[3] ?? match[4]) === 'Request';
		this.#operation = match[2] && detached(match[2]);
		this.#url = match[5] && detached(match[5]);
	}

	/** Undefined if the message does not head a dump. */
	static headedBy(message: string, requests: OpenRequests, plugin: Plugin, at: () => Moment): WireDump | undefined {
		const match = heading.exec(message);
		return match ? new WireDump(requests, plugin, at(), match) : undefined;
	}

	/** Returns whether more lines may follow. */
	line(text: string, line: number): boolean {
		const request = this.#request;
		if (!request) return this.#readStart(text) || ++this.#linesBeforeStart < 3;
		if (this.#isRequest) request.lastLine = line;
		else request.answerLastLine = line;
		if (text.startsWith('----------------------')) return false;
		if (text === '') this.#isInBody = true;
		else if (!this.#isRequest) request.errorCode ??= request.status! >= 400 ? errorCodeIn(text) : undefined;
		else if (this.#isInBody) request.bodyHash = hashOf(text, request.bodyHash);
		else if (text.startsWith('Host: ') && request.url.startsWith('/'))
			request.url = detached(text.slice(6) + request.url);
		return true;
	}

	#readStart(text: string): boolean {
		const match = (this.#isRequest ? requestLine : statusLine).exec(text);
		if (!match) return false;
		const operation = this.#operation;
		if (this.#isRequest) {
			this.#request = this.#requests.send(this.#plugin, this.#at, operation ?? '', {
				method: match[1]!,
				url: detached(match[2]!),
				operation,
			});
			return true;
		}
		const request = this.#requests.take(this.#plugin, operation ?? '', this.#url);
		if (request) Object.assign(request, {answer: this.#at, status: Number(match[1]), url: this.#url ?? request.url});
		this.#request = request;
		return request !== undefined;
	}
}
