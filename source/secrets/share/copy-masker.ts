import {readSync} from 'node:fs';
import type {Bytes} from '../../log/bytes.ts';
import {newline} from '../../log/codes.ts';
import {Entry} from '../../log/entry.ts';
import {Unwrapper} from '../../log/envelope/unwrap.ts';
import {Blocks} from '../../log/input/blocks.ts';
import {LogText} from '../../log/log-text.ts';
import {consoleStart} from '../../parse/runs/console-runs.ts';
import {harmlessLines} from '../mask/harmless.ts';
import {KnownValues} from '../mask/known/known-values.ts';
import {Sifter} from '../mask/known/sifter.ts';
import {Masker} from '../mask/masker.ts';
import {append, type Extent} from './copy-file.ts';

/** The descriptors of a log, of its copy, and of a file for the parts of the copy that masking changes. */
export type CopyFiles = {log: number; copy: number; changes: number};

/** The masked copy as stretches of files, in order, and how many values of each kind were masked. */
export type MaskedCopy = {
	stretches: {fd: number; offset: number; length: number}[];
	counts: ReadonlyMap<string, number>;
};

/** Masks a copy as it is written. It reads the log's secret values without the parser, so it can work beside it. */
export class CopyMasker {
	readonly result: MaskedCopy;
	readonly #files: CopyFiles;
	readonly #unwrapper = new Unwrapper(consoleStart);
	readonly #entry = new Entry();
	readonly #blocks: Blocks;
	readonly #sifter: Sifter;
	readonly #masker: Masker;
	#room = Buffer.alloc(0);
	#changesLength = 0;

	constructor(files: CopyFiles) {
		this.#files = files;
		this.#blocks = new Blocks(files.log);
		const log = new LogText(this.#blocks, this.#unwrapper);
		const known = new KnownValues();
		this.#sifter = new Sifter(log, known.learn);
		this.#masker = new Masker(known, log);
		this.result = {stretches: [], counts: this.#masker.counts};
	}

	/** Reads the whole log for its values, and later whatever it has gained. */
	gather(): void {
		while (this.#blocks.next(bytes => this.#sift(bytes), true));
	}

	mask({offset, length, firstLine}: Extent): void {
		this.gather();
		const {copy, changes} = this.#files;
		if (length > this.#room.length) this.#room = Buffer.allocUnsafeSlow(2 * length);
		const text = this.#room.toString('utf8', 0, readSync(copy, this.#room, 0, length, offset));
		const masked = harmlessLines(this.#masker.lines(text, firstLine));
		if (masked === text) {
			this.#add(copy, offset, length);
			return;
		}
		const bytes = Buffer.from(masked);
		append(changes, bytes);
		this.#add(changes, this.#changesLength, bytes.length);
		this.#changesLength += bytes.length;
	}

	#add(fd: number, offset: number, length: number): void {
		const last = this.result.stretches.at(-1);
		if (last?.fd === fd) last.length += length;
		else this.result.stretches.push({fd, offset, length});
	}

	/** The unwrapper sees every line, as in the pass, to learn the same prefixes. */
	#sift(bytes: Bytes): number {
		const {codes} = bytes;
		const entry = this.#entry;
		const before = entry.line;
		for (let start = 0, end = 0; start < codes.length; start = end + 1) {
			end = codes.indexOf(newline, start);
			if (end === -1) end = codes.length;
			entry.line++;
			this.#unwrapper.next(entry, bytes, start, end);
		}
		this.#sifter.lines(bytes.text(0, codes.length), before + 1, entry.line + 1);
		return entry.line - before;
	}
}
