import {isAscii, isUtf8} from 'node:buffer';
import {readSync} from 'node:fs';
import {Bytes} from './bytes.ts';
import {InputError} from './input-error.ts';
import {limits} from './limits.ts';

/** Small enough to stay in the processor's cache, and as text to fit V8's young generation, where a dead string costs nothing. */
const defaultBlockBytes = 96 * 1024;
const newline = 10;
const tailBytes = 256;
/** Colours and cursor moves, then links, titles and CI time marks. Node's own pattern can run over line ends, and backtracks. */
const escapeSequence =
	/\x1B(?:\[[0-?]{0,64}[ -/]{0,2}[@-~]|[\]_][^\x07\x1B\n]{0,4096}(?:\x07|\x1B\\)|[()][\dAB]|[=>78c])/g;

/** Reads a file as blocks of whole lines and remembers where each began: the index from a line number to its text. */
export class Blocks {
	/** One entry for each block, and one for the end of the last. */
	readonly #offsets = [0];
	readonly #firstLines = [1];
	readonly #fd: number;
	readonly #buffer: Buffer;
	#tail = Buffer.alloc(0);
	/** Whether the last block read was a line that the file does not end. */
	endsMidLine = false;

	constructor(fd: number, blockBytes = defaultBlockBytes) {
		this.#fd = fd;
		this.#buffer = Buffer.allocUnsafeSlow(blockBytes);
	}

	get count(): number {
		return this.#offsets.length - 1;
	}

	get bytes(): number {
		return this.#offsets.at(-1)!;
	}

	get lineCount(): number {
		return this.#firstLines.at(-1)! - 1;
	}

	/**
	 * Hands the next block to `take`, which returns how many lines it held. False at the end of the file.
	 * A last line with no newline waits for `isLast`, since its writer may still finish it.
	 */
	next(take: (bytes: Bytes) => number, isLast: boolean): boolean {
		let buffer = this.#buffer;
		for (;;) {
			const length = readSync(this.#fd, buffer, 0, buffer.length, this.bytes);
			const whole = length === 0 ? 0 : buffer.lastIndexOf(newline, length - 1) + 1;
			if (whole > 0 || length < buffer.length) {
				const used = whole || (isLast ? length : 0);
				if (used === 0) return false;
				this.endsMidLine = whole === 0;
				const lines = take(cleaned(buffer.subarray(0, used)));
				this.#tail = Buffer.from(buffer.subarray(Math.max(0, used - tailBytes), used));
				this.#offsets.push(this.bytes + used);
				this.#firstLines.push(this.lineCount + 1 + lines);
				return true;
			}
			if (length >= limits.lineBytes) {
				const size = `${limits.lineBytes / 2 ** 20} MiB`;
				throw new InputError(
					`Line ${this.lineCount + 1} is longer than ${size}, so this is not a text log; check that it is the right file.`,
				);
			}
			buffer = Buffer.allocUnsafeSlow(Math.min(buffer.length * 8, limits.lineBytes));
		}
	}

	/** Whether the last bytes that were read are still there. If not, the file was cut or rewritten. */
	isIntact(): boolean {
		const now = Buffer.alloc(this.#tail.length);
		return now.subarray(0, readSync(this.#fd, now, 0, now.length, this.bytes - now.length)).equals(this.#tail);
	}

	firstLineOf(block: number): number {
		return this.#firstLines[block]!;
	}

	blockOf(line: number): number {
		return lastAtMost(this.#firstLines, line);
	}

	textOf(block: number): string {
		const offset = this.#offsets[block]!;
		const length = this.#offsets[block + 1]! - offset;
		const buffer = length <= this.#buffer.length ? this.#buffer : Buffer.allocUnsafeSlow(length);
		return decode(buffer, readSync(this.#fd, buffer, 0, length, offset));
	}
}

export function linesOf(text: string): string[] {
	const lines = text.split('\n');
	if (lines.length > 1 && lines.at(-1) === '') lines.pop();
	return lines;
}

/** The index of the last number that is at most `value`, in a sorted list whose first is. */
export function lastAtMost(sorted: ArrayLike<number>, value: number, length = sorted.length): number {
	let low = 0;
	let high = length - 1;
	while (low < high) {
		const middle = (low + high + 1) >>> 1;
		if (sorted[middle]! <= value) low = middle;
		else high = middle - 1;
	}
	return low;
}

/** The bytes of what `decode` gives. Nearly every block is that already. */
function cleaned(block: Buffer): Bytes {
	const isClean =
		!block.includes(27) &&
		!block.includes(0) &&
		(isAscii(block) || (isUtf8(block) && !block.includes('\uFEFF') && !block.includes('\u00A0')));
	return isClean ? new Bytes(block) : Bytes.of(decode(block, block.length));
}

/** Text without what terminals, editors and browsers add to a log. Lines keep their numbers. */
function decode(buffer: Buffer, length: number): string {
	let text = buffer.toString('utf8', 0, length);
	if (text.includes('\x1B')) text = text.replace(escapeSequence, '');
	if (text.includes('\uFEFF') || text.includes('\0')) text = text.replace(/^[\uFEFF\0]+/gm, '');
	return text.includes('\u00A0') ? text.replaceAll('\u00A0', ' ') : text;
}
