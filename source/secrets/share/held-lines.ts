import {Bytes} from '../../log/bytes.ts';
import {newline} from '../../log/codes.ts';
import {IntList} from '../../store/int-list.ts';

/** Past this, Buffer's own `copy` is the quicker. */
const longestShortCopy = 400;
/** A UTF-16 unit takes at most this many bytes. */
const mostBytesPerUnit = 3;
const newlineBytes = Bytes.of('\n');

/** Bytes that are added to at their end. Neighbouring ranges of one source are copied at once, by the next `settle`. */
class ByteList {
	#bytes = new Bytes(Buffer.allocUnsafeSlow(2 ** 18));
	length = 0;
	/** The range that has been added and not yet copied. */
	#source = newlineBytes;
	#start = 0;
	#end = 0;

	add(source: Bytes, start: number, end: number): void {
		if (source !== this.#source || start !== this.#end) {
			this.settle();
			this.#source = source;
			this.#start = start;
		}
		this.#end = end;
		this.length += end - start;
	}

	addText(text: string): void {
		this.settle();
		this.#makeRoom(this.length, this.length + text.length * mostBytesPerUnit);
		this.length += this.#bytes.codes.write(text, this.length);
	}

	/** To be called before a source is overwritten. */
	settle(): Bytes {
		const start = this.#start;
		const end = this.#end;
		const at = this.length - (end - start);
		this.#makeRoom(at, this.length);
		if (end - start > longestShortCopy) this.#source.codes.copy(this.#bytes.codes, at, start, end);
		else this.#source.copyTo(this.#bytes, at, start, end);
		this.#start = end;
		return this.#bytes;
	}

	#makeRoom(used: number, needed: number): void {
		if (needed <= this.#bytes.length) return;
		const larger = Buffer.allocUnsafeSlow(2 * needed);
		this.#bytes.codes.copy(larger, 0, 0, used);
		this.#bytes = new Bytes(larger);
	}
}

/**
 * The latest lines of a copy, as bytes. Each is a head and a content, and a draft can still replace the content.
 * Bytes that are added must stay as they are until the next `take`.
 */
export class HeldLines<Draft extends {toString(): string}> {
	/** The number of the first line that is held. */
	first = 1;
	readonly #held = new ByteList();
	readonly #given = new ByteList();
	/** For each line, where its content starts and where its newline stands. */
	readonly #contents = new IntList();
	readonly #drafts = new Map<number, Draft>();

	get count(): number {
		return this.#contents.length / 2;
	}

	/** Adds a line whose head is `bytes` from `start` to `content`, and whose content goes on to `end`. */
	add(bytes: Bytes, start: number, content: number, end: number, more?: Bytes): void {
		const held = this.#held;
		this.#contents.push(held.length + content - start);
		held.add(bytes, start, end);
		if (more) held.add(more, 0, more.length);
		this.#contents.push(held.length);
		if (!more && bytes.codes[end] === newline) held.add(bytes, end, end + 1);
		else held.add(newlineBytes, 0, 1);
	}

	/** Adds whole lines, with their newlines, that will have no drafts. */
	addSettled(bytes: Bytes, start: number, end: number, count: number): void {
		// Each is given the end of the last, so they are all given up with the first.
		if (count > 0) this.#held.add(bytes, start, end);
		for (let index = 0; index < 2 * count; index++) this.#contents.push(this.#held.length - 1);
	}

	draftOf(line: number): Draft | undefined {
		return this.#drafts.get(line);
	}

	/** The line may be the next one to be added. One that has been given up stays as it was. */
	setDraft<Own extends Draft>(line: number, draft: Own): Own {
		if (line >= this.first) this.#drafts.set(line, draft);
		return draft;
	}

	/** Gives up the first lines, and any that were added along with them. The bytes are good until the next call. */
	take(wanted: number): Buffer {
		const held = this.#held.settle();
		const given = this.#given;
		const contents = this.#contents.view();
		const end = (contents[2 * wanted - 1] ?? -1) + 1;
		let count = wanted;
		while (contents[2 * count + 1] === end - 1) count++;
		let copied = 0;
		given.length = 0;
		for (const line of Int32Array.from(this.#drafts.keys()).sort()) {
			const index = line - this.first;
			if (index >= count) break;
			given.add(held, copied, contents[2 * index] ?? end);
			given.addText(this.#drafts.get(line)?.toString() ?? '');
			copied = contents[2 * index + 1] ?? end;
			this.#drafts.delete(line);
		}
		given.add(held, copied, end);
		const {codes} = given.settle();
		this.#drop(count, end);
		return codes.subarray(0, given.length);
	}

	#drop(count: number, bytes: number): void {
		const {values, length} = this.#contents;
		for (let index = 2 * count; index < length; index++) values[index - 2 * count] = (values[index] ?? 0) - bytes;
		this.#contents.length -= 2 * count;
		this.#held.settle().codes.copyWithin(0, bytes, this.#held.length);
		this.#held.length -= bytes;
		this.first += count;
	}
}
