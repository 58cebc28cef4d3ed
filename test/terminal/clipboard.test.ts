import {execFileSync, spawnSync} from 'node:child_process';
import {mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {sendToClipboard} from '../../source/terminal/clipboard.ts';
import {lacks} from '../helpers/tmux.ts';
import {openTerminal, useSampleApp} from './sample-app-setup.ts';

const withTmux = test.skipIf(lacks('tmux'));
const withScreen = test.skipIf(lacks('tmux', 'screen'));
const {folder, command} = useSampleApp();
const text = Array.from({length: 2000}, (_, index) => `└ aws_subnet.private["é${index}"]`).join('\n');
writeFileSync(join(folder, 'text'), text);
const app = `${command} ${join(folder, 'text')}`;
const asIfOverSsh = 'env -u TMUX -u TMUX_PANE -u STY';
let sessions = 0;

/** Copies in the sample program, checks what reached the outermost terminal, and gives its screen. */
async function copyIn(commandLine: string): Promise<string> {
	const terminal = openTerminal(commandLine);
	await terminal.waitFor('ready');
	terminal.keys('y');
	expect(await terminal.clipboard(copied => copied.length >= text.length)).toBe(text);
	const screen = await terminal.waitFor('sent: ');
	terminal.keys('q');
	await terminal.exitStatus();
	return screen;
}

function inTmux(commandLine: string, settings = ''): string {
	const socket = join(folder, `tmux-${sessions++}`);
	onTestFinished(() => void spawnSync('tmux', ['-S', socket, 'kill-server']));
	return `tmux -S ${socket} -f /dev/null -u start-server \\; ${settings} new-session '${commandLine}'`;
}

function inScreen(commandLine: string, options = ''): string {
	const sockets = join(folder, `screen-${sessions++}`);
	mkdirSync(sockets, {mode: 0o700});
	onTestFinished(() => void spawnSync('screen', ['-X', 'quit'], {env: {PATH: process.env.PATH, SCREENDIR: sockets}}));
	return `SCREENDIR=${sockets} screen -U -c /dev/null ${options} ${commandLine}`;
}

/** A PATH whose tmux, like those before 3.2, has no list of features and no `-w`. */
function pathWithOldTmux(): string {
	const real = execFileSync('sh', ['-c', 'command -v tmux'], {encoding: 'utf8'}).trim();
	const script = `#!/bin/sh
[ "$2" = -w ] && exit 1
[ "$1" = display-message ] && set -- "$1" "$2" "$(echo "$3" | sed 's/#{client_termfeatures}//')"
exec ${real} "$@"`;
	writeFileSync(join(folder, 'tmux'), script, {mode: 0o755});
	return `${folder}:/usr/bin:/bin`;
}

withTmux('a plain terminal', async () => {
	expect(await copyIn(app)).toContain('no advice');
});

withTmux('a default tmux on the server', async () => {
	expect(await copyIn(inTmux(app))).toContain('no advice');
});

withTmux('an old tmux on the server', async () => {
	expect(await copyIn(inTmux(`env PATH=${pathWithOldTmux()} ${app}`))).toContain('no advice');
});

withScreen('a default screen on the server', async () => {
	expect(await copyIn(inScreen(app))).toContain('no advice');
});

withScreen.each(['screen.xterm-256color', 'screen'])('screen on the laptop, as %s', async term => {
	await copyIn(inScreen(`${asIfOverSsh} TERM=${term} ${app}`));
});

withTmux.each(['tmux-256color', 'screen-256color'])(
	'tmux on the laptop, as %s, with the advised setting',
	async term => {
		const screen = await copyIn(inTmux(`${asIfOverSsh} TERM=${term} ${app}`, 'set -g set-clipboard on \\;'));
		expect(screen).toContain('set-clipboard on');
	},
);

test('a tmux that cannot be reached gives advice, and the text is still sent', () => {
	const sent: string[] = [];
	const {advice} = sendToClipboard('hi', raw => sent.push(raw), {
		PATH: process.env.PATH,
		TMUX: `${join(folder, 'gone')},1,0`,
	});
	expect(sent).toEqual(['\x1B]52;c;aGk=\x07']);
	expect(advice).toContain('tmux could not');
});
