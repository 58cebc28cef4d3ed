import {fstatSync, readdirSync, readFileSync, readlinkSync, realpathSync} from 'node:fs';
import type {LogFile} from './log-file.ts';

const second = 1000;
/** A run may wait at a prompt for hours without a line. Past this, the search for its process is not worth its time. */
const longestSilence = 12 * 3600 * second;
/** A run at work logs at least every five seconds, at trace level. */
const longestPause = 10 * second;
const accessModeMask = 0o3;

/** Undefined where the call fails, as it does for another user's process or one that has just ended. */
function attempt<Result>(call: () => Result): Result | undefined {
	try {
		return call();
	} catch {
		return undefined;
	}
}

function isOpenForWriting(process: string, descriptor: string): boolean {
	const flags = /^flags:\s+(\d+)/m.exec(attempt(() => readFileSync(`${process}/fdinfo/${descriptor}`, 'latin1')) ?? '');
	return (Number.parseInt(flags?.[1] ?? '0', 8) & accessModeMask) !== 0;
}

function hasWriter(path: string): boolean {
	const target = attempt(() => realpathSync(path));
	const others = (attempt(() => readdirSync('/proc')) ?? []).filter(id => /^\d+$/.test(id) && id !== `${process.pid}`);
	return others.some(id =>
		attempt(() => readdirSync(`/proc/${id}/fd`))?.some(
			fd =>
				target && attempt(() => readlinkSync(`/proc/${id}/fd/${fd}`)) === target && isOpenForWriting(`/proc/${id}`, fd),
		),
	);
}

/**
 * Whether a plain file is evidently still being written. On Linux, a user's own processes show what they have open.
 * Elsewhere it takes a file that has been written to for a while and until just now, which a fresh copy has not.
 */
export function isBeingWritten({fd, path}: LogFile): boolean {
	const {mtimeMs, birthtimeMs, uid} = fstatSync(fd);
	const silence = Date.now() - mtimeMs;
	if (path === undefined || silence > longestSilence) return false;
	const seesWriters = process.platform === 'linux' && [0, uid].includes(process.getuid?.() ?? -1);
	if (seesWriters) return hasWriter(path);
	return silence < longestPause && birthtimeMs > 0 && mtimeMs - birthtimeMs > longestPause;
}
