import {runLength} from '../../query/time/clock.ts';
import {hasLength, overviewOf} from '../../query/verdict/overview.ts';
import {isProblem, type Verdict, verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import type {Trace} from '../../store/trace.ts';
import {type Line, lineWidth, textOf} from '../../terminal/cells.ts';
import {planRows} from '../changes/headline.ts';
import type {Guard} from '../guard.ts';
import {bold, dim, indented, type Row, row, spans} from '../row.ts';
import {sections} from '../sections.ts';
import {count, duration, runTitle} from '../words.ts';
import {notesOf} from './caveats.ts';
import {findingRows, findingTitle, withoutMiddle} from './findings.ts';
import {headline, headlineParts, outcomeLabels} from './headline.ts';
import {terragruntRows} from './units.ts';

/** An 80x24 terminal, less the prompt. */
const screen = {columns: 80, rows: 23};

/** How many findings are told in full, and the limit on each list. */
type Room = {inFull: number; most: number};

const rooms: Room[] = [
	{inFull: 5, most: 14},
	{inFull: 5, most: 6},
	{inFull: 5, most: 3},
	{inFull: 5, most: 1},
	{inFull: 3, most: 3},
	{inFull: 3, most: 1},
	{inFull: 2, most: 2},
	{inFull: 1, most: 4},
	{inFull: 1, most: 2},
];
const leastUnits = 8;
const leastRoom: Room = {inFull: 1, most: 1};
const unlimited: Room = {inFull: Number.POSITIVE_INFINITY, most: Number.POSITIVE_INFINITY};

const heightOf = (rows: readonly Row[]) =>
	rows.reduce((sum, {spans}) => sum + Math.max(1, Math.ceil(lineWidth(spans) / screen.columns)), 0);

/** The fullest telling that fits one screen. Nothing is cut off its end to make it fit. */
export function summaryRows(trace: Trace, runs: readonly Run[], guard: Guard, showsAll: boolean): Row[] {
	const {terragrunt, leadsWithUnits, leading, others} = overviewOf(trace, runs);
	const table = (most: number, width: number) =>
		terragrunt && leadsWithUnits ? terragruntRows(trace, terragrunt, guard, most, width) : [];
	if (showsAll) {
		const rest = runs.map(run => verdictOf(trace, run)).filter(verdict => !leading.includes(verdict));
		return sections(
			table(unlimited.most, unlimited.most),
			...[...leading, ...rest].map(verdict => runRows(trace, verdict, guard, unlimited)),
		);
	}
	const tell = (room: Room) =>
		sections(
			table(Math.max(room.most, leastUnits), screen.columns - 2),
			...leading.slice(0, room.inFull).map(verdict => runRows(trace, verdict, guard, room)),
			otherRunRows(trace, others, guard, room),
		);
	for (const room of rooms) {
		const rows = tell(room);
		if (heightOf(guard.rows(rows)) <= screen.rows) return rows;
	}
	return tell(leastRoom);
}

function runRows(trace: Trace, verdict: Verdict, guard: Guard, {inFull, most}: Room): Row[] {
	const {run, findings, outcome} = verdict;
	const {runs} = trace.store;
	const name = runs.length > 1 ? `Run ${runs.indexOf(run) + 1} of ${runs.length}` : trace.name;
	const isWhole = !Number.isFinite(most);
	const full = findings.filter(
		(finding, index) => isWhole || (index < inFull && (index === 0 || finding.kind !== 'warning')),
	);
	const brief = findings.slice(0, full.length + Math.max(2, most)).filter(finding => !full.includes(finding));
	const untold = findings.length - full.length - brief.length;
	const briefRows = brief.map(finding =>
		row(findingTitle(finding, run, guard, screen.columns * 2), dim(` · line ${finding.line}`)),
	);
	if (untold > 0) briefRows.push(row(dim(`… and ${count(untold, 'more finding')}; --all tells everything`)));
	return sections(
		[
			row(bold(`${name}: ${runTitle(run)}`), hasLength(run) && dim(` · ${duration(runLength(run), run)}`)),
			row(findings.some(isProblem) || outcome === 'unknown' ? outcomeLabels[outcome] : headline(verdict, guard)),
		],
		...full.map(finding => findingRows(trace, run, finding, guard, most)),
		briefRows,
		planRows(trace, run),
		notesOf(verdict).map(note => row(dim(note))),
	);
}

/** The other attempts, the latest first. Those that ended alike share a row. */
function otherRunRows(trace: Trace, others: readonly Verdict[], guard: Guard, {most}: Room): Row[] {
	const numbers = new Map(trace.store.runs.map((run, index) => [run, index + 1]));
	const ends = others.map(verdict => ({verdict, words: briefly(verdict, guard)})).reverse();
	const groups = [...groupBy(ends, ({verdict, words}) => runTitle(verdict.run) + textOf(words)).values()];
	const isTroubled = (group: typeof ends) => group.some(({verdict}) => verdict.findings.some(isProblem));
	const listed = new Set(
		[...groups.filter(isTroubled), ...groups.filter(group => !isTroubled(group))].slice(0, most + 2),
	);
	const rows = groups
		.filter(group => listed.has(group))
		.flatMap(group => {
			const own = numbersWords(group.map(({verdict}) => numbers.get(verdict.run) ?? 0).reverse());
			return group.slice(0, 1).map(({verdict, words}) => {
				const {line} = headlineParts(verdict, guard);
				const title = [verdict.run.unit, verdict.run.command].filter(Boolean).join(' ');
				return row(bold(own), ` ${title} `, words, verdict.findings.some(isProblem) && dim(` · line ${line}`));
			});
		});
	const unlisted = groups.filter(group => !listed.has(group)).flat().length;
	if (unlisted > 0) rows.push(row(dim(`… and ${count(unlisted, 'more run')}; --all or --run N tells them`)));
	return rows.length === 0 ? [] : [row(dim('Other runs, the latest first:')), ...indented(rows)];
}

function briefly(verdict: Verdict, guard: Guard): Line {
	const {outcome, subject, cause} = headlineParts(verdict, guard);
	if (!verdict.findings.some(isProblem)) return [outcome];
	return spans(outcome, ': ', subject, subject.length > 0 && dim(' · '), withoutMiddle(textOf(cause), screen.columns));
}

function numbersWords(numbers: readonly number[]): string {
	const mostNumbers = 4;
	if (numbers.length <= mostNumbers) return `#${numbers.join(', #')}`;
	return `#${numbers[0]} … #${numbers.at(-1)} (${count(numbers.length, 'run')})`;
}
