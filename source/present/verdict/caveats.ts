import {levelNames} from '../../log/entry.ts';
import {type Caveat, programOf} from '../../query/verdict/caveats.ts';
import type {Verdict} from '../../query/verdict/verdict.ts';
import {recordCommand} from '../../record/hint.ts';
import type {Run} from '../../store/facts/run.ts';
import {clockNotes} from '../time/words.ts';
import {duration} from '../words.ts';

const apart = 'Give each process its own TF_LOG_PATH.';

function record(run: Run): string {
	const program = run.unit === undefined ? programOf(run) : 'terragrunt';
	return recordCommand(`${program} ${run.command ?? 'apply'}`);
}

const words: Record<Caveat, (run: Run) => string> = {
	wrapped: run =>
		`The lines look wrapped (line ${run.wrappedAt} shows it), so graphs, times and calls are withheld, and messages ` +
		`may lack their ends. PowerShell and terminals do that; set TF_LOG_PATH, or run: ${record(run)}`,
	incomplete: () => 'The disk filled while this was recorded, so lines are missing. The exit status still holds.',
	mixed: run =>
		`Several processes wrote to this file at once (line ${run.mixedAt} shows it). Errors and dumps are real, ` +
		`but the log cannot tell whose they are, or how each process ended. ${apart}`,
	'continues in next': () => `This run's later lines are mixed into the next run's. ${apart}`,
	gaps(run) {
		const gaps = run.gaps
			.slice(0, 3)
			.map(({line, milliseconds}) => `${duration(milliseconds, run)} before line ${line}`);
		const list = [...gaps, ...(run.gaps.length > gaps.length ? ['…'] : [])].join(', ');
		return `The log has no banners and long gaps (${list}), so it likely holds several runs and has no one duration.`;
	},
	'console only': run =>
		`This is console output alone. A trace adds the graph, exact times and what the API said: ${record(run)}`,
	'no start': () => 'The log has no start, so the version and the command are unknown.',
	'low detail': run =>
		`Nothing is logged below ${levelNames[run.level]} level, so there are no dumps or visits, ` +
		`and the run's end may not show. For all of it: ${record(run)}`,
	'providers only': run => `Core logged nothing, so the log cannot show the run's end. For all of it: ${record(run)}`,
	'logs no end': run =>
		`${run.command ?? 'This command'} logs neither its end nor most of its errors; only its console tells. ` +
		`To include it: ${record(run)}`,
	'logs no errors': run =>
		`This version logs no errors below trace level, so only the console can tell. To include it: ${record(run)}`,
	'missing lines': () => 'The run ended, but the lines that would show how are not in this log.',
	'quiet work': () => 'At this level its last work ends with no line, so it may have finished or been killed.',
	'cause on console': run =>
		`The console output, which may add the cause and its file and line, is not in this log. To include it: ${record(run)}`,
	'early error': run =>
		`An error this early goes only to the console, which is not in this log. To include it: ${record(run)}`,
	'test without console': run =>
		`A failed assertion is never logged, and a failure that the test expects is. To tell them apart: ${record(run)}`,
};

/** What a run's log cannot tell, and how to record one that can. */
export function notesOf({run, caveats}: Pick<Verdict, 'run' | 'caveats'>): string[] {
	return [...caveats.map(caveat => words[caveat](run)), ...clockNotes(run)];
}
