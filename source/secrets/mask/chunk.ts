export const CHUNK_LENGTH = 4096;
/** A search may read this far past the end of a chunk. */
const OVERLAP = 16;

/** A part of a text, as the low byte of each character. Four of those are quicker to read than one character. */
export class Chunk {
	readonly #bytes = Buffer.alloc(CHUNK_LENGTH + OVERLAP);
	readonly words = new DataView(this.#bytes.buffer, this.#bytes.byteOffset);

	/** Holds the part that starts at `offset`, and returns its length. Past the text's end, the bytes are any. */
	hold(text: string, offset: number): number {
		return Math.min(CHUNK_LENGTH, this.#bytes.write(text.slice(offset, offset + this.#bytes.length), 'latin1'));
	}
}
