import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, readFileSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {quote} from 'shell-quote';
import {describe, expect, onTestFinished, test} from 'vitest';
import {program} from '../helpers/cli.ts';
import {tempFile} from '../helpers/logs.ts';
import {lacks, startTerminal, until} from '../helpers/tmux.ts';

const standIn = fileURLToPath(new URL('stand-in.sh', import.meta.url));
const recordArguments = [program, 'record', '--output', 'run.log', '--', standIn];
const recordLine = quote([process.execPath, ...recordArguments]);
/** Longer than a signal takes to be passed on, so that a second one would have come. */
const settling = 1000;

function newRun() {
	const folder = dirname(tempFile('', 'signals'));
	const read = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');
	const waitFor = (name: string, text: string) =>
		until(
			() => read(name).includes(text),
			() => `${name} lacks "${text}":\n${read(name).slice(-500)}`,
		);
	const stop = () => writeFileSync(join(folder, 'stop'), '');
	onTestFinished(stop);
	return {
		folder,
		started: () => waitFor('run.log', 'Still creating'),
		async signals() {
			await waitFor('signals', '\n');
			await sleep(settling);
			return read('signals');
		},
		async expectNormalEnd() {
			stop();
			await waitFor('run.log', 'tftrace: command ended');
			expect(read('run.log')).toMatch(/\nError: stopped\n\S+ \[INFO] {2}tftrace: command ended: status=7\n$/);
			expect(read('state')).not.toBe('');
		},
	};
}

async function startInOwnGroup() {
	const run = newRun();
	const child = spawn(process.execPath, recordArguments, {cwd: run.folder, detached: true});
	const exited = once(child, 'exit');
	child.stdout.resume();
	await run.started();
	if (!child.pid) throw new Error('tftrace did not start.');
	return {run, child, pid: child.pid, exited};
}

describe.each(['INT', 'TERM', 'QUIT'])('SIG%s reaches the command once', name => {
	const senders: Record<string, (pid: number) => number[]> = {
		'to tftrace alone': pid => [pid],
		'to the group': pid => [-pid],
		'to tftrace and then the group, as timeout does': pid => [pid, -pid],
	};

	test.each(Object.entries(senders))('sent %s', async (_, targetsOf) => {
		const {run, pid, exited} = await startInOwnGroup();
		for (const target of targetsOf(pid)) process.kill(target, `SIG${name}`);
		expect(await run.signals()).toBe(`${name}\n`);
		await run.expectNormalEnd();
		expect(await exited).toEqual([7, null]);
	});
});

test('a signal to tftrace after one to the group is a second signal', async () => {
	const {run, pid} = await startInOwnGroup();
	process.kill(-pid, 'SIGINT');
	await run.signals();
	process.kill(pid, 'SIGINT');
	expect(await run.signals()).toBe('INT\nINT\n');
});

test('the run outlives the readers of its console', async () => {
	const {run, child, exited} = await startInOwnGroup();
	child.stdout.destroy();
	child.stderr.destroy();
	await sleep(settling);
	await run.expectNormalEnd();
	expect(await exited).toEqual([7, null]);
});

test('the run and its log outlive tftrace', async () => {
	const {run, child, exited} = await startInOwnGroup();
	child.kill('SIGKILL');
	await exited;
	await sleep(settling);
	await run.expectNormalEnd();
});

describe.skipIf(lacks('tmux'))('in a terminal', () => {
	function start(operand = '') {
		const run = newRun();
		const terminal = startTerminal(`cd ${run.folder}; trap : INT; ${recordLine} ${operand}`);
		onTestFinished(terminal.stop);
		return {run, terminal};
	}

	test('the prompt shows and is answered, and Ctrl-C arrives once', async () => {
		const {run, terminal} = start('ask');
		await terminal.waitFor('Enter a value:');
		terminal.keys('yes', 'Enter');
		await run.started();
		terminal.keys('C-c');
		expect(await run.signals()).toBe('INT\n');
		await run.expectNormalEnd();
		expect(await terminal.exitStatus()).toBe(7);
	});

	test('the run outlives the terminal', async () => {
		const {run, terminal} = start();
		await run.started();
		terminal.stop();
		await sleep(settling);
		await run.expectNormalEnd();
	});
});

const withSmallDisk = (folder: string, size: string, script: string) =>
	spawnSync(
		'unshare',
		['-rm', 'sh', '-c', `mount -t tmpfs -o size=${size} disk "$0" && cd "$0" && ${script}`, folder],
		{
			encoding: 'utf8',
		},
	);

describe.skipIf(withSmallDisk('/mnt', '1m', 'true').status !== 0)('on a disk that the log would fill', () => {
	test.each(['8m', '2m'])('of %s, the state is saved, and the log ends with the errors and the status', size => {
		const {stdout, stderr} = withSmallDisk(
			newRun().folder,
			size,
			`${recordLine} flood >/dev/null; echo "$? $(wc -c <state)"; tail -n 2 run.log`,
		);
		expect(stdout).toMatch(/^7 1000000\nError: stopped\n.* status=7 incomplete=true\n$/);
		expect(stderr).toContain('The log is incomplete');
	});
});
