import {newline, nul} from './codes.ts';

/**
 * Valid UTF-8, read without making strings. Most lines of a log are dismissed, or found in a table, by their bytes,
 * and that is several times quicker than through V8's strings.
 */
export class Bytes {
	readonly codes: Buffer;
	readonly #words: DataView;

	constructor(codes: Buffer) {
		this.codes = codes;
		this.#words = new DataView(codes.buffer, codes.byteOffset, codes.length);
	}

	static of(text: string): Bytes {
		return new Bytes(Buffer.from(text));
	}

	/** For comparing with an ASCII character. */
	charAt(at: number): string {
		return String.fromCharCode(this.codes[at] ?? nul);
	}

	indexOf(character: string, from: number): number {
		return this.codes.indexOf(character.charCodeAt(0), from);
	}

	text(start: number, end: number): string {
		return this.codes.toString('utf8', start, end);
	}

	/** Whether all of `other` stands at `at`. */
	has(at: number, other: Bytes): boolean {
		const {length} = other.codes;
		return at >= 0 && at + length <= this.codes.length && this.equals(at, other, 0, length);
	}

	/** Both ranges must be in bounds. */
	equals(at: number, other: Bytes, otherAt: number, length: number): boolean {
		if (length < 8) {
			for (let index = 0; index < length; index++)
				if (this.codes[at + index] !== other.codes[otherAt + index]) return false;
			return true;
		}
		// Eight bytes at a time. Only NaN and minus zero compare unlike their bits, and valid UTF-8 spells neither.
		const own = this.#words;
		const theirs = other.#words;
		for (let index = length - 8; index > 0; index -= 8) {
			if (own.getFloat64(at + index, true) !== theirs.getFloat64(otherAt + index, true)) return false;
		}
		return own.getFloat64(at, true) === theirs.getFloat64(otherAt, true);
	}

	/** For short texts, for which Buffer's own `copy` costs more in set-up than in copying. */
	copyTo(target: Bytes, at: number, start: number, end: number): void {
		let index = 0;
		for (; start + index + 8 <= end; index += 8)
			target.#words.setFloat64(at + index, this.#words.getFloat64(start + index, true), true);
		for (; start + index < end; index++) target.codes[at + index] = this.codes[start + index] ?? nul;
	}

	hash(start: number, end: number): number {
		const words = this.#words;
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

	/** Returns where the text ends. */
	hold(text: string): number {
		// A UTF-16 unit takes at most three bytes.
		if (text.length * 3 >= this.bytes.codes.length) this.bytes = new Bytes(Buffer.alloc(text.length * 4 + 1));
		const end = this.bytes.codes.write(text);
		// As after a line of a block, so that what an earlier text left is never read as this one's.
		this.bytes.codes[end] = newline;
		return end;
	}
}
