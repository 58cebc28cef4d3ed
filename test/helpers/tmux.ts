import {execFileSync, spawnSync} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

type Options = {columns?: number; rows?: number; env?: Record<string, string>};
export type Terminal = ReturnType<typeof startTerminal>;

const patience = 30_000;
/** Keeps the developer's own multiplexer and colour settings out of the test. */
const {TMUX: _tmux, TMUX_PANE: _pane, STY: _screen, NO_COLOR: _noColour, ...cleanEnv} = process.env;

/** Whether to skip the tests that need these programs. Never in CI, where they must run, and so fail. */
export function lacks(...programs: string[]): boolean {
	const missing = process.env.CI === 'true' ? [] : programs.filter(program => !pathOf(program));
	if (missing.length > 0) console.warn(`Skipping tests that need ${missing.join(' and ')}.`);
	return missing.length > 0;
}

export function pathOf(program: string): string {
	return spawnSync('sh', ['-c', 'PATH=$PATH:/usr/sbin; command -v "$0"', program], {encoding: 'utf8'}).stdout.trim();
}

/** Polls until `read` gives something truthy, and returns that. */
export async function until<T>(read: () => T, describeFailure: () => string): Promise<NonNullable<T>> {
	const deadline = Date.now() + patience;
	for (;;) {
		const value = read();
		if (value) return value;
		if (Date.now() > deadline) throw new Error(describeFailure());
		await sleep(25);
	}
}

/**
 * Runs a shell command in a private tmux that plays the user's own terminal: the command sees a UTF-8 xterm, and what
 * it sends to the clipboard can be read back. The screen stays readable after the command ends, until `stop`.
 */
export function startTerminal(command: string, {columns = 120, rows = 40, env = {}}: Options = {}) {
	const folder = mkdtempSync(join(tmpdir(), 'tftrace-'));
	const server = ['-S', join(folder, 'socket'), '-f', '/dev/null', '-u'];
	const tmux = (...args: (string | number)[]) =>
		execFileSync('tmux', [...server, ...args.map(String)], {
			encoding: 'utf8',
			stdio: 'pipe',
			env: cleanEnv,
			maxBuffer: 2 ** 26,
		});
	const capture = () => tmux('capture-pane', '-p');
	const failure = (what: string) => () => `${what}; the screen shows:\n${capture()}`;
	const variables = Object.entries({TERM: 'xterm-256color', LC_ALL: 'C.UTF-8', SHELL: '/bin/sh', ...env}).map(
		([name, value]) => `${name}=${value}`,
	);
	const program = [
		'env',
		'-u',
		'TMUX',
		'-u',
		'TMUX_PANE',
		...variables,
		'sh',
		'-c',
		`${command}\necho "[exit $?]"; exec sleep 600`,
	];
	const settings = ['set', '-g', 'set-clipboard', 'on', ';', 'set', '-g', 'status', 'off', ';'];
	tmux('start-server', ';', ...settings, 'new-session', '-d', '-x', columns, '-y', rows, ...program);

	async function waitFor(expected: string | RegExp): Promise<string> {
		const showing = () => {
			const screen = capture();
			return (typeof expected === 'string' ? screen.includes(expected) : expected.test(screen)) ? screen : undefined;
		};
		return until(showing, failure(`${expected} did not appear`));
	}

	return {
		/** A temporary folder, removed by `stop`. */
		folder,
		/** Runs any tmux command on this terminal. */
		tmux,
		capture,
		/** The screen with its SGR codes and trailing spaces. */
		captureStyled: () => tmux('capture-pane', '-p', '-e', '-N'),
		/** Gives the screen that showed it. */
		waitFor,
		type: (text: string) => void tmux('send-keys', '-l', '--', text.replace(/;$/, '\\;')),
		/** tmux's names, such as `Enter`, `Down` and `C-c`. They arrive in one chunk. */
		keys: (...names: string[]) => void tmux('send-keys', '--', ...names),
		resize: (newColumns: number, newRows: number) => void tmux('resize-window', '-x', newColumns, '-y', newRows),
		/** The command's exit status, once it has ended. */
		exitStatus: async () => Number(/\[exit (\d+)]/.exec(await waitFor(/\[exit \d+]/))?.[1]),
		/** Waits for a copy, or for one that `isExpected`, and gives the latest. */
		clipboard(isExpected = (_text: string) => true): Promise<string> {
			const copied = () => {
				const text = tmux('list-buffers') && tmux('show-buffer');
				return isExpected(text) ? text : undefined;
			};
			return until(copied, failure('nothing was copied'));
		},
		stop() {
			spawnSync('tmux', [...server, 'kill-server']);
			rmSync(folder, {recursive: true, force: true});
		},
	};
}
