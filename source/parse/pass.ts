import {Entry, EntryKind, Level} from '../log/entry.ts';
import {skipIndent} from '../log/envelope.ts';
import {InputError} from '../log/input-error.ts';
import {limits} from '../log/limits.ts';
import {Unwrapper} from '../log/unwrap.ts';
import type {Run} from '../store/facts.ts';
import {LineRole, markOf, roleOf} from '../store/line-marks.ts';
import {detached} from '../store/node.ts';
import {Store} from '../store/store.ts';
import {DumpLineIds} from './dump-lines.ts';
import {linkReplays} from './replays.ts';
import {Stream} from './stream.ts';

const foreignMark = markOf(Level.none, LineRole.console, 0);

/** The one pass over a log. It can be fed more at any time. */
export class Pass {
	readonly store = new Store();
	readonly unwrapper = new Unwrapper();
	readonly #entry = new Entry();
	readonly #ids = new DumpLineIds(this.store);
	readonly #plain = new Stream(this.store, this.#ids, undefined);
	readonly #units = new Map<string, Stream>();
	readonly #unprefixed = new WeakSet<Run>();

	/** Takes whole lines, but for the last of the file. Returns how many there were. */
	feed(text: string): number {
		const entry = this.#entry;
		const {marks} = this.store;
		const before = entry.line;
		for (let start = 0; start < text.length || entry.line === before; ) {
			const newline = text.indexOf('\n', start);
			const end = newline === -1 ? text.length : newline;
			entry.line++;
			this.unwrapper.next(entry, text, start, end);
			const stream = entry.unit === undefined ? this.#plain : this.#streamOf(entry.unit);
			if (newline === -1) stream.dumps.isLastLine = true;
			const mark = entry.kind === EntryKind.foreign ? foreignMark : entry.json === undefined ? stream.take(entry) : takeJson(entry, stream);
			marks.set(entry.line, mark);
			start = end + 1;
			if (roleOf(mark) !== LineRole.dump || stream !== this.#plain || !this.unwrapper.isBare) continue;
			for (let next = stream.dumps.takeExpected(text, start); next !== -1; next = stream.dumps.takeExpected(text, start)) {
				marks.set(++entry.line, mark);
				start = next;
			}
		}
		this.store.revision++;
		return entry.line - before;
	}

	/** Makes the store fit to query. With `isAtEnd`, the record in hand is taken as it stands. */
	flush(isAtEnd: boolean): void {
		for (const stream of [this.#plain, ...this.#units.values()]) stream.flush(isAtEnd);
		const runs = this.store.allRuns;
		for (const run of runs) if (run.unit === undefined) this.#unprefixed.add(run);
		if (this.#units.size > 0) linkReplays(runs, run => this.#unprefixed.has(run));
		for (const [index, run] of runs.entries())
			run.continuesInNext = runs[index + 1]?.mixedAt !== undefined && runs[index + 1]!.unit === run.unit;
		this.store.revision++;
	}

	#streamOf(unit: string): Stream {
		let stream = this.#units.get(unit);
		if (!stream) {
			if (this.#units.size === limits.terragruntUnits) {
				throw new InputError(
					`The log names more than ${limits.terragruntUnits.toLocaleString('en')} Terragrunt units; run fewer at a time.`,
				);
			}
			stream = new Stream(this.store, this.#ids, detached(unit));
			this.#units.set(detached(unit), stream);
		}
		return stream;
	}
}

/** A JSON record holds all of its lines in its message. */
function takeJson(entry: Entry, stream: Stream): number {
	const message = entry.text;
	let newline = entry.kind === EntryKind.record ? message.indexOf('\n') : -1;
	if (newline === -1) return stream.take(entry);
	selectLine(entry, 0, newline);
	const mark = stream.take(entry);
	entry.kind = EntryKind.text;
	while (newline !== -1) {
		const start = newline + 1;
		newline = message.indexOf('\n', start);
		selectLine(entry, start, newline === -1 ? message.length : newline);
		stream.take(entry);
	}
	return mark;
}

function selectLine(entry: Entry, start: number, end: number): void {
	entry.start = start;
	entry.end = end;
	while (entry.end > start && entry.text.charCodeAt(entry.end - 1) <= 32) entry.end--;
	skipIndent(entry);
}
