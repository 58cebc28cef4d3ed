import {write} from 'node:fs';
import type {Readable} from 'node:stream';
import {StringDecoder} from 'node:string_decoder';
import {setTimeout as sleep} from 'node:timers/promises';
import {promisify, stripVTControlCharacters} from 'node:util';
import type {RecordingFile} from './recording-file.ts';
import type {TerragruntConsole} from './terragrunt-console.ts';

const writeSome = promisify(write);
const retryDelay = 10;

/** Copies one of the command's streams to ours, and its whole lines to the log. Whatever fails, it goes on reading. */
export class ConsoleCopy {
	/** True while the user's terminal or pipe has yet to take what was read. */
	isWriting = false;
	readonly #fd: number;
	readonly #file: RecordingFile;
	readonly #filter: TerragruntConsole | undefined;
	#isReaderGone = false;
	#unfinished = '';

	constructor(fd: number, file: RecordingFile, filter?: TerragruntConsole) {
		this.#fd = fd;
		this.#file = file;
		this.#filter = filter;
	}

	async drain(input: Readable): Promise<void> {
		const decoder = new StringDecoder('utf8');
		for await (const chunk of input) {
			await this.#show(this.#shownOf(chunk, decoder.write(chunk)));
		}
		if (this.#unfinished) await this.#show(this.#shownOf(Buffer.alloc(0), '\n'));
	}

	#shownOf(chunk: Buffer, text: string): Buffer {
		try {
			const shown = this.#take(text);
			return this.#filter ? Buffer.from(shown) : chunk;
		} catch {
			// A line may be longer than the longest string. Throwing would close the pipe.
			this.#unfinished = '';
			return chunk;
		}
	}

	/** Logs the lines that `text` completes, and gives what the filter lets through. */
	#take(text: string): string {
		const filter = this.#filter;
		const end = text.lastIndexOf('\n') + 1;
		const lines = end === 0 ? '' : this.#unfinished + text.slice(0, end);
		this.#unfinished = end === 0 ? this.#unfinished + text : text.slice(end);
		const prompt = filter?.isPrompt(this.#unfinished) ? this.#unfinished : '';
		if (prompt) this.#unfinished = '';
		// The answer's line end is echoed by the terminal, and never comes this way.
		const logged = prompt ? `${lines}${prompt}\n` : lines;
		if (logged) this.#file.append(stripVTControlCharacters(logged));
		if (!filter) return '';
		return (lines.match(/[^\n]*\n/g) ?? []).filter(line => filter.shows(line.slice(0, -1))).join('') + prompt;
	}

	// Not through `process.stdout`, which would block on a terminal, and make a pipe non-blocking for all who share it.
	async #show(bytes: Buffer): Promise<void> {
		this.isWriting = true;
		for (let done = 0; done < bytes.length && !this.#isReaderGone; ) {
			try {
				done += (await writeSome(this.#fd, bytes, done)).bytesWritten;
			} catch (error) {
				if ((error as NodeJS.ErrnoException).code === 'EAGAIN') await sleep(retryDelay);
				else this.#isReaderGone = true;
			}
		}
		this.isWriting = false;
	}
}
