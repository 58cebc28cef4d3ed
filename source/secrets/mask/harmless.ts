import {newline, space, tab} from '../../log/codes.ts';
import {CHUNK_LENGTH, Chunk} from './chunk.ts';

/** Control characters but for tab and newline, and the marks that reorder or break lines. */
const unsafe = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g;

/** Text that can do nothing to a terminal. What is removed shows as an escape such as `\x07`. */
export function harmless(text: string): string {
	return text.replace(unsafe, character => {
		const code = character.charCodeAt(0);
		return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, '0')}`;
	});
}

/** The same for whole lines of a file, which may end in carriage returns. */
export function harmlessLines(text: string): string {
	if (isPlainAscii(text)) return text;
	return harmless(text.includes('\r') ? text.replace(/(?<!\r)\r+(?=\n|$)/g, '') : text);
}

const chunk = new Chunk();

enum Ascii {
	delete = 0x7f,
	fourSpaces = 0x20202020,
	fourOnes = 0x01010101,
	fourTopBits = 0x80808080 | 0,
}

/** Nearly every block of a log is, and this tells so in a third of the time that `unsafe` takes. */
function isPlainAscii(text: string): boolean {
	if (Buffer.byteLength(text) !== text.length) return false;
	for (let offset = 0; offset < text.length; offset += CHUNK_LENGTH)
		if (hasControl(chunk.words, chunk.hold(text, offset))) return false;
	return true;
}

/** Sets a top bit if one of four ASCII bytes is less than a space, or is a delete. */
const controlBits = (four: number) => ((four - Ascii.fourSpaces) | (four + Ascii.fourOnes)) & Ascii.fourTopBits;

function hasControl(words: DataView, length: number): boolean {
	for (let start = 0; start < length; start += 8) {
		if ((controlBits(words.getInt32(start, true)) | controlBits(words.getInt32(start + 4, true))) === 0) continue;
		for (let at = start; at < Math.min(start + 8, length); at++) {
			const code = words.getUint8(at);
			if ((code < space && code !== newline && code !== tab) || code === Ascii.delete) return true;
		}
	}
	return false;
}
