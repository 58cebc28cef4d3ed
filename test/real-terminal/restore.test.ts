import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {crowdedLog, outOfSmallHeap, smallHeap} from '../helpers/crowded-log.ts';
import {lacks, until} from '../helpers/tmux.ts';
import {
	expectRestored,
	exploreExample,
	openTerminal,
	pidIn,
	recordingPid,
	scratchFolder,
	showLineMode,
	tftrace,
	watchingModes,
} from './product.ts';
import {copyLaunchChain, failure} from './story.ts';

describe.skipIf(lacks('tmux'))('the terminal', () => {
	test.each(['q', 'C-c'])('is restored by %s', async key => {
		const terminal = openTerminal(watchingModes(exploreExample));
		await terminal.waitFor(failure);
		terminal.keys(key);
		expect(await terminal.exitStatus()).toBe(0);
		expect(terminal.capture()).toMatch(/^before\n/);
		expectRestored(terminal);
	});

	test('is restored by SIGTERM', async () => {
		const pidFile = join(scratchFolder(), 'pid');
		const terminal = openTerminal(watchingModes(recordingPid(pidFile, exploreExample)));
		await terminal.waitFor(failure);
		process.kill(pidIn(pidFile), 'SIGTERM');
		expect(await terminal.exitStatus()).toBe(143);
		expectRestored(terminal);
	});

	test('is restored when the heap is full, and the remedy is left on it', async () => {
		// The explorer makes its search index while no key is pressed.
		const terminal = openTerminal(watchingModes(`${smallHeap} ${tftrace} ${crowdedLog()}`));
		expect(await terminal.exitStatus()).toBe(2);
		expect(terminal.capture()).toMatch(outOfSmallHeap);
		expectRestored(terminal);
	});

	test('is restored by Ctrl-Z, and taken again by fg', async () => {
		const terminal = openTerminal('bash --norc -i', {env: {HISTFILE: '/dev/null'}});
		terminal.type(`${exploreExample}\r`);
		await terminal.waitFor(failure);
		terminal.keys('C-z');
		await terminal.waitFor('Stopped');
		terminal.type(`${showLineMode}\r`);
		await terminal.waitFor(/^-?icanon$/m);
		expectRestored(terminal);
		terminal.type('fg\r');
		await copyLaunchChain(terminal);
	});

	test.each([
		['a missing file', 'missing.log', undefined],
		['a directory', '.', undefined],
		['an empty file', 'empty.log', ''],
		['a binary file', 'binary.log', '\0\x01\x02'.repeat(100)],
		[
			'a state file',
			'terraform.tfstate',
			'{"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "a", "resources": []}\n',
		],
	])('is left untouched by %s', async (_, name, content) => {
		const folder = scratchFolder();
		if (content !== undefined) writeFileSync(join(folder, name), content);
		const terminal = openTerminal(`cd ${folder}; read go; ${watchingModes(`${tftrace} ${name}`)}`);
		const record = join(folder, 'sent');
		writeFileSync(record, '');
		terminal.tmux('pipe-pane', `cat >> ${record}`);
		terminal.keys('Enter');
		expect(await terminal.exitStatus()).not.toBe(0);
		const sent = await until(() => /before\r\n(.*)icanon/s.exec(readFileSync(record, 'utf8')), terminal.capture);
		expect(sent[1]).toMatch(/^tftrace: [^\x1B\n]+\r\n$/);
		expectRestored(terminal);
	});
});
