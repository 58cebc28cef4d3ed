import type {HttpRequest, Plugin} from '../../store/facts/calls.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {detached} from '../../store/node.ts';

const errorCode =
	/<Code>([\w.-]{1,80})<|\\?"(?:__type|code|Code|status)\\?": ?\\?"(?:[\w.]{1,200}#)?([A-Za-z][\w.-]{1,80})|error_?type\W{1,3}(\w{1,80})/i;
/** Only requests that were never answered pile up beyond this. */
const mostOpen = 1000;

type Known = Pick<HttpRequest, 'method' | 'url'> & Partial<HttpRequest>;

/** Keeps the HTTP requests that await an answer, for every form in which they are logged. */
export class OpenRequests {
	readonly #run: Run;
	readonly #open: {request: HttpRequest; key: string}[] = [];

	constructor(run: Run) {
		this.#run = run;
	}

	/** An answer will bring the same `key`. */
	send(plugin: Plugin, at: Moment, key: string, known: Known): HttpRequest {
		const request: HttpRequest = {
			line: at.line,
			time: at.time,
			plugin,
			answer: undefined,
			resourceType: undefined,
			operation: undefined,
			status: undefined,
			errorCode: undefined,
			rpc: undefined,
			rpcId: undefined,
			bodyHash: 0,
			isPairedByOrder: false,
			lastLine: at.line,
			answerLastLine: 0,
			...known,
		};
		this.#run.calls.requests.push(request);
		if (this.#open.push({request, key}) > mostOpen) this.#open.shift();
		return request;
	}

	/** Takes the request that an answer belongs to off the list. */
	take(plugin: Plugin, key: string, url?: string): HttpRequest | undefined {
		const fitting = this.#open.filter(
			open => open.key === key && open.request.plugin === plugin && (!url || url.endsWith(open.request.url)),
		);
		// Within one RPC, an older open request is an attempt that failed on the network.
		const chosen = fitting[0]?.request.rpcId ? fitting.at(-1) : fitting[0];
		if (!chosen) return undefined;
		if (fitting.length > 1 && !chosen.request.rpcId) for (const {request} of fitting) request.isPairedByOrder = true;
		this.#open.splice(this.#open.indexOf(chosen), 1);
		return chosen.request;
	}
}

/** The API's own name for a failure, from the text of its answer. */
export function errorCodeIn(text: string): string | undefined {
	const match = errorCode.exec(text);
	return match ? detached(match[1] ?? match[2] ?? match[3]!) : undefined;
}

/** The start of a body is enough to tell requests apart. */
export function hashOf(text: string, seed = 0): number {
	let hash = seed;
	for (let at = Math.min(text.length, 1024) - 1; at >= 0; at--)
		hash = (Math.imul(hash, 31) + text.charCodeAt(at)) & 0x3fffffff;
	return hash;
}
