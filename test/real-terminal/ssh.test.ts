import {execFileSync, spawnSync} from 'node:child_process';
import {mkdirSync, readdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {gzipSync} from 'node:zlib';
import {quote} from 'shell-quote';
import {beforeAll, describe, expect, onTestFinished, test} from 'vitest';
import {program} from '../helpers/cli.ts';
import {lacksSsh, type SshServer, startSshServer} from '../helpers/ssh.ts';
import {pathOf, until} from '../helpers/tmux.ts';
import {
	exampleInTwo,
	expectRestored,
	exploreExample,
	openTerminal,
	pidIn,
	recordingPid,
	scratchFolder,
	tftrace,
	watchingModes,
} from './product.ts';
import {copyLaunchChain, exampleLog, failure, launchConfiguration, resizeAndRedraw} from './story.ts';

const isRunning = (pid: number) =>
	/^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], {encoding: 'utf8'}).stdout.trim());

function inDefaultTmux(command: string): string {
	const server = ['-S', join(scratchFolder(), 'socket'), '-f', '/dev/null'];
	onTestFinished(() => void spawnSync('tmux', [...server, 'kill-server']));
	return quote([pathOf('tmux'), ...server, 'new-session', command]);
}

describe.skipIf(lacksSsh())('over SSH', () => {
	let server: SshServer;
	beforeAll(async () => {
		server = await startSshServer();
		return server.stop;
	});

	test.each([
		{how: 'directly', wrap: (command: string) => command, statusRows: 0},
		{how: 'through a default tmux on the server', wrap: inDefaultTmux, statusRows: 1},
	])('the chain reaches the client’s clipboard $how', async ({wrap, statusRows}) => {
		const terminal = openTerminal(watchingModes(server.command(wrap(exploreExample))), {columns: 80, rows: 24});
		const expected = execFileSync(process.execPath, [program, 'deps', exampleLog, launchConfiguration], {
			encoding: 'utf8',
		});
		expect(await copyLaunchChain(terminal)).toBe(expected);
		await resizeAndRedraw(terminal, 140, 40, statusRows);
		terminal.keys('q');
		expect(await terminal.exitStatus()).toBe(0);
		expectRestored(terminal);
	});

	test.each([
		['a file', '', 'trace.log'],
		['a gzip file', '', 'trace.log.gz'],
		['an open pipe', 'tail -n +1 -f trace.log |', ''],
	])('a dropped connection while reading %s leaves no process or temporary file', async (_, pipe, file) => {
		const folder = scratchFolder();
		const [temporary, clientPid, serverPid] = [join(folder, 'tmp'), join(folder, 'client'), join(folder, 'server')];
		const log = exampleInTwo().join('');
		mkdirSync(temporary);
		writeFileSync(join(folder, 'trace.log'), log);
		writeFileSync(join(folder, 'trace.log.gz'), gzipSync(log));
		const remote = `cd ${folder}; ${pipe} TMPDIR=${temporary} ${recordingPid(serverPid, `${tftrace} ${file}`)}`;
		const terminal = openTerminal(recordingPid(clientPid, server.command(remote)));
		await terminal.waitFor(failure);
		expect(isRunning(pidIn(serverPid))).toBe(true);
		process.kill(pidIn(clientPid), 'SIGKILL');
		await until(
			() => !isRunning(pidIn(serverPid)),
			() => 'tftrace outlived its connection',
		);
		expect(readdirSync(temporary)).toEqual([]);
	});
});
