import {appendFileSync, existsSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {lacks} from '../helpers/tmux.ts';
import {exampleInTwo, expectRestored, openTerminal, scratchFolder, tftrace, watchingModes} from './product.ts';
import {copyLaunchChain, failure, landed} from './story.ts';

const [start, rest] = exampleInTwo();

/** Pipes in the example log from a writer that stops half-way until it is let go on. */
function openSlowPipe() {
	const folder = scratchFolder();
	writeFileSync(join(folder, 'start'), start);
	writeFileSync(join(folder, 'rest'), rest);
	const writer = 'cat start && until [ -e go ]; do sleep 0.05; done && cat rest && touch written';
	return {
		terminal: openTerminal(`cd ${folder}; ${watchingModes(`(${writer}) | ${tftrace}`)}`),
		goOn: () => writeFileSync(join(folder, 'go'), ''),
		wroteEverything: () => existsSync(join(folder, 'written')),
	};
}

describe.skipIf(lacks('tmux'))('a log that is still being written', () => {
	test('comes through a pipe while keys come from the terminal', async () => {
		const {terminal, goOn} = openSlowPipe();
		await terminal.waitFor(/live.*running/s);
		goOn();
		await copyLaunchChain(terminal);
		terminal.keys('q');
		expect(await terminal.exitStatus()).toBe(0);
		expectRestored(terminal);
	});

	test.each(['q', 'C-c'])('keeps its pipe after %s, and is summarised when it ends', async key => {
		const {terminal, goOn, wroteEverything} = openSlowPipe();
		await terminal.waitFor(/live.*running/s);
		terminal.keys(key);
		expect(await terminal.waitFor('Still reading the pipe')).not.toMatch(/╭|\[exit/);
		goOn();
		expect(await terminal.exitStatus()).toBe(0);
		expect(wroteEverything()).toBe(true);
		expect(terminal.capture()).toContain('password authentication failed');
		expectRestored(terminal);
	});

	test('in a file, updates the verdict while the selection stays', async () => {
		const log = join(scratchFolder(), 'growing.log');
		writeFileSync(log, start);
		const terminal = openTerminal(`${tftrace} ${log}`, {columns: 80, rows: 24});
		await terminal.waitFor(/^(?!.*reading \d+%).*q quit/s);
		terminal.type('/launch conf\r');
		expect(await terminal.waitFor(landed)).not.toMatch(failure);
		appendFileSync(log, rest);
		await terminal.waitFor(failure);
		expect(await terminal.waitFor('skipped: ')).toMatch(landed);
	});
});
