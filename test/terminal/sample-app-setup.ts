import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {afterAll, beforeAll, onTestFinished} from 'vitest';
import {bundle, writeExecutable} from '../../scripts/build/bundle.ts';
import {startTerminal} from '../helpers/tmux.ts';

/** Bundles the sample program, alone in a temporary folder, for the tests of one file. */
export function useSampleApp(): {folder: string; command: string} {
	const folder = mkdtempSync(join(tmpdir(), 'tftrace-app-'));
	const file = join(folder, 'app.mjs');
	beforeAll(async () => writeExecutable(file, await bundle(fileURLToPath(new URL('sample-app.tsx', import.meta.url)))));
	afterAll(() => rmSync(folder, {recursive: true}));
	return {folder, command: `${process.execPath} ${file}`};
}

/** A terminal that is stopped when the test ends. */
export const openTerminal: typeof startTerminal = (command, options) => {
	const terminal = startTerminal(command, options);
	onTestFinished(terminal.stop);
	return terminal;
};
