import {mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {quote} from 'shell-quote';
import {expect, onTestFinished} from 'vitest';
import {program} from '../helpers/cli.ts';
import type {Terminal} from '../helpers/tmux.ts';
import {exampleLog} from './story.ts';

export {openTerminal} from '../terminal/sample-app-setup.ts';

/** Shell commands. */
export const tftrace = quote([process.execPath, program]);
export const exploreExample = `${tftrace} ${quote([exampleLog])}`;

export const showLineMode = 'stty -a | grep -o -- "-\\?icanon"';
/** Leaves on the screen what `expectRestored` looks for. */
export const watchingModes = (command: string) => `echo before; ${command}; status=$?; ${showLineMode}; (exit $status)`;
export const recordingPid = (file: string, command: string) =>
	quote(['sh', '-c', `echo $$ > ${quote([file])}; exec ${command}`]);
export const pidIn = (file: string) => Number(readFileSync(file, 'utf8'));

export function expectRestored(terminal: Terminal): void {
	expect(terminal.tmux('display', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1\n');
	expect(terminal.capture()).toMatch(/^icanon$/m);
	expect(terminal.capture()).not.toContain('╭');
}

/** A folder that is removed when the test ends. */
export function scratchFolder(): string {
	const folder = mkdtempSync(join(tmpdir(), 'tftrace-test-'));
	onTestFinished(() => rmSync(folder, {recursive: true, force: true}));
	return folder;
}

/** The example log, cut between two records of its apply walk, before anything fails. */
export function exampleInTwo(): [start: string, rest: string] {
	const log = readFileSync(exampleLog, 'utf8');
	const cut = log.indexOf('\n', log.indexOf('starting visit', log.indexOf('Starting graph walk: walkApply'))) + 1;
	return [log.slice(0, cut), log.slice(cut)];
}
