import {expect, test} from 'vitest';
import type {Line} from '../../source/terminal/cells.ts';
import {lookOf, paint} from '../../source/terminal/paint.ts';
import {toCells} from '../../source/terminal/styled-cells.ts';

const full = {colour: true, unicode: true};
const line: Line = [{text: 'a'}, {text: 'b', tone: 'dim'}, {text: 'c', tone: 'bad'}, {text: 'd', tone: 'match'}];
const stylesOf = (painted: string) => toCells(`${painted}.`).map(cell => cell.styles.join(';'));

test('tones, selections and no colour', () => {
	expect(stylesOf(paint(line, full))).toEqual(['', '2', '31', '1;35;4', '']);
	expect(stylesOf(paint(line, full, 'focused'))).toEqual(['7', '7', '7', '1;4;7', '']);
	expect(stylesOf(paint(line, full, 'unfocused'))).toEqual(['1', '1', '1;31', '1;35;4', '']);
	expect(stylesOf(paint(line, {...full, colour: false}))).toEqual(['', '2', '', '1;4', '']);
});

test('without Unicode every glyph has an ASCII stand-in of its width', () => {
	const ascii = {colour: false, unicode: false};
	expect(paint([{text: '…❯▸▾✔✖○●◐▲★↑↓→←↻·×−≈│─├└┌┐┘┤┬┴╭╮╰╯┄█▓▒░▏▶⏎┼≤≥'}], ascii)).toMatch(/^[ ->@-~]{45}$/);
	expect(paint([{text: '├ ✖ é日e\u0301'}], ascii)).toBe('| x ???e');
});

test('control characters never reach the terminal', () => {
	expect(paint([{text: 'a\n\x1B[2J\x9B'}], full)).toBe('a??[2J?');
});

test.each([
	[{LANG: 'en_US.UTF-8'}, true, true],
	[{LANG: 'en_US.utf8', NO_COLOR: '1'}, false, true],
	[{LANG: 'en_US.UTF-8', LC_ALL: 'C', TERM: 'xterm-256color'}, true, false],
	[{LANG: 'en_US.UTF-8', TERM: 'dumb'}, false, false],
	[{TERM: 'xterm-256color', NO_COLOR: ''}, true, true],
	[{TERM: 'vt100'}, true, false],
])('the look of %j', (env, colour, unicode) => {
	expect(lookOf(env)).toEqual({colour, unicode});
});
