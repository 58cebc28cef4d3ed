import type {Bytes} from '../log/bytes.ts';
import {Entry, EntryKind} from '../log/entry.ts';
import {Unwrapper} from '../log/envelope/unwrap.ts';
import {InputError} from '../log/input-error.ts';
import {limits} from '../log/limits.ts';
import type {Run} from '../store/facts/run.ts';
import {LineRole, roleOf} from '../store/line-marks.ts';
import {detached} from '../store/node.ts';
import {Store} from '../store/store.ts';
import {DumpLineIds} from './builds/dump-lines.ts';
import {consoleStart} from './runs/console-runs.ts';
import {linkReplays} from './runs/replays.ts';
import {Stream} from './runs/stream.ts';
import {type Watcher, watcherOf} from './sharing.ts';
import {TerragruntParser} from './terragrunt/terragrunt-parser.ts';

/** The one pass over a log. It can be fed more at any time. */
export class Pass {
	readonly store = new Store();
	readonly unwrapper = new Unwrapper(consoleStart);
	readonly #entry = new Entry();
	readonly #ids = new DumpLineIds(this.store);
	readonly #plain = new Stream(this.store, this.#ids, undefined);
	readonly #terragrunt = new TerragruntParser(this.store);
	readonly #units = new Map<string, Stream>();
	readonly #unitsInBlock = new Set<Stream>();
	readonly #unprefixed = new WeakSet<Run>();

	/** Takes whole lines, but for the last of the file. Returns how many there were. */
	feed(bytes: Bytes): number {
		const before = this.#entry.line;
		this.#takeLines(bytes);
		// The block's bytes are about to be overwritten, and with them the time of each stream's latest record.
		for (const stream of [this.#plain, ...this.#unitsInBlock]) stream.flush(false);
		this.#unitsInBlock.clear();
		this.store.revision++;
		return this.#entry.line - before;
	}

	#takeLines(bytes: Bytes): void {
		const entry = this.#entry;
		const {marks} = this.store;
		const watcher = watcherOf(this.store);
		let start = 0;
		do {
			const newline = bytes.lineEnd(start);
			const end = newline === -1 ? bytes.length : newline;
			entry.line++;
			this.unwrapper.next(entry, bytes, start, end);
			const stream = entry.unit === undefined ? this.#plain : this.#streamOf(entry.unit);
			if (newline === -1) stream.dumps.isLastLine = true;
			watcher?.openLine(entry, entry.raw === bytes ? start : 0);
			const ownMark = this.#terragrunt.take(entry);
			if (ownMark !== undefined) watcher?.close(entry, ownMark);
			const mark = ownMark ?? (entry.isJson ? takeJson(entry, stream, watcher) : take(entry, stream, watcher));
			marks.set(entry.line, mark);
			start = end + 1;
			const isBare = stream === this.#plain && !entry.isJson && this.unwrapper.isBare;
			const isBlank = entry.start === entry.end;
			if (isBare && roleOf(mark) === LineRole.dump) start = stream.takeRows(entry, start, mark, watcher);
			// The unwrapper has to see the records between blank lines, and Terragrunt's reader those after its own.
			if (isBare && !isBlank && !this.store.terragrunt) start = stream.takeRoutine(entry, start, watcher);
		} while (start < bytes.length);
	}

	/** Makes the store fit to query. With `isAtEnd`, the record in hand is taken as it stands. */
	flush(isAtEnd: boolean): void {
		for (const stream of [this.#plain, ...this.#units.values()]) stream.flush(isAtEnd);
		const runs = this.store.allRuns;
		const {terragrunt} = this.store;
		if (isAtEnd && runs.length === 0 && terragrunt?.isRecognised) this.#plain.openEmptyRun(terragrunt.line);
		for (const run of runs) if (run.unit === undefined) this.#unprefixed.add(run);
		if (this.#units.size > 0) linkReplays(runs, run => this.#unprefixed.has(run));
		for (const [index, run] of runs.entries())
			run.continuesInNext = runs[index + 1]?.mixedAt !== undefined && runs[index + 1]?.unit === run.unit;
		this.store.revision++;
	}

	#streamOf(unit: string): Stream {
		let stream = this.#units.get(unit);
		if (!stream) {
			if (this.#units.size === limits.terragruntUnits) {
				const most = limits.terragruntUnits.toLocaleString('en');
				throw new InputError(`The log names more than ${most} Terragrunt units; run fewer at a time.`);
			}
			stream = new Stream(this.store, this.#ids, detached(unit));
			this.#units.set(detached(unit), stream);
		}
		this.#unitsInBlock.add(stream);
		return stream;
	}
}

function take(entry: Entry, stream: Stream, watcher: Watcher | undefined): number {
	const mark = stream.take(entry);
	watcher?.close(entry, mark);
	return mark;
}

function takePart(entry: Entry, stream: Stream, watcher: Watcher | undefined): number {
	watcher?.openPart(entry);
	return take(entry, stream, watcher);
}

/** A JSON record holds all of its lines in its message. */
function takeJson(entry: Entry, stream: Stream, watcher: Watcher | undefined): number {
	const {end} = entry;
	// A message that is still in the line has no escapes, so it is one line.
	if (entry.kind !== EntryKind.record || entry.bytes === entry.raw || lineEnd(entry, entry.start, end) === end)
		return takePart(entry, stream, watcher);
	let newline = selectLine(entry, entry.start, end);
	const mark = takePart(entry, stream, watcher);
	entry.kind = EntryKind.text;
	while (newline < end) {
		newline = selectLine(entry, newline + 1, end);
		takePart(entry, stream, watcher);
	}
	return mark;
}

function lineEnd({bytes}: Entry, start: number, end: number): number {
	const newline = bytes.lineEnd(start);
	return newline === -1 ? end : Math.min(newline, end);
}

/** Returns where the line ends. */
function selectLine(entry: Entry, start: number, end: number): number {
	const newline = lineEnd(entry, start, end);
	entry.start = start;
	entry.end = newline;
	entry.trimEnd();
	entry.skipIndent();
	return newline;
}
