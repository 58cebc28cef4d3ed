import {closeSync, fstatSync, readSync, statSync, unwatchFile, watchFile} from 'node:fs';
import {InputError} from './log/input-error.ts';
import {type LogFile, openLogFile} from './log/log-file.ts';
import {Reading} from './open.ts';

/** All in milliseconds. */
export const defaultPace = {
	/** Reading gives way to keys this often. */
	slice: 12,
	/** Polling works on network file systems too, where change events do not. */
	poll: 250,
	/** A record arrives whole, so one that has not grown for this long is complete. */
	recordEnd: 40,
	/** A last line with no newline is taken as it stands after this long. */
	lineEnd: 1500,
	/** A hung Terraform still logs every five seconds. */
	live: 10_000,
};

const fingerprintBytes = 256;

/** Keeps a reading up to date with a file or pipe that may still be written, without ever blocking for long. */
export class Follower {
	reading: Reading;
	/** Whether what was already written is still being read. */
	isLoading = true;
	error: InputError | undefined;
	onChange = () => {};
	readonly #pace: typeof defaultPace;
	#sizeAtOpen = 0;
	#fingerprint = Buffer.alloc(0);
	#isGrowing = false;
	#isChecked = false;
	#next: NodeJS.Immediate | undefined;
	#timers: NodeJS.Timeout[] = [];
	#watched: string | undefined;

	constructor(file: LogFile, pace = defaultPace) {
		this.#pace = pace;
		this.reading = this.#open(file);
		this.#watched = file.path;
		if (file.path) watchFile(file.path, {interval: pace.poll}, this.#onFileChange);
		this.#read();
	}

	stop(): void {
		clearImmediate(this.#next);
		for (const timer of this.#timers) clearTimeout(timer);
		if (this.#watched) unwatchFile(this.#watched, this.#onFileChange);
		if (this.reading.file.spool) this.reading.file.spool.onChange = () => {};
		this.onChange = () => {};
	}

	#open(file: LogFile): Reading {
		this.#sizeAtOpen = fstatSync(file.fd).size;
		this.#fingerprint = Buffer.alloc(0);
		this.isLoading = true;
		if (file.spool) file.spool.onChange = () => this.#readSoon();
		return new Reading(file);
	}

	#readSoon(): void {
		this.#next ??= setImmediate(() => this.#read());
	}

	#read(): void {
		this.#next = undefined;
		for (const timer of this.#timers.splice(0)) clearTimeout(timer);
		this.#update(() => {
			const {file, blocks} = this.reading;
			const isCaughtUp = this.reading.advance(performance.now() + this.#pace.slice);
			this.#fingerprint = this.#tail();
			this.isLoading = !isCaughtUp || (file.spool?.isFilling === true && !file.spool.isPipe);
			this.#isGrowing = file.spool ? file.spool.isFilling : this.#isGrowing || blocks.bytes > this.#sizeAtOpen;
			if (!isCaughtUp) this.#readSoon();
			else this.#onCaughtUp();
		});
	}

	#onCaughtUp(): void {
		const {fd, spool} = this.reading.file;
		const later = (delay: number, action: () => void) => this.#timers.push(setTimeout(() => this.#update(action), delay));
		const isAtRest = spool ? !spool.isFilling : !this.#isGrowing && Date.now() - fstatSync(fd).mtimeMs > this.#pace.lineEnd;
		if (isAtRest) this.reading.settle(true);
		else if (!this.#isGrowing) this.reading.settle(false);
		else later(this.#pace.recordEnd, () => this.reading.settle(false));
		if (!spool && !isAtRest) later(this.#pace.lineEnd, () => this.reading.settle(true));
		if (!spool && this.#isGrowing) {
			later(this.#pace.live, () => {
				this.#isGrowing = false;
				this.#sizeAtOpen = this.reading.blocks.bytes;
			});
		}
		// A file that was a log and is then emptied is about to be written again.
		if (!this.#isChecked && !spool?.isFilling) this.reading.check();
		this.#isChecked ||= !spool?.isFilling;
	}

	#update(action: () => void): void {
		try {
			action();
			this.error ??= this.reading.file.spool?.error;
		} catch (error) {
			if (!(error instanceof InputError)) throw error;
			this.error = error;
		}
		this.reading.trace.isLive = this.isLoading || this.#isGrowing;
		this.onChange();
	}

	readonly #onFileChange = () => {
		const {file, blocks} = this.reading;
		const now = statSync(this.#watched!, {throwIfNoEntry: false});
		// A deleted file stays readable until a new one takes its place.
		if (!now) return;
		const isReplaced = now.ino !== fstatSync(file.fd).ino || !this.#tail().equals(this.#fingerprint);
		if (!isReplaced && now.size === blocks.bytes) return;
		// The pass cannot take back a line that it read before its writer had finished it.
		if (isReplaced || blocks.endsMidLine) {
			this.#update(() => {
				this.reading = this.#open(openLogFile(this.#watched!));
				closeSync(file.fd);
			});
		}
		this.#isGrowing = true;
		this.#readSoon();
	};

	/** The last bytes that were read. If they change, the file was rewritten. */
	#tail(): Buffer<ArrayBuffer> {
		const {file, blocks} = this.reading;
		const tail = Buffer.alloc(Math.min(fingerprintBytes, blocks.bytes));
		readSync(file.fd, tail, 0, tail.length, blocks.bytes - tail.length);
		return tail;
	}
}
