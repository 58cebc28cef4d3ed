import fc from 'fast-check';
import stringWidth from 'string-width';
import {expect, test} from 'vitest';
import {
	cutEnd,
	cutMiddle,
	type Line,
	lineWidth,
	padLine,
	textOf,
	widthOf,
	wrapLine,
} from '../../source/terminal/cells.ts';

const character = fc.constantFrom('a', 'b', ' ', '日', '😀', 'e\u0301', '│', '✔');
const anyLine = fc.array(fc.record({text: fc.string({unit: character}), tone: fc.constantFrom('dim', 'bad')}));
const seeded = {seed: 1, numRuns: 500};

test('widths agree with string-width', () => {
	fc.assert(
		fc.property(fc.string({unit: character}), text => widthOf(text) === stringWidth(text)),
		seeded,
	);
});

test('cuts keep tones', () => {
	const line: Line = [
		{text: 'module.network.', tone: 'dim'},
		{text: 'aws_vpc.main', tone: 'bold'},
	];
	expect(cutEnd(line, 27)).toEqual(line);
	expect(cutEnd(line, 19)).toEqual([line[0], {text: 'aws', tone: 'bold'}, {text: '…', tone: 'bold'}]);
	expect(cutMiddle(line, 19)).toEqual([{text: 'module', tone: 'dim'}, {text: '…', tone: 'dim'}, line[1]]);
});

test.each([
	['日本語です', 6, '日本…', '…です'],
	['a😀😀😀b', 4, 'a😀…', 'a…b'],
	['abe\u0301e\u0301e\u0301', 4, 'abe\u0301…', 'a…e\u0301e\u0301'],
	['abc', 1, '…', '…'],
	['abc', 0, '', ''],
	[`start${'x'.repeat(10_000_000)}the end`, 16, 'startxxxxxxxxxx…', 'start…xxxthe end'],
])('cuts whole characters (%#)', (text, width, atEnd, inMiddle) => {
	expect(textOf(cutEnd([{text}], width))).toBe(atEnd);
	expect(textOf(cutMiddle([{text}], width))).toBe(inMiddle);
});

test('a cut and padded line has exactly the width asked for', () => {
	fc.assert(
		fc.property(anyLine, fc.nat(30), (line, width) =>
			[cutEnd, cutMiddle].every(cut => lineWidth(padLine(cut(line, width), width)) === width),
		),
		seeded,
	);
});

test.each([
	['one two three', 7, ['one two', 'three']],
	['see aws_subnet.private', 8, ['see aws_', 'subnet.', 'private']],
	['  indented_word', 8, ['  indent', 'ed_word']],
	['GET example.com/api/pods', 18, ['GET example.com/', 'api/pods']],
	['worked 3s · line 12', 16, ['worked 3s', '· line 12']],
	['GetRole × 12', 10, ['GetRole', '× 12']],
	['日本語', 1, ['日', '本', '語']],
	['ab', 0, ['a', 'b']],
	['', 5, ['']],
])('wraps %j at %i', (text, width, rows) => {
	expect(wrapLine([{text}], width).map(textOf)).toEqual(rows);
});

test('wrapping fits every row and loses only spaces', () => {
	const marks = (line: Line) =>
		line.flatMap(({text, tone}) => [...text.replaceAll(' ', '')].map(letter => letter + tone));
	fc.assert(
		fc.property(anyLine, fc.integer({min: 2, max: 20}), (line, width) => {
			const rows = wrapLine(line, width);
			expect(Math.max(...rows.map(lineWidth))).toBeLessThanOrEqual(width);
			expect(marks(rows.flat())).toEqual(marks(line));
		}),
		seeded,
	);
});
