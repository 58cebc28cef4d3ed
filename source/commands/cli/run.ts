import {type LogFile, openLogFile} from '../../log/input/log-file.ts';
import {InputError} from '../../log/input-error.ts';
import {type Reading, readWhole} from '../../open.ts';
import {Guard} from '../../present/guard.ts';
import {type Command, exitStatus, type Flags, NotFound, UsageError} from '../command.ts';
import {lightenCompiler} from './compiler.ts';
import {type Arguments, checkFlags} from './flags.ts';
import {usageOf} from './help.ts';
import {splitWords} from './operands.ts';
import {print} from './print.ts';
import {render} from './render.ts';

/** Terraform exits at its second interrupt, so by the third there is nothing left to protect. */
const interruptsToOutlast = 2;
const interruptedStatus = 130;
/** Errors are masked even under `--reveal`. */
const errorGuard = new Guard(false);

/** Ctrl-C reaches Terraform too, and a broken pipe would kill it while it stops gracefully. */
export function openLog(path: string): LogFile {
	const file = openLogFile(path);
	if (!file.spool?.isPipe) return file;
	let interrupts = 0;
	const outlast = () => {
		if (++interrupts > interruptsToOutlast) process.exit(interruptedStatus);
		console.error('tftrace: Reading on until the pipe ends, so that Terraform can stop safely.');
	};
	process.on('SIGINT', outlast);
	void file.spool.finished.then(() => process.off('SIGINT', outlast));
	return file;
}

export async function runCommand(name: string, command: Command, args: Arguments): Promise<void> {
	if (command.takesLog === false && [...args.given.keys()].some(flag => !(flag in command.flags)))
		throw new UsageError(`Put -- before the command and its flags: tftrace ${usageOf(name, command)}`);
	const flags = checkFlags(name, command, args);
	const {path, operands} = splitWords(name, command, args.words.slice(1));
	await answer(command, operands, flags, () => openLog(path));
}

export async function answer(
	command: Command,
	operands: string[],
	flags: Flags,
	open: () => LogFile,
	reading?: Reading,
): Promise<void> {
	const guard = new Guard(flags.reveal === true);
	const read = async () => {
		const file = open();
		if (!file.spool) lightenCompiler();
		const trace = await readWhole(file, reading);
		guard.watch(trace);
		errorGuard.watch(trace);
		return trace;
	};
	const reply = await command.run({operands, flags, guard, read, open});
	// Set first, since a reader that goes away ends the process.
	process.exitCode = reply.status;
	await print('answer' in reply ? render(reply.answer, String(flags.format ?? 'text'), guard) : reply.pieces);
	if (reply.problem) throw new NotFound(reply.problem);
}

/** Says what went wrong in a sentence, and gives the exit status. A fault of our own keeps its stack trace. */
export function report(error: unknown): number {
	if (!(error instanceof InputError || error instanceof UsageError || error instanceof NotFound)) throw error;
	console.error(`tftrace: ${errorGuard.text(error.message)}`);
	return error instanceof NotFound ? exitStatus.notFound : exitStatus.cannotAnswer;
}
