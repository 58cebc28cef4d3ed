import {tempFile} from './logs.ts';

/** A heap that holds the facts of `crowdedLog`, and not a search index of its names. */
export const smallHeap = 'NODE_OPTIONS=--max-old-space-size=64';
export const outOfSmallHeap = /^tftrace: This log needs more than Node's 64 MB/m;

/** A log of one graph with 100,000 names, each of words of its own. */
export function crowdedLog(): string {
	const wordOf = (index: number) => index.toString(26).replace(/\d/g, digit => 'qrstuvwxyz'.charAt(Number(digit)));
	const rows = Array.from({length: 100_000}, (_, index) => {
		const word = wordOf(index);
		const address = `module.a${word}.module.b${word}.terraform_data.c${word}`;
		return `  ${address} (expand) - *terraform.nodeExpandPlannableResource\n`;
	});
	const records = [
		'[INFO]  Terraform version: 1.5.7',
		'[DEBUG] Building and walking plan graph for NormalMode',
		'[TRACE] Executing graph transform *terraform.ConfigTransformer',
		'[TRACE] Completed graph transform *terraform.ConfigTransformer with new graph:',
	];
	return tempFile(
		`${records.map(text => `2025-03-04T05:06:07.000Z ${text}\n`).join('')}${rows.sort().join('')}  ------\n`,
	);
}
