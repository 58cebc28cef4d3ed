import {closeSync, fstatSync, type Stats, statSync} from 'node:fs';
import {isBeingWritten} from './log/input/liveness.ts';
import {type LogFile, openLogFile} from './log/input/log-file.ts';
import {InputError} from './log/input-error.ts';
import {Reading} from './open.ts';

/** All in milliseconds. */
export const defaultPace = {
	/** Reading gives way to keys this often. */
	slice: 12,
	/** Polling works on network file systems too, where change events do not. */
	poll: 250,
	/** A record arrives whole, so one that has not grown for this long is complete. */
	recordEnd: 200,
	/** A last line with no newline is taken as it stands after this long. */
	lineEnd: 1500,
	/** A hung Terraform still logs every five seconds. */
	live: 10_000,
};

const stateOf = ({ino, size, mtimeMs}: Stats) => `${ino} ${size} ${mtimeMs}`;

/** Keeps a reading up to date with a file or pipe that may still be written, without ever blocking for long. */
export class Follower {
	reading: Reading;
	/** Whether what was already written is still being read. */
	isLoading = true;
	error: InputError | undefined;
	onChange = () => {};
	readonly #pace: typeof defaultPace;
	#sizeAtOpen = 0;
	/** The state of the file when it was last looked at. */
	#seen: string;
	#isGrowing = false;
	#isChecked = false;
	#next: NodeJS.Immediate | undefined;
	#timers: NodeJS.Timeout[] = [];
	readonly #poll: NodeJS.Timeout | undefined;

	constructor(file: LogFile, pace = defaultPace) {
		this.#pace = pace;
		this.reading = this.#open(file);
		this.#seen = stateOf(fstatSync(file.fd));
		this.#isGrowing = isBeingWritten(file);
		const {path} = file;
		if (path) this.#poll = setInterval(() => this.#look(path), pace.poll);
		this.#read();
	}

	stop(): void {
		clearImmediate(this.#next);
		for (const timer of this.#timers) clearTimeout(timer);
		clearInterval(this.#poll);
		if (this.reading.file.spool) this.reading.file.spool.onChange = () => {};
		this.onChange = () => {};
	}

	#open(file: LogFile): Reading {
		this.#sizeAtOpen = fstatSync(file.fd).size;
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
		if (this.error) return;
		this.#update(() => {
			const {file, blocks} = this.reading;
			const isCaughtUp = this.reading.advance(Date.now() + this.#pace.slice);
			this.isLoading = !isCaughtUp || (file.spool?.isFilling === true && !file.spool.isPipe);
			this.#isGrowing = file.spool ? file.spool.isFilling : this.#isGrowing || blocks.bytes > this.#sizeAtOpen;
			if (!isCaughtUp) this.#readSoon();
			else this.#onCaughtUp();
		});
	}

	#onCaughtUp(): void {
		const {fd, spool} = this.reading.file;
		const later = (delay: number, action: () => void) =>
			this.#timers.push(setTimeout(() => this.#update(action), delay));
		const isAtRest = spool
			? !spool.isFilling
			: !this.#isGrowing && Date.now() - fstatSync(fd).mtimeMs > this.#pace.lineEnd;
		if (isAtRest) this.reading.settle(true);
		else if (!this.#isGrowing) this.reading.settle(false);
		else later(this.#pace.recordEnd, () => this.reading.settle(false));
		if (!spool && !isAtRest) later(this.#pace.lineEnd, () => this.reading.settle(true));
		const seeIfStopped = () => {
			this.#isGrowing = isBeingWritten(this.reading.file);
			this.#sizeAtOpen = this.reading.blocks.bytes;
			if (this.#isGrowing) later(this.#pace.live, seeIfStopped);
		};
		if (!spool && this.#isGrowing) later(this.#pace.live, seeIfStopped);
		// A file that was a log and is then emptied is about to be written again.
		if (this.#isChecked || spool?.isFilling) return;
		this.#isChecked = true;
		this.reading.check();
	}

	#update(action: () => void): void {
		try {
			action();
			this.error ??= this.reading.file.spool?.error;
		} catch (error) {
			if (!(error instanceof InputError)) throw error;
			this.error = error;
			this.reading.file.spool?.abandon();
		}
		this.reading.trace.isLive = this.isLoading || this.#isGrowing;
		this.onChange();
	}

	#look(path: string): void {
		const now = statOf(path);
		// A deleted file stays readable until a new one takes its place.
		if (!now || stateOf(now) === this.#seen) return;
		this.#seen = stateOf(now);
		const {file, blocks} = this.reading;
		const isReplaced = now.ino !== fstatSync(file.fd).ino || !blocks.isIntact();
		if (!isReplaced && now.size === blocks.bytes) return;
		// The pass cannot take back a line that it read before its writer had finished it.
		if (isReplaced || blocks.endsMidLine) {
			this.#update(() => {
				this.reading = this.#open(openLogFile(path));
				void close(file);
			});
		}
		this.#isGrowing = true;
		this.#readSoon();
	}
}

function statOf(path: string): Stats | undefined {
	try {
		return statSync(path);
	} catch {
		return undefined;
	}
}

async function close({fd, spool}: LogFile): Promise<void> {
	spool?.abandon();
	await spool?.finished;
	closeSync(fd);
}
