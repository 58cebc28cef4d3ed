import {writeFileSync} from 'node:fs';
import type {LogFile} from '../../log/input/log-file.ts';
import {cannotWrite, temporaryFile} from '../../log/input/spool.ts';
import {Reading} from '../../open.ts';
import {watch} from '../../parse/sharing.ts';
import {Copy, type Piece} from './copy.ts';

/** Where some whole lines of the copy stand in its file. */
export type Extent = {offset: number; length: number; firstLine: number};

/** Reads a log and writes its copy for other people, not yet masked, to a private temporary file. */
export class CopyFile {
	readonly reading: Reading;
	readonly file: LogFile;
	readonly #copy: Copy;
	#length = 0;

	constructor(original: LogFile) {
		this.reading = new Reading(original);
		this.file = {name: original.name, fd: temporaryFile()};
		this.#copy = new Copy(this.reading.trace.store);
		watch(this.reading.trace.store, this.#copy);
	}

	/** Does a block's work at each step. */
	*write(): Generator<Extent> {
		while (!this.reading.advance(0)) yield this.#append(this.#copy.take(false));
		this.reading.settle(true);
		const {bytes, firstLine} = this.#copy.take(true);
		// A last line that was cut short stays so, or the copy would read as more complete than the log.
		yield this.#append({bytes: this.reading.blocks.endsMidLine ? bytes.subarray(0, -1) : bytes, firstLine});
	}

	#append({bytes, firstLine}: Piece): Extent {
		append(this.file.fd, bytes);
		this.#length += bytes.length;
		return {offset: this.#length - bytes.length, length: bytes.length, firstLine};
	}
}

export function append(fd: number, bytes: Buffer): void {
	try {
		writeFileSync(fd, bytes);
	} catch (error) {
		throw cannotWrite(error);
	}
}
