import {Bytes} from '../../log/bytes.ts';
import {Entry} from '../../log/entry.ts';
import {openJson} from '../../log/envelope/json-record.ts';

/** go-plugin relays a longer line raw, in pieces of this many bytes. A cut within a character loses a few. */
const pieceBytes = 65_536;
const slack = 8;
const opening = Bytes.of('{"@');
const mostPieces = 256;

export const opensSplitRecord = (entry: Entry) => isFullPiece(entry) && entry.startsWith(opening);

const isFullPiece = ({start, end}: Entry) => end - start > pieceBytes / 2;

/** Joins the pieces of a structured record that was too long for the relay. */
export class SplitRecord {
	readonly #line: number;
	readonly #pieces: string[] = [];

	constructor(line: number) {
		this.#line = line;
	}

	/** Returns whether more pieces are to come. */
	add(entry: Entry): boolean {
		const piece = entry.content;
		this.#pieces.push(piece);
		const mayGoOn = entry.end - entry.start >= pieceBytes - slack || (isFullPiece(entry) && !piece.endsWith('}'));
		return mayGoOn && this.#pieces.length < mostPieces;
	}

	/** The whole record, as if the log had it on its first line. */
	joined(): Entry | undefined {
		const entry = new Entry();
		entry.line = this.#line;
		entry.bytes = entry.raw = Bytes.of(this.#pieces.join(''));
		entry.end = entry.bytes.codes.length;
		return openJson(entry) ? entry : undefined;
	}
}
