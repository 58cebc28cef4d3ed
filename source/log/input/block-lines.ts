import type {Bytes} from '../bytes.ts';

/** New text for some of a block's lines, by their index in it. */
export type Mends = Map<number, string>;

/** The lines of a block by their index, as `split` would give them, but with no string made until it is asked for. */
export class BlockLines {
	readonly bytes: Bytes;
	/** Where each line starts, and where one after the last would. */
	readonly #starts = [0];

	constructor(bytes: Bytes) {
		this.bytes = bytes;
		for (let end = bytes.lineEnd(0); end !== -1; end = bytes.lineEnd(end + 1)) this.#starts.push(end + 1);
		this.#starts.push(bytes.length + 1);
	}

	get count(): number {
		return this.#starts.length - 1;
	}

	startOf(index: number): number {
		return this.#starts[index] ?? 0;
	}

	endOf(index: number): number {
		return (this.#starts[index + 1] ?? 1) - 1;
	}

	text(index: number): string {
		return this.bytes.text(this.startOf(index), this.endOf(index));
	}

	mendedBy(mends: Mends): Buffer {
		const {codes} = this.bytes;
		const parts: Buffer[] = [];
		let copied = 0;
		for (const [index, text] of [...mends].sort(([a], [b]) => a - b)) {
			parts.push(codes.subarray(copied, this.startOf(index)), Buffer.from(text));
			copied = this.endOf(index);
		}
		return Buffer.concat([...parts, codes.subarray(copied)]);
	}
}
