import type {LogText} from '../../../log/log-text.ts';
import type {HttpRequest} from '../../../store/facts/calls.ts';
import {detached} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {nextValueCue} from '../cues.ts';
import {decodeEscapes} from '../escapes.ts';
import {scanAlone} from '../masker.ts';
import type {KnownValues} from './known-values.ts';
import {Sifter} from './sifter.ts';

/** From a cue to the end of a header's value, which may be a list or have spaces in it. */
const HEADER_VALUE = /[\w.-]{0,200}\\*"?(?:(?:=|: ?)\[?\\*"[^"\n]{0,8192}"|=\S{0,8192}|: [^"\n]{0,8192})/y;
const NAME_START = /"?[\w.-]*$/;
const LONGEST_NAME_START = 60;

/** A credential is the same on request after request, so after a plugin's first requests only some are read. */
const REQUESTS = {first: 24, growth: 1.25, failed: 24, lines: 30};

/** Finds a log's secret values, in as much of it as is asked for. Nothing is read twice. */
export class Gatherer {
	readonly trace: Trace;
	readonly #known: KnownValues;
	readonly #learned = new Set<string>();
	readonly #blocks = new Set<number>();
	readonly #argumentLists = new WeakSet<object>();
	readonly #requestsSeen = new WeakMap<object, number>();
	readonly #plugins = new Map<string, {seen: number; next: number; failed: number}>();
	readonly #sifter: Sifter;
	#revision = -1;

	constructor(trace: Trace, known: KnownValues) {
		this.trace = trace;
		this.#known = known;
		this.#sifter = new Sifter(trace.text, known.learn);
	}

	blocks(first: number, last: number): void {
		const {blocks} = this.trace.text;
		for (let block = Math.max(0, first); block <= Math.min(last, blocks.count - 1); block++) {
			if (this.#blocks.has(block)) continue;
			this.#blocks.add(block);
			this.#sifter.lines(blocks.textOf(block), blocks.firstLineOf(block), blocks.firstLineOf(block + 1));
		}
	}

	/** Learns from the command lines and the requests' headers that the pass has met since the last call. */
	credentials(): void {
		const {store, text} = this.trace;
		if (store.revision === this.#revision) return;
		this.#revision = store.revision;
		for (const {args, calls} of store.allRuns) {
			if (!this.#argumentLists.has(args)) this.#learnOnce(JSON.stringify(args));
			this.#argumentLists.add(args);
			for (const request of calls.requests.slice(this.#requestsSeen.get(calls)))
				if (this.#isSampled(request)) this.#siftHeaders(linesOf(text, request));
			this.#requestsSeen.set(calls, calls.requests.length);
		}
	}

	#isSampled(request: HttpRequest): boolean {
		const counts = this.#plugins.get(request.plugin.name) ?? {seen: 0, next: REQUESTS.first, failed: 0};
		this.#plugins.set(request.plugin.name, counts);
		if (++counts.seen < REQUESTS.first) return true;
		if (counts.seen >= counts.next) {
			counts.next *= REQUESTS.growth;
			return true;
		}
		// An API that refuses a credential may quote it.
		return (request.status === 401 || request.status === 403) && ++counts.failed <= REQUESTS.failed;
	}

	/** A header is whole in its name and value, so the rules need not run on the long lines around it. */
	#siftHeaders(text: string): void {
		for (let from = 0; from < text.length; ) {
			const at = nextValueCue(text, from, () => true);
			from = at + 1;
			HEADER_VALUE.lastIndex = at;
			const rest = HEADER_VALUE.exec(text)?.[0];
			if (rest === undefined) continue;
			const header = (NAME_START.exec(text.slice(Math.max(0, at - LONGEST_NAME_START), at))?.[0] ?? '') + rest;
			this.#learnOnce(decodeEscapes(header));
		}
	}

	#learnOnce(text: string): void {
		if (this.#learned.has(text)) return;
		this.#learned.add(detached(text));
		scanAlone(text, this.#known.learn);
	}
}

/** Enough lines to hold a request's headers, whether they are fields or were printed as sent. */
function linesOf(text: LogText, {line, lastLine}: HttpRequest): string {
	const length = Math.min(REQUESTS.lines, Math.max(1, lastLine - line + 1));
	return Array.from({length}, (_, index) => text.line(line + index)).join('\n');
}
