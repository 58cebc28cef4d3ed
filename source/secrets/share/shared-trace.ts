import {closeSync} from 'node:fs';
import {setImmediate} from 'node:timers/promises';
import {Reading} from '../../open.ts';
import type {Run} from '../../store/facts/run.ts';
import {lastOnly} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {CopyFile} from './copy-file.ts';

const sliceMilliseconds = 10;
const unused = new FinalizationRegistry<number>(closeSync);

const rereadingOf = lastOnly((original: Trace) => {
	const copy = new CopyFile(original.file);
	const reading = new Reading(copy.file);
	reading.trace.isLive = original.isLive;
	unused.register(reading.blocks, copy.file.fd);
	return {trace: reading.trace, steps: stepsOf(copy, reading)};
});

function* stepsOf(copy: CopyFile, reading: Reading): Generator<unknown> {
	yield* copy.write();
	while (!reading.advance(0)) yield;
	reading.settle(true);
}

/**
 * The log as a reader of its copy for other people would know it. No answer from this trace can hold what the copy
 * withholds. Its lines have the original's numbers, and are not yet masked.
 */
export function sharedTrace(original: Trace): Trace {
	const {trace, steps} = rereadingOf(original);
	while (!steps.next().done);
	return trace;
}

/** The same, without keeping the keyboard waiting. */
export async function sharedTraceInSlices(original: Trace): Promise<Trace> {
	const {trace, steps} = rereadingOf(original);
	for (let deadline = 0; !steps.next().done; ) {
		if (Date.now() < deadline) continue;
		await setImmediate();
		deadline = Date.now() + sliceMilliseconds;
	}
	return trace;
}

/** The copy's run that covers one of the original's. It may start later, where its first lines are withheld. */
export function sameRunIn({store}: Trace, {start, end, unit}: Run): Run | undefined {
	return (
		store.allRuns.find(run => run.start.line === start.line) ??
		store.allRuns.find(run => run.unit === unit && run.start.line <= end.line && run.end.line >= start.line)
	);
}
