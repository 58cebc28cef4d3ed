import {afterEach, expect, test, vi} from 'vitest';
import {mostCallsAtOnce} from '../../source/ui/views/calls/table.ts';
import {largeDump} from '../../source/ui/views/graph/steps/comparing.ts';
import {applyOf, banner, line, shutdown, step} from '../answers/synthetic.ts';
import {applyWalk, writerOf} from '../calls/logs.ts';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {openText} from '../helpers/logs.ts';

const openLines = (...parts: (string | string[])[]) => openText(`${parts.flat().join('\n')}\n`);

afterEach(() => vi.restoreAllMocks());

test('many calls are worked out between keys, and no part of the answer shows before the whole', async () => {
	const {fields} = writerOf('aws');
	const requests = Array.from({length: mostCallsAtOnce + 1}, (_, index) =>
		fields(
			'HTTP Request Sent',
			`http.method=POST http.url=https://example.com/ rpc.method=${index % 2 ? 'Odd' : 'Even'}`,
		),
	);
	const explorer = openExplorer(await openLines(banner('apply'), applyWalk, requests));
	// A slow machine, on which each part of the work takes ten milliseconds.
	let now = Date.now();
	vi.spyOn(Date, 'now').mockImplementation(() => (now += 10));

	const waiting = explorer.press('5', `fodd${key.enter}`).glimpse();
	expect(waiting).toContain('Working out');
	expect(waiting).not.toContain('request');
	expect(explorer.press('?').glimpse()).toContain('╭ Keys');
	expect(explorer.press('q').screen()).toContain('Calls · 4,000 requests · "odd"');
});

test("a large build's steps get their figures a few frames later", async () => {
	const [start = '', ...rest] = applyOf(line(largeDump));
	const trace = await openLines(banner('apply'), start, step('Config', line(largeDump - 7)), rest, shutdown);
	const explorer = openExplorer(trace, {columns: 160});
	expect(explorer.glimpse()).not.toContain('+7');
	expect(explorer.screen()).toMatch(/Reference +\+7 \+7→/);
});
