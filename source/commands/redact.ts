import {linesOf} from '../log/blocks.ts';
import {Guard} from '../present/guard.ts';
import {count} from '../present/words.ts';
import {Masker} from '../secrets/masker.ts';
import type {Trace} from '../store/trace.ts';
import {defineCommand} from './command.ts';

export const redact = defineCommand({
	operands: '',
	does: 'A copy of the log with secrets masked, to share',
	flags: {},
	formats: [],
	examples: ['tftrace redact trace.log > safe.log'],
	async run({read}) {
		return {pieces: redacted(await read())};
	},
});

function* redacted({text: {blocks}}: Trace): Generator<string> {
	const masker = new Masker();
	const next = new Guard(false).lines(masker);
	for (let block = 0; block < blocks.count; block++) {
		// A last line that was cut short stays so, or the copy would read as more complete than the log.
		const end = block === blocks.count - 1 && blocks.endsMidLine ? '' : '\n';
		yield linesOf(blocks.textOf(block)).map(next).join('\n') + end;
	}
	const kinds = Array.from(masker.counts, ([kind, times]) => `${times} × ${kind}`);
	const total = [...masker.counts.values()].reduce((sum, times) => sum + times, 0);
	console.error(`Masked ${count(total, 'value')}${total > 0 ? `: ${kinds.join(', ')}` : ''}.`);
	console.error('Patterns cannot find every secret; read the copy before you share it.');
}
