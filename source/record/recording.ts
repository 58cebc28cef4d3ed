import {fork} from 'node:child_process';
import {closeSync, openSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {InputError, reasonOf} from '../log/input-error.ts';
import type {RecordingEnd} from './copier.ts';
import {localTime, statusOf} from './last-line.ts';
import {copierArgument} from './settings.ts';
import {outliveHangup, passedSignals} from './signals.ts';

export type NewLog = {path: string; fd: number};

const ownerOnly = 0o600;

/** A new file that only its owner can read. By default it is in the temporary folder, where nobody commits it. */
export function createLog(chosen: string | undefined): NewLog {
	const time = localTime(new Date())
		.replace(/[-:]|\..*/g, '')
		.replace('T', '-');
	const path = resolve(chosen ?? join(tmpdir(), `tftrace-${time}-${process.pid}.log`));
	try {
		return {path, fd: openSync(path, 'ax+', ownerOnly)};
	} catch (error) {
		throw new InputError(`Cannot create ${path}: ${reasonOf(error)}; name a new file with --output. Nothing was run.`);
	}
}

/** Runs the command through the copier, and tells the copier of each signal that comes here meanwhile. */
export async function recordInto({path, fd}: NewLog, words: string[]): Promise<RecordingEnd> {
	outliveHangup();
	const onSignal = (signal: NodeJS.Signals) => copier.send(signal, () => {});
	for (const signal of passedSignals) process.on(signal, onSignal);
	const [, program = ''] = process.argv;
	const copier = fork(program, [copierArgument, path, ...words], {stdio: ['inherit', 'inherit', 'inherit', 'ipc', fd]});
	closeSync(fd);
	const end = await new Promise<RecordingEnd>((onEnd, onError) => {
		copier.on('message', onEnd);
		copier.on('error', onError);
		// The exit may be told before a message that is still in the channel, but a copier that ends well has sent one.
		copier.on('exit', (code, signal) => code === 0 || onEnd({status: statusOf({code, signal}), log: 'incomplete'}));
	});
	for (const signal of passedSignals) process.off(signal, onSignal);
	copier.unref();
	return end;
}
