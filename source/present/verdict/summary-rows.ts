import {runLength} from '../../query/time/clock.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {hasLength, type Overview} from '../../query/verdict/overview.ts';
import {isProblem, type Verdict, verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {lineWidth} from '../../terminal/cells.ts';
import {planRows} from '../changes/headline.ts';
import type {Guard} from '../guard.ts';
import {bold, dim, indented, lineNote, type Row, row} from '../row.ts';
import {sections} from '../sections.ts';
import {count, duration, runTitle} from '../words.ts';
import {blameRows, callBehind} from './causes.ts';
import {notesOf} from './caveats.ts';
import {findingRows, findingTitle} from './findings.ts';
import {headline, outcomeLabels} from './headline.ts';
import {otherRunRows, otherRunsOf} from './other-runs.ts';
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
export function summaryRows(
	trace: Trace,
	runs: readonly Run[],
	overview: Overview,
	guard: Guard,
	showsAll: boolean,
): Row[] {
	const {terragrunt, leadsWithUnits, leading, others} = overview;
	const table = (most: number, width: number) =>
		terragrunt && leadsWithUnits ? terragruntRows(trace, terragrunt, guard, most, width) : [];
	if (showsAll) {
		const rest = runs.map(run => verdictOf(trace, run)).filter(verdict => !leading.includes(verdict));
		return sections(
			table(unlimited.most, unlimited.most),
			...[...leading, ...rest].map(verdict => runRows(trace, verdict, guard, unlimited)),
		);
	}
	const otherRuns = otherRunsOf(trace, others, guard);
	const tell = (room: Room) =>
		sections(
			table(Math.max(room.most, leastUnits), screen.columns - 2),
			...leading.slice(0, room.inFull).map(verdict => runRows(trace, verdict, guard, room)),
			otherRunRows(otherRuns, room.most + 2),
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
	const {full, rest} = Number.isFinite(most) ? choose(trace, verdict, inFull) : {full: findings, rest: []};
	// One more row would take no more room than saying that it is left out.
	const brief = rest.length <= Math.max(2, most) + 1 ? rest : rest.slice(0, Math.max(2, most));
	const untold = rest.length - brief.length;
	const briefRows = brief.flatMap(finding => [
		row(findingTitle(finding, run, guard, screen.columns * 2), lineNote(finding.line)),
		...(finding.kind === 'error' && finding.nodes.length === 1 ? indented(blameRows(trace, run, finding.first)) : []),
	]);
	const leadIsTold = findings.some(finding => isProblem(finding) || finding.kind === 'remote');
	if (untold > 0) briefRows.push(row(dim(`… and ${count(untold, 'more finding')}; --all tells everything`)));
	return sections(
		[
			row(bold(`${name}: ${runTitle(run)}`), hasLength(run) && dim(` · ${duration(runLength(run), run)}`)),
			row(leadIsTold ? outcomeLabels[outcome] : headline(verdict, guard, trace)),
		],
		...full.map(finding => findingRows(trace, run, finding, guard, most)),
		briefRows,
		// A test's last plan is only its clearing up.
		run.command === 'test' ? [] : planRows(trace, run),
		notesOf(verdict).map(note => row(dim(note))),
	);
}

/** The findings to tell in full, and those to list. Retries that a node's own rows tell of are in neither. */
function choose(trace: Trace, {run, findings}: Verdict, inFull: number): {full: Finding[]; rest: Finding[]} {
	const first = findings.slice(0, inFull).filter(({kind}, index) => index === 0 || kind !== 'warning');
	const tellsCalls = (finding: Finding) =>
		finding.kind === 'stuck' || (finding.kind === 'error' && callBehind(trace, run, finding.first) !== undefined);
	const told = new Set(first.filter(tellsCalls).flatMap(({nodes}) => nodes));
	const isNews = ({kind, nodes}: Finding) =>
		kind !== 'retry' || nodes.length === 0 || nodes.some(node => !told.has(node));
	return {full: first.filter(isNews), rest: findings.filter(finding => !first.includes(finding) && isNews(finding))};
}
