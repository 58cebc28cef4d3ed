import {execFileSync} from 'node:child_process';
import {writeFileSync} from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {quote} from 'shell-quote';
import {startTerminal, type Terminal} from '../test/helpers/tmux.ts';
import {screenToSvg, themes} from './screenshot/svg.ts';

const usage = `Usage: tsx scripts/screenshot.ts [--light] OUT.svg|OUT.png COLSxROWS LOG [KEY…]
Each KEY is a tmux key name, such as Down or Enter, or else text to type.`;
const explorer = fileURLToPath(new URL('../dist/tftrace.mjs', import.meta.url));

/** Waits until the screen stops changing. One with a running clock never does, and is taken as it is after a minute. */
async function settle(terminal: Terminal, quietMilliseconds: number) {
	const deadline = Date.now() + 60_000;
	let before: string;
	do {
		before = terminal.captureStyled();
		await sleep(quietMilliseconds);
	} while (terminal.captureStyled() !== before && Date.now() < deadline);
}

const isLight = process.argv[2] === '--light';
const [out, size = '', log, ...keys] = process.argv.slice(isLight ? 3 : 2);
const [columns, rows] = size.split('x').map(Number);
if (!out || !log || !columns || !rows) {
	console.error(usage);
	process.exit(2);
}

const terminal = startTerminal(quote([process.execPath, explorer, log]), {columns, rows});
try {
	await terminal.waitFor(/^(?!.*reading \d+%).*\S/s);
	await settle(terminal, 800);
	for (const key of keys) {
		terminal.keys(key);
		await settle(terminal, 200);
	}
	const svg = screenToSvg(terminal.captureStyled(), {columns, rows}, isLight ? themes.light : themes.dark);
	if (out.endsWith('.png')) execFileSync('rsvg-convert', ['--output', out], {input: svg});
	else writeFileSync(out, svg);
} finally {
	terminal.stop();
}
