import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {gunzipSync} from 'node:zlib';
import {afterAll} from 'vitest';
import {openLogFile} from '../../source/log/input/log-file.ts';
import {readWhole} from '../../source/open.ts';
import type {Trace} from '../../source/store/trace.ts';

let scratch: string | undefined;

afterAll(() => {
	if (scratch) rmSync(scratch, {recursive: true, force: true});
	scratch = undefined;
});

export function fixturePath(name: string): string {
	return fileURLToPath(new URL(`../fixtures/${name}.log.gz`, import.meta.url));
}

export function fixtureText(name: string): string {
	return gunzipSync(readFileSync(fixturePath(name))).toString();
}

/** The path of a new file, alone in its directory. It is removed after the last test of the test file. */
export function tempFile(content: string | Uint8Array, name = 'trace.log'): string {
	scratch ??= mkdtempSync(join(tmpdir(), 'tftrace-test-'));
	const path = join(mkdtempSync(join(scratch, 'file-')), name);
	writeFileSync(path, content);
	return path;
}

export async function openPath(path: string): Promise<Trace> {
	return readWhole(openLogFile(path));
}

export function openText(text: string | Uint8Array): Promise<Trace> {
	return openPath(tempFile(text));
}

export function openFixture(name: string): Promise<Trace> {
	return openPath(fixturePath(name));
}
