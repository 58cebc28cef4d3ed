import {fstatSync} from 'node:fs';
import type {Bytes} from './log/bytes.ts';
import {checkHeap, shareForFacts} from './log/heap.ts';
import {Blocks} from './log/input/blocks.ts';
import {isBeingWritten} from './log/input/liveness.ts';
import {headBytes, headOf, type LogFile} from './log/input/log-file.ts';
import {InputError} from './log/input-error.ts';
import {LogText} from './log/log-text.ts';
import {prepareNotes, readNotes, readPlaces} from './parse/builds/edge-notes.ts';
import {callReaders} from './parse/calls/readers.ts';
import {idIn} from './parse/console/progress.ts';
import {Pass} from './parse/pass.ts';
import {readDataDependencies} from './parse/plans/reason-rules.ts';
import {describeLostLineEnds, describeNonLog, isArchive, isTerraformRun} from './parse/recognise.ts';
import {firstWrappedLine} from './parse/runs/wrapping.ts';
import {endingOf} from './query/verdict/ending/ending.ts';
import type {Trace} from './store/trace.ts';

/** After this much with no record, the start of the file decides whether to read on. */
const patienceBytes = 2 ** 20;
const blocksPerHeapCheck = 16;

/** Wires a file to the parser and the store, and reads it a part at a time. */
export class Reading {
	readonly file: LogFile;
	readonly trace: Trace;
	readonly blocks: Blocks;
	readonly #pass = new Pass();
	#hasCheckedHead = false;

	constructor(file: LogFile, blockBytes?: number) {
		const {store, unwrapper} = this.#pass;
		this.file = file;
		this.blocks = new Blocks(file.fd, blockBytes);
		const text = new LogText(this.blocks, unwrapper);
		this.trace = {
			name: file.name,
			file,
			store,
			text,
			isLive: false,
			readNotes: build => readNotes(build, text, store.nodes),
			...callReaders(text, store),
			readId: line => idIn(text.entry(line).content),
			readDataDependencies: line => readDataDependencies(line, text),
			prepareNotes: (build, deadline) => prepareNotes(build, text, store.nodes, deadline),
			readPlaces: run => readPlaces(run, text),
		};
	}

	/** The share of the file that has been read, from 0 to 1. */
	get progress(): number {
		return Math.min(1, this.blocks.bytes / (fstatSync(this.file.fd).size || 1));
	}

	/** Reads whole lines until there are no more, and then returns true, or until the `deadline`. */
	advance(deadline = Number.POSITIVE_INFINITY): boolean {
		const before = this.blocks.bytes;
		let hasMore = true;
		do {
			hasMore = this.blocks.next(bytes => this.#feed(bytes), false);
			if (this.blocks.count % blocksPerHeapCheck === 0) checkHeap(shareForFacts);
			if (!this.#hasCheckedHead && this.blocks.bytes > patienceBytes) this.#refuseBinary();
		} while (hasMore && Date.now() < deadline);
		if (this.blocks.bytes > before) this.#pass.flush(false);
		return !hasMore;
	}

	/** Takes the last record as it stands. With `isFinal`, also a last line that has no newline. */
	settle(isFinal: boolean): void {
		if (isFinal) this.blocks.next(bytes => this.#feed(bytes), true);
		this.#pass.flush(true);
	}

	/** Throws if the input could not be read, or is no log. */
	check(): void {
		if (this.file.spool?.error) throw this.file.spool.error;
		const head = headOf(this.file.fd, headBytes);
		const runs = this.trace.store.allRuns;
		const records = runs.reduce((sum, run) => sum + run.records, 0);
		const isLog = this.trace.store.terragrunt?.isRecognised || runs.some(isTerraformRun);
		const problem =
			isLog && !isArchive(head) ? describeLostLineEnds(head, records) : describeNonLog(head, this.file.given ?? 'FILE');
		if (problem) throw new InputError(`${this.file.name} ${problem}`);
	}

	#feed(bytes: Bytes): number {
		const {store} = this.trace;
		if (this.blocks.bytes < headBytes && store.wrappedAt === undefined) {
			const index = firstWrappedLine(bytes.text(0, bytes.codes.length));
			if (index !== undefined) store.wrappedAt = this.blocks.lineCount + 1 + index;
		}
		return this.#pass.feed(bytes);
	}

	#refuseBinary(): void {
		this.#hasCheckedHead = true;
		if (this.trace.store.allRuns.length === 0 && headOf(this.file.fd, headBytes).includes(0)) this.check();
	}
}

/** Reads a log to its end. */
export async function readWhole(file: LogFile, reading = new Reading(file)): Promise<Trace> {
	const {spool} = file;
	// Parsing keeps pace with the copy, which unpacks on another thread.
	while (spool?.isFilling) {
		await new Promise<void>(resolve => {
			spool.onChange = resolve;
		});
		try {
			reading.advance();
		} catch (error) {
			spool.abandon();
			await spool.finished;
			throw error;
		}
	}
	const sizeAtStart = fstatSync(file.fd).size;
	reading.advance();
	reading.settle(true);
	reading.check();
	const {trace} = reading;
	trace.isLive = fstatSync(file.fd).size > sizeAtStart || (!hasEnded(trace) && isBeingWritten(file));
	return trace;
}

/** Saves the search for a process that writes to the file. */
function hasEnded(trace: Trace): boolean {
	const last = trace.store.allRuns.at(-1);
	if (!last || trace.store.terragrunt) return false;
	return (last.lifecycle.exit ?? last.console.success) !== undefined || endingOf(trace, last).kind === 'reached';
}
