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

/** `howToRecord` leads into the command that records a log without the fault. */
type Words = {text(run: Run): string; howToRecord?: string};

const withConsole = 'To include it';
const withEverything = 'For a full trace';
const mostGaps = 3;

function gapWords(run: Run): string {
	const gaps = run.gaps.slice(0, mostGaps).map(gap => `${duration(gap.milliseconds, run)} before line ${gap.line}`);
	const list = [...gaps, ...(run.gaps.length > mostGaps ? ['…'] : [])].join(', ');
	return `The log has no banners and long gaps (${list}), so it likely holds several runs and has no one duration.`;
}

const words: Record<Caveat, Words> = {
	wrapped: {
		text: run =>
			`The lines look wrapped (line ${run.wrappedAt} shows it), as PowerShell and terminals leave them. ` +
			'Graphs, times and calls are withheld, and messages may lack their ends.',
		howToRecord: 'To avoid that, set TF_LOG_PATH, or run',
	},
	incomplete: {text: () => 'The disk filled during the recording, so lines are missing. The exit status still holds.'},
	mixed: {
		text: run =>
			`Several processes wrote to this file at once (line ${run.mixedAt} shows it). Errors and dumps are real, ` +
			`but the log cannot tell whose they are, or how each process ended. ${apart}`,
	},
	'continues in next': {text: () => `This run's later lines are mixed into the next run's. ${apart}`},
	gaps: {text: gapWords},
	'may lack errors': {
		text: () => 'Errors go to standard error. If that was not captured, what seems at work may have failed.',
	},
	'console only': {
		text: () => 'This is console output alone.',
		howToRecord: "For the graph, exact times and the API's answers",
	},
	'no start': {
		text: ({command}) => `The log has no start, so the version ${command ? 'is' : 'and the command are'} unknown.`,
	},
	'low detail': {
		text: run => `Nothing is logged below ${levelNames[run.level]} level.`,
		howToRecord: withEverything,
	},
	'providers only': {
		text: () => "Only providers logged here, so the log cannot show the run's end or name its resources.",
		howToRecord: withEverything,
	},
	'logs no end': {
		text: run =>
			`${run.command ?? 'This command'} logs neither its end nor most of its errors; only its console tells.`,
		howToRecord: withConsole,
	},
	'logs no errors': {
		text: () => 'This version logs no errors below trace level, so only the console can tell.',
		howToRecord: withConsole,
	},
	'end below level': {
		text: ({lifecycle}) =>
			lifecycle.planReturnedLine === undefined
				? 'At this level, a run that ended well and one that was cut short look the same.'
				: 'The plan most likely succeeded: only a few errors, such as an invalid moved block, are not logged.',
	},
	'loses lines': {text: () => 'Above trace level this version drops stretches of its log, and here its end is lost.'},
	'holds lock': {
		text: () => 'Its work ended, but the log stops before the state lock is released, so the state may be unsaved.',
	},
	'missing lines': {text: () => 'The lines that would show how the run ended are not in this log.'},
	'quiet work': {text: () => 'Its last work ends with no line at this level, so it may have finished or been killed.'},
	'cause on console': {
		text: () => 'The console may add the cause, and is not in this log.',
		howToRecord: withConsole,
	},
	'early error': {
		text: () => 'An error this early goes only to the console, which is not in this log.',
		howToRecord: withConsole,
	},
	'test without console': {
		text: () =>
			'A failed assertion is never logged, and a failure that the test expects is. The console tells them apart.',
		howToRecord: withConsole,
	},
};

/** What a run's log cannot tell, and once, how to record one that can. */
export function notesOf({run, caveats}: Pick<Verdict, 'run' | 'caveats'>): string[] {
	const advising = caveats.includes('wrapped') ? 'wrapped' : caveats.findLast(caveat => words[caveat].howToRecord);
	const notes = caveats.filter(caveat => caveat !== advising).map(caveat => words[caveat].text(run));
	const advice = advising ? [`${words[advising].text(run)} ${words[advising].howToRecord}: ${record(run)}`] : [];
	return [...notes, ...clockNotes(run), ...advice];
}
