import {closeSync, createReadStream, fstatSync, openSync, readSync, statSync} from 'node:fs';
import {basename} from 'node:path';
import {getBOMEncoding} from '@exodus/bytes/encoding-lite.js';
import {InputError, reasonOf} from '../input-error.ts';
import {isTerragruntJson} from '../terragrunt/json-format.ts';
import {Spool} from './spool.ts';

/** Enough of a file's start to tell what it is. */
export const headBytes = 16 * 1024;

/** A seekable UTF-8 file that holds the log. */
export type LogFile = {
	name: string;
	/** The path as the user gave it. */
	given?: string;
	fd: number;
	/** Set where `fd` is the user's own file, which can grow or be replaced. */
	path?: string;
	/** Set where `fd` is a temporary copy that is being filled. */
	spool?: Spool;
};

/** Opens a path, or standard input for `-`. The input is only ever read. */
export function openLogFile(path: string): LogFile {
	if (path === '-')
		return spooled('stdin', new Spool(process.stdin, {name: 'Standard input', isPipe: !fstatSync(0).isFile()}));
	const name = basename(path);
	try {
		const stats = statSync(path);
		if (stats.isDirectory()) throw new InputError(`${path} is a directory; name the log file in it.`);
		const copy = {name: path, isPipe: !stats.isFile(), isGzip: /\.gz$/i.test(path)};
		if (!copy.isPipe && !copy.isGzip) {
			const fd = openSync(path, 'r');
			const head = headOf(fd, headBytes);
			const isUtf8 = (getBOMEncoding(head) ?? 'utf-8') === 'utf-8';
			if (isUtf8 && !isTerragruntJson(head.toString())) return {name, given: path, fd, path};
			closeSync(fd);
		}
		return {...spooled(name, new Spool(createReadStream(path, {highWaterMark: 2 ** 20}), copy)), given: path};
	} catch (error) {
		if (error instanceof InputError) throw error;
		throw new InputError(`Cannot read ${path}: ${reasonOf(error)}; check the path and its permissions.`);
	}
}

export function headOf(fd: number, bytes: number): Buffer {
	const head = Buffer.alloc(bytes);
	return head.subarray(0, readSync(fd, head, 0, bytes, 0));
}

function spooled(name: string, spool: Spool): LogFile {
	return {name, fd: spool.fd, spool};
}
