import {createRequire} from 'node:module';
import {getHeapStatistics, setFlagsFromString} from 'node:v8';
import {runInNewContext} from 'node:vm';
import {InputError} from './input-error.ts';

const mebibyte = 2 ** 20;

/** The share of the heap that a log's facts may fill. The rest is for answering questions about them. */
export const shareForFacts = 0.5;
/** From 80% V8 may abort, once its collections stop freeing much. */
export const shareInAll = 0.7;
/** Watching the limit slows the start, so it waits until a question about the facts could reach it. */
const shareToWatchFrom = 0.1;

/** Garbage counts as used, so a collection has to confirm the count. The next one waits until the heap has grown. */
let nextCollectionAt = 0;
const limit = heapLimit();
/** Set until the watch starts. */
let stopAtLimit: ((error: InputError) => void) | undefined;

/** Throws before V8 would abort, which leaves no chance to explain or to restore the terminal. */
export function checkHeap(share: number): void {
	const used = heapUsed();
	if (stopAtLimit && used >= limit * shareToWatchFrom) watchLimit(stopAtLimit);
	if (used < limit * share || used < nextCollectionAt) return;
	collectGarbage();
	const kept = heapUsed();
	nextCollectionAt = kept + limit / 20;
	if (kept >= limit * share) throw outOfMemory();
}

/** For work that fills the heap between two checks. Nothing can be thrown from there, so `stop` must exit. */
export function whenHeapIsFull(stop: (error: InputError) => void): void {
	stopAtLimit = process.features.inspector ? stop : undefined;
}

/** With its debugger on, V8 raises the limit and pauses where it would have aborted. This opens no port. */
function watchLimit(stop: (error: InputError) => void): void {
	stopAtLimit = undefined;
	const {Session}: typeof import('node:inspector') = createRequire(import.meta.url)('node:inspector');
	const session = new Session();
	session.connect();
	session.on('Debugger.paused', ({params}) => {
		if (params.reason === 'OOM') stop(outOfMemory());
	});
	session.post('Debugger.enable');
}

export function outOfMemory(): InputError {
	const megabytes = Math.round(limit / mebibyte);
	return new InputError(
		`This log needs more than Node's ${megabytes} MB of memory; ` +
			`run again with NODE_OPTIONS=--max-old-space-size=${megabytes * 4}, or open a part of it.`,
	);
}

const partsPerCheck = 4096;
let parts = 0;

/** For each small part of an answer that may be huge. */
export function checkHeapNowAndThen(): void {
	if (++parts % partsPerCheck === 0) checkHeap(shareInAll);
}

const heapUsed = () => getHeapStatistics().used_heap_size;

/** V8's own figure includes the young generation, which dwarfs a small limit that the user has set. */
function heapLimit(): number {
	const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
	const given = Array.from(options.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)).at(-1)?.[1];
	return given ? Number(given) * mebibyte : getHeapStatistics().heap_size_limit * 0.9;
}

export function collectGarbage(): void {
	setFlagsFromString('--expose-gc');
	runInNewContext('gc')();
}

/** A long answer leaves garbage that V8 would let grow to three times the log's facts. */
export function limitGarbage(): void {
	setFlagsFromString('--heap-growing-percent=25');
	// V8 sets its next limit only after a collection.
	collectGarbage();
}
