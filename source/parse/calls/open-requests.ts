import {HttpRequest, type Plugin, type RequestKind} from '../../store/facts/calls.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {addTo} from '../../store/groups.ts';

/** Requests that one answer could belong to. One can wait in several queues, so answered ones are skipped. */
class Queue {
	readonly #requests: HttpRequest[] = [];
	#first = 0;
	#doubted = 0;

	get oldest(): HttpRequest | undefined {
		while (this.#requests[this.#first]?.answer) this.#first++;
		return this.#requests[this.#first];
	}

	get newest(): HttpRequest | undefined {
		while (this.#requests.length > this.#first && this.#requests.at(-1)?.answer) this.#requests.pop();
		this.#doubted = Math.min(this.#doubted, this.#requests.length);
		return this.#requests.length > this.#first ? this.#requests.at(-1) : undefined;
	}

	add(request: HttpRequest): void {
		if (!this.oldest) this.#requests.length = this.#first = this.#doubted = 0;
		this.#requests.push(request);
	}

	remove(request: HttpRequest): void {
		const index = this.#requests.indexOf(request, this.#first);
		if (index === -1) return;
		this.#requests.splice(index, 1);
		if (index < this.#doubted) this.#doubted--;
	}

	/** Once order alone has chosen among them, it is doubtful of each which answer it has, and whether it has none. */
	doubt(): void {
		for (const request of this.#requests.slice(Math.max(this.#doubted, this.#first)))
			request.isPairedByOrder ||= !request.answer;
		this.#doubted = this.#requests.length;
	}
}

function openIn(waiting: HttpRequest | Queue | undefined, end: 'oldest' | 'newest'): HttpRequest | undefined {
	if (waiting instanceof Queue) return waiting[end];
	return waiting?.answerLine === 0 ? waiting : undefined;
}

/** What an answer has in common with its request: an id, a target's hash, an operation, or only the plugin. */
export type PairingKey = number | string;

/** The key of an answer that says nothing of its request. */
export const anyAnswer: PairingKey = '';

/** Few enough for each map to die young. */
const fewestSwept = 32;

/** One plugin's requests that await an answer, in every form in which they are logged. */
export class OpenRequests {
	readonly plugin: Plugin;
	/** Whether it logs whole requests, which its one-line notices would only repeat. */
	hasDumps = false;
	readonly #run: Run;
	readonly #kinds = new Map<string, RequestKind[]>();
	/** Most keys have one request, which needs no queue. */
	#waiting = new Map<PairingKey, HttpRequest | Queue>();
	#sweepAt = fewestSwept;
	#walks = 0;

	constructor(run: Run, plugin: Plugin) {
		this.#run = run;
		this.plugin = plugin;
	}

	kindOf(form: RequestKind['form'], method: string, operation?: string): RequestKind {
		const key = operation ?? method;
		for (const kind of this.#kinds.get(key) ?? []) if (kind.method === method && kind.form === form) return kind;
		const kind = {plugin: this.plugin, form, method, operation};
		addTo(this.#kinds, key, kind);
		return kind;
	}

	add(kind: RequestKind, at: Moment, target: number): HttpRequest {
		const request = new HttpRequest(kind, at, target);
		const {requests} = this.#run.calls;
		// A dump is known by its request line, and another plugin's request can come between that and its heading.
		let index = requests.length;
		while (index > 0 && (requests[index - 1]?.line ?? 0) > at.line) index--;
		if (index === requests.length) requests.push(request);
		else requests.splice(index, 0, request);
		return request;
	}

	expect(key: PairingKey, request: HttpRequest): void {
		// No request outlives its walk, and one left waiting would take the next walk's first answer.
		if (this.#walks !== this.#run.walks.length && key === anyAnswer) {
			this.#walks = this.#run.walks.length;
			this.#waiting.delete(anyAnswer);
		}
		if (this.#waiting.size > this.#sweepAt) this.#sweep();
		const waiting = this.#waiting.get(key);
		if (waiting instanceof Queue) waiting.add(request);
		else if (waiting?.answerLine !== 0) this.#waiting.set(key, request);
		else {
			const queue = new Queue();
			queue.add(waiting);
			queue.add(request);
			this.#waiting.set(key, queue);
		}
	}

	waiting(key: PairingKey, end: 'oldest' | 'newest'): HttpRequest | undefined {
		return openIn(this.#waiting.get(key), end);
	}

	answer(
		key: PairingKey,
		end: 'oldest' | 'newest',
		{line, time, status}: Moment & {status: number | undefined},
	): HttpRequest | undefined {
		const queue = this.#waiting.get(key);
		const request = openIn(queue, end);
		if (!request) return undefined;
		request.answerLine = request.answerLastLine = line;
		request.answerTime = time;
		request.status = status;
		if (queue instanceof Queue && queue.oldest) {
			request.isPairedByOrder = true;
			queue.doubt();
		}
		return request;
	}

	/** For a request that an error says got no answer. Left waiting, it would take another's, and that one the next's. */
	giveUp(method: string, target: number): void {
		const request = this.waiting(target, 'newest');
		if (request?.method !== method) return;
		const waiting = this.#waiting.get(anyAnswer);
		if (waiting instanceof Queue) waiting.remove(request);
		else if (waiting === request) this.#waiting.delete(anyAnswer);
	}

	/** Deleting each key as it is answered would make the map allocate anew for nearly every request. */
	#sweep(): void {
		const still = new Map<PairingKey, HttpRequest | Queue>();
		this.#waiting.forEach((waiting, key) => {
			if (openIn(waiting, 'oldest')) still.set(key, waiting);
		});
		this.#waiting = still;
		this.#sweepAt = 2 * this.#waiting.size + fewestSwept;
	}
}
