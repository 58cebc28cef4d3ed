import {once} from 'node:events';
import {checkHeap, limitGarbage, shareInAll} from '../../log/heap.ts';
import {reasonOf} from '../../log/input-error.ts';
import {exitStatus} from '../command.ts';

const writeLength = 2 ** 16;
/** An answer of this many writes is long enough to pay for a collection. */
const longAnswerWrites = 64;

/** A reader that has seen enough, such as `head`, is no error. */
function onOutputError(error: NodeJS.ErrnoException): never {
	if (error.code === 'EPIPE') process.exit();
	console.error(`tftrace: Cannot write the output: ${reasonOf(error)}; what was written is incomplete.`);
	process.exit(exitStatus.cannotAnswer);
}

async function write(text: string | Uint8Array): Promise<void> {
	checkHeap(shareInAll);
	if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Gathers small pieces into large writes, and takes no more of them than the reader keeps up with. */
export async function print(pieces: Iterable<string | Uint8Array>): Promise<void> {
	process.stdout.on('error', onOutputError);
	let gathered = '';
	let writes = 0;
	for (const piece of pieces) {
		const isText = typeof piece === 'string';
		if (isText) gathered += piece;
		if (isText && gathered.length < writeLength) continue;
		if (gathered) await write(gathered);
		gathered = '';
		if (isText && ++writes === longAnswerWrites) limitGarbage();
		if (!isText) await write(piece);
	}
	if (gathered) await write(gathered);
}
