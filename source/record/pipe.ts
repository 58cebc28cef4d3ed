import {execFileSync} from 'node:child_process';
import {constants, mkdtempSync, openSync, rmSync} from 'node:fs';
import {Socket} from 'node:net';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import type {Readable} from 'node:stream';

export type Pipe = {reader: Readable; writer: number};

/** A real pipe, where one can be made. Node's own are sockets, on which a script's `> /dev/stderr` fails. */
export function openPipe(): Pipe | undefined {
	let folder: string | undefined;
	try {
		folder = mkdtempSync(join(tmpdir(), 'tftrace-'));
		const path = join(folder, 'console');
		execFileSync('mkfifo', [path], {stdio: 'ignore'});
		const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
		const writer = openSync(path, 'w');
		return {reader: new Socket({fd, readable: true, writable: false}), writer};
	} catch {
		return undefined;
	} finally {
		if (folder) rmSync(folder, {recursive: true, force: true});
	}
}
