import {quoteTracker} from './escapes.ts';
import {bareEntry} from './message.ts';
import {Scanner} from './scanner.ts';
import {closersOf} from './span.ts';

const LONGEST_HEAD = 2 ** 19;
/** It ends inside no escape. */
const SEAM = /[^\\]{6}/g;

/**
 * A huge line without its middle, if its start has so many secrets that the rest would be masked whole anyway.
 * That spares decoding and copying it. Any other line is given back as it is.
 */
export function abridged(line: string): string {
	if (line.length < 4 * LONGEST_HEAD) return line;
	SEAM.lastIndex = LONGEST_HEAD;
	if (!SEAM.test(line)) return line;
	const seam = SEAM.lastIndex;
	// What follows one crowded string, such as a JSON record's timestamp, stays.
	const stringEnd = quoteTracker(line)(seam);
	const tail = stringEnd > line.length - LONGEST_HEAD ? line.slice(stringEnd) : closersOf(line);
	const short = line.slice(0, seam) + tail;
	const spans = new Scanner().next(short, bareEntry(short));
	return spans.some(({start, end}) => start < seam / 2 && end >= seam - 1) ? short : line;
}
