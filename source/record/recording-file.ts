import {appendFileSync, fstatSync, ftruncateSync, readSync, statfsSync} from 'node:fs';

const mebibyte = 2 ** 20;
/** With less room than this, a trace could fill the disk between two looks at it. */
const leastRoom = 4 * mebibyte;
/** What is left free for Terraform's state and sockets, or half of the room if that is less. */
const largestReserve = 256 * mebibyte;
const lookEvery = 50;
/** How much of the console's end is kept once the log has stopped growing. It holds the errors. */
const tailLength = 32 * 1024;
/** Given back when the log stops growing, to make room for the console's end and the last line. */
const roomForTail = 4 * tailLength;

/**
 * The file that Terraform and the copier both append to. It never throws, and never takes the last of the disk, which
 * Terraform needs for its state. Terraform cannot be told to stop logging, so what it adds from then on is cut off.
 */
export class RecordingFile {
	readonly #fd: number;
	readonly #path: string;
	readonly #reserve: number;
	readonly #timer = setInterval(() => this.#guardDisk(), lookEvery);
	/** The size at which the file is held, once it has stopped growing. */
	#heldAt: number | undefined;
	#tail = '';

	constructor(fd: number, path: string) {
		this.#fd = fd;
		this.#path = path;
		const room = this.#room();
		this.#reserve = Math.min(largestReserve, room / 2);
		if (room < leastRoom) this.#heldAt = 0;
	}

	get isIncomplete(): boolean {
		return this.#heldAt !== undefined;
	}

	/** One write of whole lines, so that they never land inside one of Terraform's records. */
	append(lines: string): void {
		if (!this.isIncomplete && !succeeds(() => appendFileSync(this.#fd, lines))) this.#stopGrowing();
		if (!this.isIncomplete) return;
		const tail = this.#tail + lines;
		this.#tail = tail.length > tailLength ? tail.slice(tail.indexOf('\n', tail.length - tailLength) + 1) : tail;
	}

	/** Writes the last line, and tells whether the file is whole. */
	finish(lastLine: () => string): boolean {
		clearInterval(this.#timer);
		this.#guardDisk();
		const isWritten = succeeds(() => {
			// A process that was killed may have written half a record.
			const {size} = fstatSync(this.#fd);
			const lineEnd = this.#lineStartBefore(size) === size ? '' : '\n';
			appendFileSync(this.#fd, lineEnd + this.#tail + lastLine());
		});
		return isWritten && !this.isIncomplete;
	}

	#room(): number {
		try {
			const {blocks, bavail, bsize} = statfsSync(this.#path);
			// Some file systems tell no size at all.
			return blocks > 0 ? bavail * bsize : Number.POSITIVE_INFINITY;
		} catch {
			return Number.POSITIVE_INFINITY;
		}
	}

	#guardDisk(): void {
		if (this.isIncomplete || this.#room() < this.#reserve) this.#stopGrowing();
	}

	#stopGrowing(): void {
		succeeds(() => {
			const {size} = fstatSync(this.#fd);
			const excess = Math.max(0, this.#reserve - this.#room()) + roomForTail;
			// Where something else fills the disk, giving up the whole log would not help.
			this.#heldAt ??= this.#lineStartBefore(Math.ceil(Math.max(size / 2, size - excess)));
			if (size > this.#heldAt) ftruncateSync(this.#fd, this.#heldAt);
		});
		this.#heldAt ??= Number.POSITIVE_INFINITY;
	}

	#lineStartBefore(position: number): number {
		const start = Math.max(0, position - mebibyte);
		const bytes = Buffer.alloc(position - start);
		readSync(this.#fd, bytes, 0, bytes.length, start);
		return start + bytes.lastIndexOf('\n') + 1;
	}
}

function succeeds(action: () => void): boolean {
	try {
		action();
		return true;
	} catch {
		return false;
	}
}
