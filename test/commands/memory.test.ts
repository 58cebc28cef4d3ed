import {expect, test} from 'vitest';
import {shell} from '../helpers/cli.ts';
import {crowdedLog, outOfSmallHeap, smallHeap} from '../helpers/crowded-log.ts';
import {tempFile} from '../helpers/logs.ts';

test('a log too large for the heap ends with a sentence and the remedy', () => {
	const record = (text: string) => `2025-03-04T05:06:07.000Z ${text}\n`;
	const visits = Array.from({length: 300_000}, (_, index) =>
		record(`[TRACE] vertex "terraform_data.r${index}": starting visit (*terraform.NodeApplyableResourceInstance)`),
	);
	const start = record('[INFO]  Terraform version: 1.15.5') + record('[DEBUG] Starting graph walk: walkApply');
	const log = tempFile(start + visits.join(''));
	const {status, stderr} = shell('export NODE_OPTIONS=--max-old-space-size=48; tftrace summary "$1"', log);
	expect(status).toBe(2);
	expect(stderr).toMatch(/^tftrace: This log needs more than Node's 48 MB[^\n]*--max-old-space-size=192[^\n]*\n$/);
});

test('so does a question that fills the heap between two checks', () => {
	const log = crowdedLog();
	expect(shell(`export ${smallHeap}; tftrace steps "$1"`, log).status).toBe(0);
	const {status, stderr} = shell(`export ${smallHeap}; tftrace find "$1" data`, log);
	expect(status).toBe(2);
	expect(stderr).toMatch(outOfSmallHeap);
	expect(stderr.trimEnd()).not.toContain('\n');
});
