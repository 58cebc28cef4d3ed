import {newline, nul, space} from './codes.ts';

enum EachByte {
	aboveSpace = 0x21212121,
	topBit = 0x80808080 | 0,
}

/** V8 looks Buffer's methods up anew at each call, which costs as much as a short search. */
const indexOf: (this: Buffer, code: number, from: number) => number = Buffer.prototype.indexOf;
const decode: Buffer['toString'] = Buffer.prototype.toString;

/**
 * Valid UTF-8, read without making strings. Most lines of a log are dismissed, or found in a table, by their bytes,
 * and that is several times quicker than through V8's strings.
 */
export class Bytes {
	readonly codes: Buffer;
	readonly length: number;
	/** For reading several bytes at once. */
	readonly words: DataView;

	constructor(codes: Buffer) {
		this.codes = codes;
		this.length = codes.length;
		this.words = new DataView(codes.buffer, codes.byteOffset, codes.length);
	}

	static of(text: string): Bytes {
		return new Bytes(Buffer.from(text));
	}

	/** For comparing with an ASCII character. */
	charAt(at: number): string {
		return String.fromCharCode(this.codes[at] ?? nul);
	}

	indexOf(character: string, from: number): number {
		return indexOf.call(this.codes, character.charCodeAt(0), from);
	}

	/** Where the next newline stands, or -1. */
	lineEnd(from: number): number {
		return indexOf.call(this.codes, newline, from);
	}

	text(start: number, end: number): string {
		return decode.call(this.codes, undefined, start, end);
	}

	/** Whether all of `other` stands at `at`. */
	has(at: number, other: Bytes): boolean {
		const {length} = other;
		return at >= 0 && at + length <= this.length && this.equals(at, other, 0, length);
	}

	/** Where `other` first stands within a short range, or -1. */
	find(other: Bytes, start: number, end: number): number {
		for (let at = start; at + other.length <= end; at++) if (this.#opens(at, other)) return at;
		return -1;
	}

	findLast(other: Bytes, start: number, end: number): number {
		for (let at = end - other.length; at >= start; at--) if (this.#opens(at, other)) return at;
		return -1;
	}

	#opens(at: number, other: Bytes): boolean {
		return this.codes[at] === other.codes[0] && this.equals(at, other, 0, other.length);
	}

	/** Where the first space or control character stands from `start` on, or else `end`. */
	wordEnd(start: number, end: number): number {
		let at = start;
		// The subtraction sets a byte's top bit where it was a space or less; `~four` rules out bytes beyond ASCII.
		for (; at + 4 <= end; at += 4) {
			const four = this.words.getInt32(at, true);
			if (((four - EachByte.aboveSpace) & ~four & EachByte.topBit) !== 0) break;
		}
		while (at < end && (this.codes[at] ?? nul) > space) at++;
		return at;
	}

	/** Both ranges must be in bounds. */
	equals(at: number, other: Bytes, otherAt: number, length: number): boolean {
		if (length < 8) {
			for (let index = 0; index < length; index++)
				if (this.codes[at + index] !== other.codes[otherAt + index]) return false;
			return true;
		}
		// Eight bytes at a time. Only NaN and minus zero compare unlike their bits, and valid UTF-8 spells neither.
		const own = this.words;
		const theirs = other.words;
		let index = length - 8;
		for (; index > 8; index -= 16) {
			if (own.getFloat64(at + index, true) !== theirs.getFloat64(otherAt + index, true)) return false;
			if (own.getFloat64(at + index - 8, true) !== theirs.getFloat64(otherAt + index - 8, true)) return false;
		}
		if (index > 0 && own.getFloat64(at + index, true) !== theirs.getFloat64(otherAt + index, true)) return false;
		return own.getFloat64(at, true) === theirs.getFloat64(otherAt, true);
	}

	/** For short texts, for which Buffer's own `copy` costs more in set-up than in copying. */
	copyTo(target: Bytes, at: number, start: number, end: number): void {
		let index = 0;
		for (; start + index + 8 <= end; index += 8)
			target.words.setFloat64(at + index, this.words.getFloat64(start + index, true), true);
		for (; start + index < end; index++) target.codes[at + index] = this.codes[start + index] ?? nul;
	}

	hash(start: number, end: number): number {
		const words = this.words;
		// Two lanes, so that one multiplication need not wait for the other.
		let even = end - start;
		let odd = 0;
		let at = start;
		for (; at + 8 <= end; at += 8) {
			even = mixed(even, words.getInt32(at, true));
			odd = mixed(odd, words.getInt32(at + 4, true));
		}
		for (; at < end; at++) even = mixed(even, this.codes[at] ?? nul);
		return mixed(mixed(even, 0), odd) & 0x3fffffff;
	}
}

function mixed(hash: number, word: number): number {
	const product = Math.imul(hash ^ word, 0x2c1b3c6d);
	return product ^ (product >>> 15);
}

/** Holds one text at a time as bytes, without an allocation for each. */
export class Scratch {
	bytes = Bytes.of('');

	/** What it held is lost. */
	roomFor(length: number): Bytes {
		if (length >= this.bytes.length) this.bytes = new Bytes(Buffer.alloc(length * 2 + 1));
		return this.bytes;
	}

	/** Returns where the text ends. */
	hold(text: string): number {
		// A UTF-16 unit takes at most three bytes.
		this.roomFor(text.length * 3);
		const end = this.bytes.codes.write(text);
		// As after a line of a block, so that what an earlier text left is never read as this one's.
		this.bytes.codes[end] = newline;
		return end;
	}
}
