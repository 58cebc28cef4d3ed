import {join} from 'node:path';
import {quote} from 'shell-quote';
import {describe, expect, test} from 'vitest';
import {lacks} from '../helpers/tmux.ts';
import {exploreExample, openTerminal, scratchFolder, tftrace} from './product.ts';
import {copyLaunchChain, exampleLog, failure, resizeAndRedraw} from './story.ts';

const small = {columns: 80, rows: 24};
const colour = /\x1B\[(\d+;)*(3[0-8]|4[0-8]|9[0-7]|10[0-7])[;m]/;

describe.skipIf(lacks('tmux'))('the explorer', () => {
	test('at 80x24 shows the cause, jumps to a resource and copies its chain', async () => {
		const terminal = openTerminal(exploreExample, small);
		await terminal.waitFor(/password authentication.*q quit/s);
		expect(terminal.captureStyled()).toMatch(colour);
		expect(await copyLaunchChain(terminal)).toContain('└─ module.database.terraform_data.migration');
		await terminal.waitFor(/Sent .* clipboard/);
		terminal.keys('q');
		expect(await terminal.exitStatus()).toBe(0);
	});

	test('takes the whole story in one chunk of keys', async () => {
		const terminal = openTerminal(exploreExample, small);
		await terminal.waitFor(failure);
		terminal.type('/launch conf\ry');
		expect(await terminal.clipboard()).toMatch(/^Dependencies of \S+launch_configuration\n/);
	});

	test('acts on the whole log with keys that were typed before it was read', async () => {
		const terminal = openTerminal(`sleep 0.5; gzip < ${quote([exampleLog])} > "$T.gz"; ${tftrace} "$T.gz"`, {
			env: {T: join(scratchFolder(), 'log')},
		});
		terminal.type('y');
		expect(await terminal.clipboard()).toMatch(/^Dependencies of \S+migration\n.*apply graph/);
	});

	test('follows a resize, and survives a tiny one', async () => {
		const terminal = openTerminal(exploreExample, small);
		await terminal.waitFor(failure);
		await resizeAndRedraw(terminal, 160, 45);
		terminal.resize(12, 3);
		await resizeAndRedraw(terminal, 80, 24);
		await copyLaunchChain(terminal);
	});

	test('with NO_COLOR has no colour, and marks still tell the states apart', async () => {
		const terminal = openTerminal(exploreExample, {...small, env: {NO_COLOR: '1'}});
		const screen = await terminal.waitFor(/failed: .*q quit/s);
		for (const mark of ['✖', '✔', '○', '❯']) expect(screen).toContain(mark);
		expect(terminal.captureStyled()).not.toMatch(colour);
		await copyLaunchChain(terminal);
	});

	test('with LC_ALL=C draws every view in ASCII', async () => {
		const terminal = openTerminal(exploreExample, {...small, env: {LC_ALL: 'C'}});
		await terminal.waitFor(failure);
		for (const tab of ['2 Problems', '3 Time', '4 Log', '5 Calls', '6 Changes', '1 Graph']) {
			terminal.keys(tab.charAt(0));
			expect(await terminal.waitFor(tab)).toMatch(/^[\n -~]+$/);
		}
		await copyLaunchChain(terminal);
	});
});
