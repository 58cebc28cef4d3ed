import {characterWidth, type Line, type Tone} from './cells.ts';

export type Look = {colour: boolean; unicode: boolean};
export type Selection = 'focused' | 'unfocused';

/** The SGR codes that turn an attribute on and off. */
type Attribute = readonly [on: number, off: number];
const bold: Attribute = [1, 22];
const dim: Attribute = [2, 22];
const underline: Attribute = [4, 24];
const inverse: Attribute = [7, 27];

// Only the base colours, which a theme tunes to its background.
// Blue is left out: xterm's and PuTTY's is unreadable on black.
const colours: Partial<Record<Tone, number>> = {bad: 31, good: 32, warn: 33, info: 35, match: 35, accent: 36};
const defaultColour = 39;
const emphasis: Partial<Record<Tone, Attribute[]>> = {dim: [dim], bold: [bold], match: [bold, underline]};

const glyphsByStandIn = {
	'~': '…≈◐╌',
	'>': '❯▸→▶≥',
	'<': '←⏎≤◀',
	v: '▾↓',
	'^': '↑',
	'!': '▲',
	x: '✖×',
	o: '○',
	'*': '●★',
	'@': '↻',
	'-': '·−─┄',
	'|': '│├┤▏',
	'`': '└╰',
	'+': '✔┌┐┘┬┴┼╭╮╯',
	'#': '█▓◆',
	'=': '◇',
	':': '▒',
	'.': '░',
};
const standIns = new Map(
	Object.entries(glyphsByStandIn).flatMap(([ascii, glyphs]) => [...glyphs].map(glyph => [glyph, ascii] as const)),
);

export function lookOf(env: NodeJS.ProcessEnv): Look {
	const term = env.TERM ?? '';
	const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
	// SSH and containers often drop the locale.
	// The terminal is then the best witness, and one with 256 colours speaks UTF-8.
	const unicode = locale
		? /utf-?8/i.test(locale)
		: Boolean(env.TMUX) || /256color|direct|tmux|kitty|alacritty|ghostty|wezterm|foot/.test(term);
	return {colour: !env.NO_COLOR && term !== 'dumb', unicode: unicode && term !== 'dumb'};
}

/** Text with SGR codes, as wide as the line. Without colour it still uses bold, dim, underline and inverse. */
export function paint(line: Line, look: Look, selected?: Selection): string {
	let painted = '';
	for (const {text, tone = 'plain'} of line) {
		if (text) painted += attributesOf(tone, look, selected).reduce(enclose, printable(text, look));
	}
	return selected === 'focused' ? enclose(painted, inverse) : painted;
}

/** Text of the same width that this terminal can show, and that cannot move its cursor. */
export function printable(text: string, look: Look): string {
	if (look.unicode) return text.replace(/[\0-\x1F\x7F-\x9F]/g, '?');
	return text.replace(/[^ -~]/gu, glyph => standIns.get(glyph) ?? '?'.repeat(characterWidth(glyph)));
}

function attributesOf(tone: Tone, look: Look, selected?: Selection): Attribute[] {
	// Under inverse, colours and dimming would turn one bar into patches.
	if (selected === 'focused') return tone === 'dim' ? [] : (emphasis[tone] ?? []);
	const attributes = selected && tone !== 'match' ? [bold] : (emphasis[tone] ?? []);
	const colour = look.colour ? colours[tone] : undefined;
	return colour ? [...attributes, [colour, defaultColour]] : attributes;
}

function enclose(text: string, [on, off]: Attribute): string {
	return `\x1B[${on}m${text}\x1B[${off}m`;
}
