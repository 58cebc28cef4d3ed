import xterm from '@xterm/headless';
import fc from 'fast-check';
import {assert, expect, test} from 'vitest';
import {cutEnd} from '../../source/terminal/cells.ts';
import {diffFrames} from '../../source/terminal/frame-diff.ts';
import {paint} from '../../source/terminal/paint.ts';

const size = {columns: 24, rows: 3};
const span = fc.record({
	text: fc.string({unit: fc.constantFrom('a', 'a', ' ', '       ', '日', 'e\u0301', '│')}),
	tone: fc.constantFrom('plain', 'plain', 'dim', 'bad', 'match'),
});
const row = fc
	.tuple(fc.array(span, {maxLength: 4}), fc.constantFrom(undefined, 'focused'))
	.map(([line, selected]) => paint(cutEnd(line, size.columns), {colour: true, unicode: true}, selected));

async function screenAfter(output: string) {
	const terminal = new xterm.Terminal({cols: size.columns, rows: size.rows, allowProposedApi: true});
	await new Promise<void>(resolve => terminal.write(`\x1B[?7l${output}`, resolve));
	return Array.from({length: size.rows * size.columns}, (_, index) => {
		const cell = terminal.buffer.active.getLine(Math.floor(index / size.columns))?.getCell(index % size.columns);
		assert(cell);
		const shown = [cell.getChars() || ' ', cell.isUnderline(), cell.isInverse()];
		const isBlank = shown.join() === ' ,0,0';
		return isBlank ? ' ' : [...shown, cell.getFgColor(), cell.isBold(), cell.isDim()].join();
	});
}

test('a series of differences leaves a terminal showing the last frame', async () => {
	const frames = fc.array(fc.array(row, {maxLength: size.rows}), {minLength: 1, maxLength: 4});
	await fc.assert(
		fc.asyncProperty(frames, async series => {
			const differences = series.map((frame, index) => diffFrames(series[index - 1], frame, size)).join('');
			expect(await screenAfter(`stale text${differences}`)).toEqual(
				await screenAfter(series.at(-1)?.join('\r\n') ?? ''),
			);
		}),
		{seed: 1, numRuns: 300},
	);
});

test('sends only what changed', () => {
	expect(diffFrames(['same', 'step 1 of 9'], ['same', 'step 2 of 9'], size)).toBe('\x1B[2;6H2');
	expect(diffFrames(['same'], ['same'], size)).toBe('');
});

test('erases a long blank, and spends no style on one', () => {
	expect(diffFrames(['a-long-old-name |'], ['new             |'], size)).toBe('\x1B[1;1Hnew\x1B[12X');
	expect(diffFrames(['xxx'], ['\x1B[2ma\x1B[22m \x1B[2mb\x1B[22m'], size)).toBe('\x1B[2m\x1B[1;1Ha b\x1B[m');
});

test('leaves out what does not fit', () => {
	expect(diffFrames(undefined, ['abc', 'def'], {columns: 2, rows: 1})).toBe('\x1B[1;1Hab');
});
