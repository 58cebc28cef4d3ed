import {Blocks} from '../log/blocks.ts';
import type {LogFile} from '../log/log-file.ts';
import {GuardedCopy} from '../present/guarded-lines.ts';
import {count} from '../present/words.ts';
import {CopyFile} from '../secrets/share/copy-file.ts';
import type {Trace} from '../store/trace.ts';
import {defineCommand} from './command.ts';

export const redact = defineCommand({
	operands: '',
	does: 'A copy of the log that is fit to share',
	about: `The copy keeps Terraform's own messages and graphs, each call's method, URL
and status, and the errors. Bodies, headers, values and providers' free text
become [withheld]. It has the same lines, and gives the same answers.`,
	flags: {keepBodies: {help: 'Keep everything, and mask only what looks secret'}},
	formats: [],
	examples: ['tftrace redact trace.log > safe.log', 'tftrace redact trace.log --keep-bodies > read-me-first.log'],
	async run({read, open, flags}) {
		return {pieces: flags.keepBodies ? withBodies(await read()) : await withoutBodies(open())};
	},
});

function* withBodies(trace: Trace): Generator<string> {
	yield* masked(trace, trace.file);
	console.error('This copy keeps bodies and values, and patterns cannot find every secret.');
	console.error('Read it before you share it.');
}

async function withoutBodies(file: LogFile): Promise<Iterable<string>> {
	await file.spool?.finished;
	const copy = new CopyFile(file);
	Array.from(copy.write());
	copy.reading.check();
	return (function* () {
		yield* masked(copy.reading.trace, copy.file);
		console.error("Withheld bodies, headers, values and providers' free text.");
		console.error('Names, addresses, paths, URLs and error messages remain.');
	})();
}

/** The lines of `file`, which is the trace's own or its copy. */
function* masked(trace: Trace, file: LogFile): Generator<string> {
	const guarded = new GuardedCopy(trace);
	const blocks = new Blocks(file.fd);
	let piece = '';
	const take = ({codes}: {codes: Buffer}) => {
		const text = codes.toString('utf8', 0, codes.length - Number(!blocks.endsMidLine));
		piece = guarded.lines(text, blocks.lineCount + 1) + (blocks.endsMidLine ? '' : '\n');
		return lineCountOf(text);
	};
	while (blocks.next(take, true)) yield piece;
	if (trace.file.spool?.isRewritten) console.error("The copy is in Terragrunt's text format, not its JSON format.");
	const kinds = Array.from(guarded.counts, ([kind, times]) => `${times} × ${kind}`);
	const total = [...guarded.counts.values()].reduce((sum, times) => sum + times, 0);
	console.error(`Masked ${count(total, 'value')}${total > 0 ? `: ${kinds.join(', ')}` : ''}.`);
}

function lineCountOf(text: string): number {
	let lines = 1;
	for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines++;
	return lines;
}
