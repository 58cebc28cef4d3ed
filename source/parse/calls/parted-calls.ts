import type {Entry} from '../../log/entry.ts';
import {apiErrorIn} from '../../providers/answers.ts';
import type {HttpRequest} from '../../store/facts/calls.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import type {Sharing} from '../sharing.ts';
import {anyAnswer, type OpenRequests} from './open-requests.ts';
import {digestOf, longestSearchedAnswer} from './shared-calls.ts';
import {targetHashOf} from './small-facts.ts';
import {endsWithTimestamp, methodAndUrl, withoutFields} from './wire/wire-lines.ts';

/** One record of a call that is logged in parts. `label` is all that stands before `value`. */
export type Part = {label: string; id: string | undefined; side: string; name: string; value: string};

const partStart = /^(?:\[([\d-]{1,40})\] )?(?:OpenStack|API) (Request|Response) (URL|Code|Headers|Body):/;
const hasBody = (method: string) => method.startsWith('P');

export function partIn(text: string): Part | undefined {
	const [label, id, side = '', name = ''] = partStart.exec(text) ?? [];
	return label ? {label, id, side, name, value: withoutFields(text.slice(label.length)).trim()} : undefined;
}

/** Reads one plugin's calls where a URL, a status, headers and a body are each a record. Only some add an id. */
export class PartedCalls {
	readonly #context: Context;
	readonly #requests: OpenRequests;
	/** The request that a further part belongs to, by its side and id. */
	readonly #latest = new Map<string, HttpRequest>();
	/** The latest request, until its last part has come. */
	#incomplete: HttpRequest | undefined;

	constructor(context: Context, requests: OpenRequests) {
		this.#context = context;
		this.#requests = requests;
	}

	/** Returns whether the record is a part. */
	record(entry: Entry): boolean {
		const part = partIn(entry.content);
		if (!part) return false;
		const key = detached(`${part.side} ${part.id}`);
		if (part.name === 'URL') this.#send(entry, part, key);
		else if (part.name === 'Code') this.#answer(entry, part, key);
		const request = this.#latest.get(key);
		if (part.name === 'Body') this.#latest.delete(key);
		const isLast = part.name === (hasBody(this.#incomplete?.method ?? '') ? 'Body' : 'Headers');
		if (part.side === 'Request' && isLast) this.#incomplete = undefined;
		if (request) this.#extend(request, part, entry);
		return true;
	}

	#send(entry: Entry, {label, id, value}: Part, key: string): void {
		const [, method, url] = methodAndUrl.exec(value.split('\n', 1)[0] ?? '') ?? [];
		this.#latest.delete(key);
		if (!method || !url) return;
		const requests = this.#requests;
		const kind = requests.kindOf('parts', detached(method));
		const request = requests.add(kind, this.#context.momentOf(entry), targetHashOf(url));
		requests.hasDumps = true;
		requests.expect(request.target, request);
		requests.expect(id ? detached(id) : anyAnswer, request);
		// With no id, the next body could be that of a request which has yet to log its own.
		if (id || this.#incomplete?.answerLine !== 0) this.#latest.set(key, request);
		this.#incomplete = request;
		const {share} = this.#context;
		share?.line(entry, `${label} ${method} ${share.url(url)}`);
	}

	#answer(entry: Entry, {label, id, value}: Part, key: string): void {
		const status = Number(/^\d{3}\b/.exec(value)?.[0]);
		this.#latest.delete(key);
		if (!status) return;
		const request = this.#requests.answer(id ?? anyAnswer, 'oldest', {...this.#context.momentOf(entry), status});
		if (request) this.#latest.set(key, request);
		this.#context.share?.line(entry, `${label} ${status}`);
	}

	/** Takes the record's lines into the request's range. */
	#extend(request: HttpRequest, part: Part, first: Entry): void {
		const {share} = this.#context;
		const {line} = first;
		const end = part.side === 'Request' ? 'lastLine' : 'answerLastLine';
		let body = part.value;
		let isOver = !first.isJson && endsWithTimestamp(first);
		request[end] = line;
		if (part.name === 'Headers') share?.line(first, part.label);
		this.#context.body = {
			line: entry => {
				if (isOver) return false;
				request[end] = entry.line;
				isOver = !entry.isJson && endsWithTimestamp(entry);
				if (share && body.length < longestSearchedAnswer) body += `\n${withoutFields(entry.content)}`;
				return entry.indent > 0;
			},
			end: () => {
				if (part.name === 'Body') share?.line({line}, `${part.label} ${sharedBody(share, request, part, body)}`);
			},
		};
	}
}

function sharedBody(share: Sharing, {status = 0, plugin}: HttpRequest, {side}: Part, body: string): string {
	return side === 'Response' && status >= 400
		? digestOf(share, apiErrorIn(plugin.name, '', body))
		: share.standIn(body);
}
