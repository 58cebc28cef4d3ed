import {spawnSync} from 'node:child_process';
import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test as anyTest, expect} from 'vitest';
import {lacks, type Terminal, until} from '../helpers/tmux.ts';
import {openTerminal, useSampleApp} from './sample-app-setup.ts';

const test = anyTest.skipIf(lacks('tmux', 'ps'));
const {command: app} = useSampleApp();
const showModes = 'stty -a | grep -o -- "-\\?icanon"';
const thenShowModes = (command: string) => `echo before; ${command}; status=$?; ${showModes}; (exit $status)`;
const pidOf = async (terminal: Terminal) => Number(/pid (\d+)/.exec(await terminal.waitFor(/pid \d+ /))?.[1]);

function expectRestored(terminal: Terminal) {
	expect(terminal.tmux('display', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1\n');
	expect(terminal.capture()).toMatch(/^icanon$/m);
	expect(terminal.capture()).not.toContain('row 0');
}

test('fills the terminal and follows a resize, whatever CI and DEV say', async () => {
	const terminal = openTerminal(app, {columns: 54, rows: 5, env: {CI: 'true', DEV: 'true'}});
	expect((await terminal.waitFor('╯')).split('\n').slice(1, 5)).toEqual([
		'╭────────────────╮'.repeat(3),
		'│✔ row 0 日本語  │'.repeat(3),
		'│✔ row 1 日本語  │'.repeat(3),
		'╰────────────────╯'.repeat(3),
	]);
	terminal.resize(48, 4);
	expect((await terminal.waitFor('48x4')).split('\n').slice(1, 4)).toEqual([
		'╭──────────────╮'.repeat(3),
		'│✔ row 0 日本語│'.repeat(3),
		'╰──────────────╯'.repeat(3),
	]);
});

test('draws a select input over the panes', async () => {
	const terminal = openTerminal(app);
	await terminal.waitFor('ready');
	terminal.keys('m');
	expect(await terminal.waitFor('address')).toMatch(/│✔ row 0 日本語 +❯ chain +││/);
});

test('the keys of one chunk give one frame', async () => {
	const terminal = openTerminal(app);
	await terminal.waitFor('frame 1 ');
	terminal.type('j'.repeat(20));
	expect(await terminal.waitFor('selected 20')).toContain('frame 2 ');
});

test('a move in three panes sends under 1 KB and clears nothing', async () => {
	const terminal = openTerminal(app, {columns: 200, rows: 50});
	const file = join(terminal.folder, 'sent');
	await terminal.waitFor('╯');
	terminal.tmux('pipe-pane', `cat > ${file}`);
	terminal.keys('j');
	await until(() => existsSync(file) && readFileSync(file, 'utf8').endsWith('\x1B[?2026l'), terminal.capture);
	expect(readFileSync(file).length).toBeLessThan(1024);
	expect(readFileSync(file, 'utf8')).not.toMatch(/\x1B\[\d?J/);
});

test.each([
	['q', app],
	['C-c', app],
	['q', `echo log | ${app}`],
])('%s ends the program and restores the terminal (%#)', async (key, command) => {
	const terminal = openTerminal(thenShowModes(command));
	await terminal.waitFor('ready');
	terminal.keys(key);
	expect(await terminal.exitStatus()).toBe(0);
	expect(terminal.capture()).toMatch(/^before\n/);
	expectRestored(terminal);
});

test.each([
	['SIGTERM', 143],
	['SIGHUP', 129],
])('%s restores the terminal', async (signal, status) => {
	const terminal = openTerminal(thenShowModes(app));
	process.kill(await pidOf(terminal), signal);
	expect(await terminal.exitStatus()).toBe(status);
	expectRestored(terminal);
});

test.each([
	['x', 'Error: broken handler'],
	['b', 'Error: broken pane'],
])('a crash on %s prints its error on the restored terminal', async (key, message) => {
	const terminal = openTerminal(thenShowModes(app));
	await terminal.waitFor('ready');
	terminal.keys(key);
	expect(await terminal.exitStatus()).toBe(1);
	expect(terminal.capture()).toContain(message);
	expect(terminal.tmux('capture-pane', '-p', '-S', '-').length).toBeLessThan(4000);
	expectRestored(terminal);
});

test('a closed terminal leaves no process', async () => {
	const terminal = openTerminal(app);
	const pid = await pidOf(terminal);
	terminal.stop();
	const state = () => spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], {encoding: 'utf8'}).stdout.trim();
	await until(
		() => /^(Z|$)/.test(state()),
		() => `the process is still in state ${state()}`,
	);
});

test.each([
	['alone', app],
	['at the end of a running pipe', `sleep 300 | ${app}`],
])('Ctrl-Z suspends %s, and fg redraws at the new size', async (_, command) => {
	const terminal = openTerminal('bash --norc -i', {env: {HISTFILE: '/dev/null'}});
	terminal.type(`${command}\r`);
	await terminal.waitFor('ready');
	terminal.keys('C-z');
	await terminal.waitFor('Stopped');
	terminal.type(`${showModes}\r`);
	await terminal.waitFor(/^-?icanon$/m);
	expectRestored(terminal);
	terminal.resize(90, 20);
	terminal.type('fg\r');
	await terminal.waitFor('90x20');
	terminal.keys('j');
	await terminal.waitFor('selected 1');
});

test('Ctrl-Z carries on where no shell could continue the job', async () => {
	const terminal = openTerminal(app);
	await terminal.waitFor('ready');
	terminal.keys('C-z', 'j');
	expect(await terminal.waitFor('selected 1')).toContain('row 0');
});

test('plain text is one selectable line, and the key that ends it does nothing else', async () => {
	const terminal = openTerminal(app);
	await terminal.waitFor('ready');
	terminal.keys('p');
	expect(await terminal.waitFor('press any key')).not.toContain('row 0');
	expect(terminal.tmux('capture-pane', '-p', '-J')).toContain('word '.repeat(60).trim());
	terminal.keys('j');
	expect(await terminal.waitFor('selected 0 back')).toContain('row 0');
});
