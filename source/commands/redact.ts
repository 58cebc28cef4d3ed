import type {LogFile} from '../log/input/log-file.ts';
import {GuardedCopy} from '../present/guarded-lines.ts';
import {count} from '../present/words.ts';
import {maskedCopy} from '../secrets/share/masked-copy.ts';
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
	const guarded = new GuardedCopy(trace);
	const {blocks} = trace.text;
	for (let block = 0; block < blocks.count; block++)
		yield guarded.lines(blocks.textOf(block), blocks.firstLineOf(block));
	tellMasked(trace.file, guarded.counts);
	console.error('This copy keeps bodies and values, and patterns cannot find every secret.');
	console.error('Read it before you share it.');
}

async function withoutBodies(file: LogFile): Promise<Iterable<Uint8Array>> {
	await file.spool?.finished;
	const {pieces, counts} = await maskedCopy(file);
	return (function* () {
		yield* pieces;
		tellMasked(file, counts);
		console.error("Withheld bodies, headers, values and providers' free text.");
		console.error('Names, addresses, paths, URLs and error messages remain.');
	})();
}

function tellMasked(file: LogFile, counts: ReadonlyMap<string, number>): void {
	if (file.spool?.isRewritten) console.error("The copy is in Terragrunt's text format, not its JSON format.");
	const kinds = Array.from(counts, ([kind, times]) => `${times} × ${kind}`);
	const total = [...counts.values()].reduce((sum, times) => sum + times, 0);
	console.error(`Masked ${count(total, 'value')}${total > 0 ? `: ${kinds.join(', ')}` : ''}.`);
}
