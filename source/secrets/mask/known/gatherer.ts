import type {LogText} from '../../../log/log-text.ts';
import type {HttpRequest} from '../../../store/facts/calls.ts';
import {detached} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {nextValueCue} from '../cues.ts';
import {decodeEscapes} from '../escapes.ts';
import {LineCursor} from '../line-cursor.ts';
import {scanAlone} from '../masker.ts';
import {Scanner} from '../scanner.ts';
import type {KnownValues} from './known-values.ts';

const NAME_END = String.raw`[\w.-]{0,200}\\*"?(?:=|: ?|>)`;
const PLAIN_VALUE = String.raw`\\*"?(?:[A-Z][\w-]{2,20} )?[^\s"<[{(|][^"<\n]{0,4000}?(?:["<\n]|(?= [\w.@]+=))`;
/** An empty object, a null, or a Go pointer to anything but a string. */
const NO_VALUE = String.raw`\{\}|<n[ui]ll?>|\(\*(?!string)`;
/** From a cue to the end of the value that it announces. Where that is not near, as after a label, it fails. */
const CUED_VALUE = new RegExp(`${NAME_END}(?:${NO_VALUE}|${PLAIN_VALUE})`, 'y');
/** The same for a header, whose value may be a list or have spaces in it. */
const HEADER_VALUE = /[\w.-]{0,200}\\*"?(?:(?:=|: ?)\[?\\*"[^"\n]{0,8192}"|=\S{0,8192}|: [^"\n]{0,8192})/y;
const NAME_START = /"?[\w.-]*$/;
const LONGEST_NAME_START = 60;
const MOST_CUES = 100_000;

/** A credential is the same on request after request, so after a plugin's first requests only some are read. */
const REQUESTS = {first: 24, growth: 1.25, failed: 24, lines: 30};

/** Finds a log's secret values, in as much of it as is asked for. Nothing is read twice. */
export class Gatherer {
	readonly trace: Trace;
	readonly #known: KnownValues;
	readonly #cues = new Set<string>();
	readonly #headers = new Set<string>();
	readonly #blocks = new Set<number>();
	readonly #argumentLists = new WeakSet<object>();
	readonly #requestsSeen = new WeakMap<object, number>();
	readonly #plugins = new Map<string, {seen: number; next: number; failed: number}>();
	#scanner: Scanner;
	#nextLine = 1;
	#revision = -1;

	constructor(trace: Trace, known: KnownValues) {
		this.trace = trace;
		this.#known = known;
		this.#scanner = new Scanner(known.learn);
	}

	blocks(first: number, last: number): void {
		const {blocks} = this.trace.text;
		for (let block = Math.max(0, first); block <= Math.min(last, blocks.count - 1); block++) {
			if (this.#blocks.has(block)) continue;
			this.#blocks.add(block);
			this.#sift(blocks.textOf(block), blocks.firstLineOf(block));
			this.#nextLine = blocks.firstLineOf(block + 1);
		}
	}

	/** Learns from the command lines and the requests' headers that the pass has met since the last call. */
	credentials(): void {
		const {store, text} = this.trace;
		if (store.revision === this.#revision) return;
		this.#revision = store.revision;
		for (const {args, calls} of store.allRuns) {
			if (!this.#argumentLists.has(args)) scanAlone(JSON.stringify(args), this.#known.learn);
			this.#argumentLists.add(args);
			for (const request of calls.requests.slice(this.#requestsSeen.get(calls)))
				if (this.#isSampled(request)) this.#siftHeaders(linesFrom(text, request.line));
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

	/** Runs the rules only on lines with a cue and a value not met before, and on the lines that continue those. */
	#sift(text: string, firstLine: number): void {
		if (firstLine !== this.#nextLine) this.#scanner = new Scanner(this.#known.learn);
		const scanner = this.#scanner;
		const isNew = (at: number) => this.#isNew(text, at);
		const cursor = new LineCursor(text, firstLine);
		while (cursor.moveTo(scanner.isInValue ? cursor.nextStart : nextValueCue(text, cursor.nextStart, isNew))) {
			const {line, entry} = cursor.read(this.trace.text);
			scanner.next(line, entry);
		}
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
			if (this.#headers.has(header)) continue;
			this.#headers.add(detached(header));
			scanAlone(decodeEscapes(header), this.#known.learn);
		}
	}

	#isNew(text: string, at: number): boolean {
		CUED_VALUE.lastIndex = at;
		const cued = CUED_VALUE.exec(text)?.[0];
		if (cued === undefined) return true;
		if (this.#cues.has(cued)) return false;
		if (this.#cues.size === MOST_CUES) this.#cues.clear();
		this.#cues.add(detached(cued));
		return true;
	}
}

/** Enough lines to hold a request's headers, whether they are fields or were printed as sent. */
function linesFrom(text: LogText, first: number): string {
	return Array.from({length: REQUESTS.lines}, (_, index) => text.line(first + index)).join('\n');
}
