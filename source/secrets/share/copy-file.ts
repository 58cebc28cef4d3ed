import {writeFileSync} from 'node:fs';
import type {LogFile} from '../../log/log-file.ts';
import {cannotWrite, temporaryFile} from '../../log/spool.ts';
import {Reading} from '../../open.ts';
import {watch} from '../../parse/sharing.ts';
import {Copy} from './copy.ts';

/** Reads a log and writes its copy for other people, not yet masked, to a private temporary file. */
export class CopyFile {
	readonly reading: Reading;
	readonly file: LogFile;
	readonly #copy: Copy;

	constructor(original: LogFile) {
		this.reading = new Reading(original);
		this.file = {name: original.name, fd: temporaryFile()};
		this.#copy = new Copy(this.reading.trace.store);
		watch(this.reading.trace.store, this.#copy);
	}

	/** Does a block's work at each step. */
	*write(): Generator<void> {
		while (!this.reading.advance(0)) yield this.#append(this.#copy.take(false));
		this.reading.settle(true);
		const rest = this.#copy.take(true);
		// A last line that was cut short stays so, or the copy would read as more complete than the log.
		this.#append(this.reading.blocks.endsMidLine ? rest.slice(0, -1) : rest);
	}

	#append(text: string): void {
		try {
			writeFileSync(this.file.fd, text);
		} catch (error) {
			throw cannotWrite(error);
		}
	}
}
