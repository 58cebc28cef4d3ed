import {isWorkingCommand} from '../../query/verdict/ending/ending.ts';
import {type Gist, isProblem} from '../../query/verdict/verdict.ts';
import {groupBy} from '../../store/groups.ts';
import type {Trace} from '../../store/trace.ts';
import {type Line, textOf} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {bold, dim, indented, lineNote, type Row, row, spans} from '../row.ts';
import {count} from '../words.ts';
import {inOneLine} from './findings.ts';
import {headlineParts} from './headline.ts';

/** Runs that ended alike. */
type Attempts = {row: Row; runs: number; isTroubled: boolean};

export type OtherRuns = {
	/** The latest first. */
	attempts: Attempts[];
	/** The command of each run that neither plans nor applies, and shows no problem. */
	chores: string[];
};

const longestCause = 80;
const mostNumbers = 4;
const mostCommands = 4;

export function otherRunsOf(trace: Trace, others: readonly Gist[], guard: Guard): OtherRuns {
	const numbers = new Map(trace.store.runs.map((run, index) => [run, index + 1]));
	const isChore = ({run, outcome, findings}: Gist) =>
		run.command !== undefined &&
		!isWorkingCommand(run.command) &&
		(outcome === 'completed' || outcome === 'unknown') &&
		!findings.some(isProblem);
	const ends = others
		.filter(gist => !isChore(gist))
		.map(gist => ({number: numbers.get(gist.run) ?? 0, ...endOf(gist, guard)}))
		.reverse();
	const attempts = [...groupBy(ends, ({words}) => textOf(words)).values()].flatMap(alike =>
		alike.slice(0, 1).map(({words, line, isTroubled}) => ({
			row: row(bold(numbersWords(alike.map(({number}) => number).reverse())), ' ', words, line),
			runs: alike.length,
			isTroubled,
		})),
	);
	return {attempts, chores: others.filter(isChore).flatMap(({run}) => run.command ?? [])};
}

/** Where not all fit, those that went wrong are kept. */
export function otherRunRows({attempts, chores}: OtherRuns, most: number): Row[] {
	const listed = new Set(attempts.toSorted((a, b) => Number(b.isTroubled) - Number(a.isTroubled)).slice(0, most));
	const rows = attempts.filter(each => listed.has(each)).map(each => each.row);
	const unlisted = attempts.reduce((sum, each) => sum + (listed.has(each) ? 0 : each.runs), 0);
	if (unlisted > 0) {
		rows.push(row(dim(`… and ${count(unlisted + chores.length, 'more run')}; --all or --run N tells them`)));
	} else if (chores.length > 0) {
		const commands = [...new Set(chores)];
		const named = [...commands.slice(0, mostCommands), ...(commands.length > mostCommands ? ['…'] : [])];
		const words = `${count(chores.length, 'run')} with no failure logged: ${named.join(', ')}`;
		if (rows.length === 0) return [row(dim(`Also ${words}`))];
		rows.push(row(dim(words)));
	}
	return rows.length === 0 ? [] : [row(dim('Other runs, the latest first:')), ...indented(rows)];
}

function endOf(gist: Gist, guard: Guard): {words: Line; line: Line; isTroubled: boolean} {
	const {outcome, subject, cause, line} = headlineParts(gist, guard);
	const {unit, command = 'run'} = gist.run;
	const opening = spans(unit ? `${unit} ${command} ` : `${command} `, outcome);
	if (!gist.findings.some(isProblem)) return {words: opening, line: [], isTroubled: false};
	const why = spans(subject, subject.length > 0 && dim(' · '), inOneLine(textOf(cause), longestCause));
	return {words: spans(opening, ': ', why), line: spans(line !== undefined && lineNote(line)), isTroubled: true};
}

function numbersWords(numbers: readonly number[]): string {
	if (numbers.length <= mostNumbers) return `#${numbers.join(', #')}`;
	return `#${numbers[0]} … #${numbers.at(-1)} (${count(numbers.length, 'run')})`;
}
