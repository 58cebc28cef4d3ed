// The process that runs the command and copies its console. Terraform dies of SIGPIPE, with its state unsaved, if the
// reader of its console goes away. So this process does nothing else, and outlives `tftrace`, signals and the terminal.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {closeSync, existsSync, fstatSync} from 'node:fs';
import {ConsoleCopy} from './console-copy.ts';
import {type Exit, lastLine, statusOf} from './last-line.ts';
import {openPipe} from './pipe.ts';
import {RecordingFile} from './recording-file.ts';
import {hasDetailedExitCode, loggingVariables, runsTerragrunt} from './settings.ts';
import {outliveHangup, type PassedSignal, witnessSignals} from './signals.ts';
import {TerragruntConsole} from './terragrunt-console.ts';

/** The copier gets the log already open, after the standard streams and its channel to `tftrace`. */
const logFd = 4;

/** `unfinished`: something that the command started still holds its console, and the log ends when that does. */
export type RecordingEnd = {status: number; log: 'whole' | 'incomplete' | 'unfinished'};

const stdout = 1;
const stderr = 2;
/** How long the console may stay open and idle after the command's exit before `tftrace` stops waiting for it. */
const patience = 2000;

export async function runCopier([path = '', ...words]: string[]): Promise<void> {
	// Named unlike `tftrace` and the command, so that a signal sent by name does not pass for one sent to the group.
	process.title = 'console-copier';
	outliveHangup();
	const file = new RecordingFile(logFd, path);
	const filter = runsTerragrunt(words) ? new TerragruntConsole() : undefined;
	// One pipe keeps the two streams in order, where they go to the same place.
	const out = openPipe();
	const err = !filter && isSameFile(stdout, stderr) ? out : openPipe();
	const env = file.isIncomplete ? process.env : {...process.env, ...loggingVariables(words, path)};
	const wentToGroup = witnessSignals();
	const command = spawnPastHangup(words, env, [out?.writer ?? 'pipe', err?.writer ?? 'pipe']);
	process.on('message', async (signal: PassedSignal) => {
		if (!(await wentToGroup(signal))) command.kill(signal);
	});
	for (const pipe of new Set([out, err])) if (pipe) closeSync(pipe.writer);

	const [outCopy, errCopy] = [new ConsoleCopy(stdout, file), new ConsoleCopy(stderr, file, filter)];
	const [outReader, errReader] = [out?.reader ?? command.stdout, err?.reader ?? command.stderr];
	const drained = Promise.allSettled([
		outReader && outCopy.drain(outReader),
		errReader && errReader !== outReader && errCopy.drain(errReader),
	]);
	const [code, signal] = await once(command, 'exit');
	const exit: Exit = {code, signal};
	const status = statusOf(exit);
	const waiting = setInterval(() => {
		if (!outCopy.isWriting && !errCopy.isWriting) report({status, log: 'unfinished'});
	}, patience);
	await drained;
	clearInterval(waiting);
	const facts = () => ({hasDetailedExitCode: hasDetailedExitCode(words, process.env), isIncomplete: file.isIncomplete});
	report({status, log: file.finish(() => lastLine(exit, facts(), new Date())) ? 'whole' : 'incomplete'});
}

function report(end: RecordingEnd): void {
	if (process.connected) process.send?.(end, () => process.connected && process.disconnect());
}

function isSameFile(one: number, other: number): boolean {
	const [first, second] = [fstatSync(one), fstatSync(other)];
	return first.dev === second.dev && first.ino === second.ino;
}

/**
 * Node resets every signal for its children, which would undo the user's `nohup`; a shell can ignore the hangup again.
 * bash is preferred because dash drops variables such as `TF_VAR_a-b`, and as `sh` it reads no start-up file.
 */
function spawnPastHangup(words: string[], env: NodeJS.ProcessEnv, outputs: (number | 'pipe')[]) {
	const shell = existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
	return spawn(shell, ['-c', 'trap "" HUP; exec "$@"', 'tftrace', ...words], {
		argv0: 'sh',
		env,
		stdio: ['inherit', ...outputs],
	});
}
