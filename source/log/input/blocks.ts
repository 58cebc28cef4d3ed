import {isAscii, isUtf8} from 'node:buffer';
import {readSync} from 'node:fs';
import {Bytes} from '../bytes.ts';
import {escapeCode, isDigit, lowerM, newline, nul, openBracket, semicolon} from '../codes.ts';
import {limits, lineTooLong} from '../limits.ts';
import {CutLines, hasTerragruntLine} from '../terragrunt/cut-lines.ts';
import {BlockLines, type Mends} from './block-lines.ts';

/** It stays in the processor's cache, and as text it fits V8's young generation, where dead strings cost nothing. */
const defaultBlockBytes = 120 * 1024;
/** Under Terragrunt nearly every line has its prefix, so the start of a block shows it. */
const sampleBytes = 1024;
const tailBytes = 256;
const nearBytes = 32;
/** Colours and cursor moves, then links, titles and CI time marks. Node's own pattern can run over line ends. */
const escapeSequence =
	/\x1B(?:\[[0-?]{0,64}[ -/]{0,2}[@-~]|[\]_][^\x07\x1B\n]{0,4096}(?:\x07|\x1B\\)|[()][\dAB]|[=>78c])/g;

/** Reads a file as blocks of whole lines, and remembers where each began, to find a line's text by its number. */
export class Blocks {
	/** One entry for each block, and one for the end of the last. */
	readonly #offsets = [0];
	readonly #firstLines = [1];
	readonly #fd: number;
	readonly #buffer: Buffer;
	readonly #mends = new Map<number, Mends>();
	#cutLines: CutLines | undefined;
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
		return this.#offsets.at(-1) ?? 0;
	}

	get lineCount(): number {
		return (this.#firstLines.at(-1) ?? 1) - 1;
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
				this.#tail = Buffer.from(buffer.subarray(Math.max(0, used - tailBytes), used));
				const lines = take(this.#mended(cleaned(buffer.subarray(0, used)), this.bytes + used));
				this.#firstLines.push(this.lineCount + 1 + lines);
				this.#offsets.push(this.bytes + used);
				return true;
			}
			if (length >= limits.lineBytes) throw lineTooLong(`Line ${this.lineCount + 1}`);
			buffer = Buffer.allocUnsafeSlow(Math.min(buffer.length * 8, limits.lineBytes));
		}
	}

	/** Whether the last bytes that were read are still there. If not, the file was cut or rewritten. */
	isIntact(): boolean {
		const now = Buffer.alloc(this.#tail.length);
		return now.subarray(0, readSync(this.#fd, now, 0, now.length, this.bytes - now.length)).equals(this.#tail);
	}

	firstLineOf(block: number): number {
		return this.#firstLines[block] ?? 1;
	}

	blockOf(line: number): number {
		return lastAtMost(this.#firstLines, line);
	}

	textOf(block: number): string {
		if (this.#mends.has(block)) return this.linesIn(block).bytes.codes.toString();
		return decode(this.#codesOf(block, this.#buffer));
	}

	/** A block's lines as the pass had them. */
	linesIn(block: number): BlockLines {
		const lines = new BlockLines(cleaned(this.#codesOf(block)));
		const mends = this.#mends.get(block);
		return mends ? new BlockLines(new Bytes(lines.mendedBy(mends))) : lines;
	}

	#codesOf(block: number, spare?: Buffer): Buffer {
		const [offset = 0, end = 0] = this.#offsets.slice(block, block + 2);
		return this.#read(offset, end - offset, spare);
	}

	#read(offset: number, length: number, spare?: Buffer): Buffer {
		const room = spare && length <= spare.length ? spare : Buffer.allocUnsafeSlow(length);
		return room.subarray(0, readSync(this.#fd, room, 0, length, offset));
	}

	/** Rejoins the lines that Terragrunt cut, in the block that ends at `end`. */
	#mended(block: Bytes, end: number): Bytes {
		const {length} = block.codes;
		if (!this.#cutLines && !hasTerragruntLine(block.text(0, this.count === 0 ? length : sampleBytes))) return block;
		this.#cutLines ??= new CutLines();
		const lines = new BlockLines(block);
		const ahead = (bytes: number) => decode(this.#read(end, bytes)).split('\n').slice(0, -1);
		const mends = this.#cutLines.mend(lines, this.lineCount + 1, ahead);
		if (mends.size === 0) return block;
		// A copy, since a piece of a text would keep the whole block in memory.
		this.#mends.set(this.count, structuredClone(mends));
		return new Bytes(lines.mendedBy(mends));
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
		if ((sorted[middle] ?? value) <= value) low = middle;
		else high = middle - 1;
	}
	return low;
}

/** The bytes of what `decode` gives. Nearly every block is that already. */
function cleaned(block: Buffer): Bytes {
	const isPlain = isAscii(block) || (isUtf8(block) && !block.includes('\uFEFF') && !block.includes('\u00A0'));
	if (!isPlain || block.includes(nul)) return Bytes.of(decode(block));
	return new Bytes(withoutColours(block));
}

/** Removes plain colour codes in place. From any other escape sequence on, the text has to be decoded. */
function withoutColours(block: Buffer): Buffer {
	let at = block.indexOf(escapeCode);
	if (at === -1) return block;
	let kept = at;
	while (at < block.length) {
		let from = afterColour(block, at);
		if (from === -1) return Buffer.concat([block.subarray(0, kept), Buffer.from(decode(block, at))]);
		// Most codes follow another closely, and then a call would cost more than the copy.
		const near = Math.min(block.length, from + nearBytes);
		while (from < near && block[from] !== escapeCode) block[kept++] = block[from++] ?? nul;
		const next = from < near ? from : block.indexOf(escapeCode, from);
		at = next === -1 ? block.length : next;
		if (at > from) block.copyWithin(kept, from, at);
		kept += at - from;
	}
	return block.subarray(0, kept);
}

/** Where a code such as `ESC[1;32m` ends, or -1 if it is none. */
function afterColour(block: Buffer, start: number): number {
	let at = start + 2;
	while (at < start + nearBytes && (isDigit(block[at]) || block[at] === semicolon)) at++;
	return block[start + 1] === openBracket && block[at] === lowerM ? at + 1 : -1;
}

/** Text without what terminals, editors and browsers add to a log. Lines keep their numbers. */
function decode(buffer: Buffer, start = 0): string {
	let text = buffer.toString('utf8', start);
	if (text.includes('\x1B')) text = text.replace(escapeSequence, '');
	if (text.includes('\uFEFF') || text.includes('\0')) text = text.replace(/^[\uFEFF\0]+/gm, '');
	return text.includes('\u00A0') ? text.replaceAll('\u00A0', ' ') : text;
}
