import {quote} from 'shell-quote';
import {openLogFile} from '../log/input/log-file.ts';
import {InputError} from '../log/input-error.ts';
import {readWhole} from '../open.ts';
import {type Guard, harmless} from '../present/guard.ts';
import {summaryAnswer} from '../present/verdict/summary.ts';
import {recordCommand} from '../record/hint.ts';
import {defineCommand, UsageError} from './command.ts';

const verdictLines = 10;

const notes = {
	incomplete: 'The log is incomplete: it was not allowed to fill the disk, or could not be written.',
	unfinished: 'Something that the command started is still running; the log ends when it does.',
};

export const record = defineCommand({
	operands: '-- CMD...',
	takesLog: false,
	does: 'Run Terraform, OpenTofu or Terragrunt, and keep its log',
	about: `You see and answer the usual console. A new file, which only you can read, gets
the trace, the console and the exit status. tftrace then prints the verdict and
exits with the command's status. Closing the terminal does not stop the run.`,
	flags: {output: {value: 'FILE', short: 'o', help: 'The new log; by default it is in the temporary folder'}},
	formats: [],
	examples: [recordCommand(), 'tftrace record --output trace.log -- terragrunt run --all plan'],
	async run({operands, flags, guard}) {
		if (process.platform === 'win32')
			throw new UsageError('record needs Linux, macOS or WSL; here, set TF_LOG=trace and TF_LOG_PATH=trace.log.');
		const {createLog, recordInto} = await import('../record/recording.ts');
		const log = createLog(flags.output);
		// Standard output belongs to the command, which may be feeding another program.
		console.error(`Recording to ${harmless(log.path)}`);
		const end = await recordInto(log, operands);
		const lines = end.log === 'unfinished' ? [] : await verdictOn(log.path, guard);
		if (end.log !== 'whole') lines.push(notes[end.log]);
		console.error(['', ...lines, `Open the log: tftrace ${harmless(quote([log.path]))}`].join('\n'));
		return {pieces: [], status: end.status};
	},
});

/** Nothing that goes wrong here may change the command's exit status. */
async function verdictOn(path: string, guard: Guard): Promise<string[]> {
	try {
		const trace = await readWhole(openLogFile(path));
		guard.watch(trace);
		const lines = guard.plain(summaryAnswer(trace, trace.store.runs, guard).rows()).split('\n');
		return lines.length > verdictLines + 2
			? [...lines.slice(0, verdictLines), '… "tftrace summary" tells the rest.', '']
			: lines;
	} catch (error) {
		return [`No verdict: ${guard.text(error instanceof InputError ? error.message : String(error))}`];
	}
}
