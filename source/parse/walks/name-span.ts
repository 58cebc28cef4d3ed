import {Bytes, Scratch} from '../../log/bytes.ts';
import {backslash, quote} from '../../log/codes.ts';
import {unquote} from '../go-text.ts';

/** A name in a line, kept as bytes. One object serves line after line, since most lines of a walk hold a name. */
export class NameSpan {
	bytes = Bytes.of('');
	start = 0;
	end = 0;
	readonly #scratch = new Scratch();

	get text(): string {
		return this.bytes.text(this.start, this.end);
	}

	select(bytes: Bytes, start: number, end: number): this {
		this.bytes = bytes;
		this.start = start;
		this.end = Math.max(start, end);
		return this;
	}

	hold(text: string): this {
		const end = this.#scratch.hold(text);
		return this.select(this.#scratch.bytes, 0, end);
	}

	/** Keeps what stands before the last `words`, or nothing. */
	before(words: Bytes): this {
		return this.select(this.bytes, this.start, this.bytes.findLast(words, this.start, this.end));
	}

	/** Keeps what follows the first `words`, or nothing. */
	after(words: Bytes): this {
		const at = this.bytes.find(words, this.start, this.end);
		return this.select(this.bytes, at === -1 ? this.end : at + words.length, this.end);
	}

	/** Undoes Go's `%q`. Nearly all escapes in names are the quotes around a key, which need no string. */
	unquote(): this {
		const {start, end} = this;
		const {codes} = this.bytes;
		const plain = this.#scratch.roomFor(end - start);
		const target = plain.codes;
		let length = 0;
		for (let at = start; at < end; at++) {
			if (codes[at] === backslash && (++at === end || codes[at] !== quote)) return this.hold(unquote(this.text));
			target[length++] = codes[at] ?? quote;
		}
		return this.select(plain, 0, length);
	}
}
