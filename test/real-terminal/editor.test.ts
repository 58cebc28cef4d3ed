import {mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {quote} from 'shell-quote';
import {describe, expect, test} from 'vitest';
import {lacks} from '../helpers/tmux.ts';
import {exploreExample, openTerminal, scratchFolder, tftrace} from './product.ts';
import {copyLaunchChain, exampleLog, failure} from './story.ts';

/** A folder with the failed resource's file, and an editor that reads two lines. */
function project(): string {
	const folder = scratchFolder();
	mkdirSync(join(folder, 'modules/database'), {recursive: true});
	writeFileSync(join(folder, 'modules/database/main.tf'), '');
	writeFileSync(join(folder, 'editor'), 'echo "editing $*"; read first; echo "read $first"; read second');
	return folder;
}

describe.skipIf(lacks('tmux'))('e', () => {
	test.each([
		['a file', exploreExample],
		['a pipe', `cat ${quote([exampleLog])} | ${tftrace}`],
	])('on %s gives the editor every key, and comes back to the same screen', async (_, command) => {
		const terminal = openTerminal(`cd ${project()}; ${command}`, {env: {VISUAL: 'sh editor'}});
		await terminal.waitFor(failure);
		terminal.keys('r');
		const before = await terminal.waitFor('needed by');
		terminal.keys('e');
		await terminal.waitFor(/editing \+\d+ \/\S+\/modules\/database\/main\.tf/);
		terminal.type('quit\r');
		await terminal.waitFor('read quit');
		terminal.keys('Enter');
		expect(await terminal.waitFor('q quit')).toBe(before);
		await copyLaunchChain(terminal);
	});

	test('says so when the editor cannot be run', async () => {
		const terminal = openTerminal(`cd ${project()}; ${exploreExample}`, {env: {VISUAL: './no-such-editor'}});
		await terminal.waitFor(failure);
		terminal.keys('e');
		await terminal.waitFor('Cannot run ./no-such-editor');
		await copyLaunchChain(terminal);
	});
});
