import {on, once} from 'node:events';
import {fstatSync, readSync} from 'node:fs';
import {availableParallelism} from 'node:os';
import {outOfMemory} from '../../log/heap.ts';
import type {LogFile} from '../../log/input/log-file.ts';
import {temporaryFile} from '../../log/input/spool.ts';
import {InputError} from '../../log/input-error.ts';
import {CopyFile, type Extent} from './copy-file.ts';
import {type CopyFiles, CopyMasker, type MaskedCopy} from './copy-masker.ts';

/** With this argument, the program runs as the thread that masks. */
export const maskerArgument = '--mask-copy';

/** A smaller log is done before a thread has paid for its start. */
const leastBytesForThread = 2 ** 23;
/** A thread starts from the bundle. Node cannot start one from the TypeScript source. */
const isBundled = !import.meta.url.endsWith('.ts');
const readBytes = 2 ** 20;

/** A log's copy for other people, masked with the secret values of the whole log. Throws if it is no log. */
export async function maskedCopy(log: LogFile): Promise<{pieces: Iterable<Buffer>; counts: MaskedCopy['counts']}> {
	const copy = new CopyFile(log);
	const files = {log: log.fd, copy: copy.file.fd, changes: temporaryFile()};
	const paysForThread = isBundled && fstatSync(log.fd).size >= leastBytesForThread && availableParallelism() > 1;
	const {stretches, counts} = await (paysForThread ? maskBeside : maskHere)(copy.write(), files);
	copy.reading.check();
	return {pieces: bytesOf(stretches), counts};
}

function maskHere(extents: Iterable<Extent>, files: CopyFiles): MaskedCopy {
	const masker = new CopyMasker(files);
	for (const extent of extents) masker.mask(extent);
	return masker.result;
}

async function maskBeside(extents: Iterable<Extent>, files: CopyFiles): Promise<MaskedCopy> {
	const {Worker} = await import('node:worker_threads');
	const thread = new Worker(new URL(import.meta.url), {argv: [maskerArgument], workerData: files});
	const reply = once(thread, 'message');
	try {
		for (const extent of extents) thread.postMessage(extent);
		thread.postMessage(undefined);
		const [result] = (await reply) as [MaskedCopy | string];
		if (typeof result === 'string') throw new InputError(result);
		return result;
	} catch (error) {
		throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory() : error;
	} finally {
		reply.catch(() => {});
		void thread.terminate();
	}
}

/** The thread's side. It replies with the result, or with what is wrong with the input. */
export async function runMasker(): Promise<void> {
	const {parentPort, workerData} = await import('node:worker_threads');
	if (!parentPort) return;
	try {
		const masker = new CopyMasker(workerData);
		masker.gather();
		for await (const [extent] of on(parentPort, 'message')) {
			if (!extent) break;
			masker.mask(extent);
		}
		parentPort.postMessage(masker.result);
	} catch (error) {
		if (!(error instanceof InputError)) throw error;
		parentPort.postMessage(error.message);
	}
}

function* bytesOf(stretches: MaskedCopy['stretches']): Generator<Buffer> {
	for (const {fd, offset, length} of stretches) {
		for (let done = 0; done < length; done += readBytes) {
			const bytes = Buffer.allocUnsafe(Math.min(readBytes, length - done));
			yield bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, offset + done));
		}
	}
}
