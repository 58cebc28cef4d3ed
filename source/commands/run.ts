import {InputError} from '../log/input-error.ts';
import {type LogFile, openLogFile} from '../log/log-file.ts';
import {type Reading, readWhole} from '../open.ts';
import {Guard} from '../present/guard.ts';
import {type Command, type Flags, NotFound, UsageError} from './command.ts';
import {print, render} from './print.ts';

const commonFlags = ['json', 'format', 'reveal'];
/** Terraform exits at its second interrupt, so by the third there is nothing left to protect. */
const interruptsToOutlast = 2;

export function checkFlags(name: string, allowed: readonly string[], flags: Flags): void {
	for (const [flag, value] of Object.entries(flags)) {
		const isGiven = Array.isArray(value) ? value.length > 0 : value !== undefined;
		if (isGiven && !allowed.includes(flag) && !commonFlags.includes(flag))
			throw new UsageError(`${name} takes no --${flag}; see tftrace --help.`);
	}
}

/** Ctrl-C reaches Terraform too, and a broken pipe would kill it while it stops gracefully. */
export function openLog(path: string): LogFile {
	const file = openLogFile(path);
	if (!file.spool?.isPipe) return file;
	let interrupts = 0;
	const outlast = () => {
		if (++interrupts > interruptsToOutlast) process.exit(130);
		console.error('tftrace: Reading on until the pipe ends, so that Terraform can stop safely.');
	};
	process.on('SIGINT', outlast);
	void file.spool.finished.then(() => process.off('SIGINT', outlast));
	return file;
}

/** `fallback` is the log to read if the arguments name none. */
export async function runCommand(
	name: string,
	command: Command,
	args: string[],
	flags: Flags,
	fallback: string | undefined,
): Promise<void> {
	const words = command.operands.split(' ').filter(Boolean);
	const least = words.filter(word => !word.startsWith('[')).length;
	const most = command.operands.endsWith('...') ? Number.POSITIVE_INFINITY : words.length;
	const [path, ...operands] = args.length === least && fallback ? [fallback, ...args] : args;
	if (!path || operands.length < least || operands.length > most)
		throw new UsageError(`Usage: tftrace ${name} LOG ${command.operands}`.trimEnd());
	checkFlags(name, command.flags, flags);
	await answer(command, openLog(path), operands, flags);
}

export async function answer(
	command: Command,
	file: LogFile,
	operands: string[],
	flags: Flags,
	reading?: Reading,
): Promise<void> {
	const guard = new Guard(flags.reveal ?? false);
	const outcome = await command.run({operands, flags, guard, read: () => readWhole(file, reading)});
	await print(
		'answer' in outcome
			? [render(outcome.answer, flags.json ? 'json' : (flags.format ?? 'text'), guard)]
			: outcome.pieces,
	);
	if (outcome.problem) throw new NotFound(outcome.problem);
}

/** Says what went wrong in a sentence, and gives the exit status. A fault of our own keeps its stack trace. */
export function report(error: unknown): number {
	if (!(error instanceof InputError || error instanceof UsageError || error instanceof NotFound)) throw error;
	console.error(`tftrace: ${new Guard(false).text(error.message)}`);
	return error instanceof NotFound ? 1 : 2;
}
