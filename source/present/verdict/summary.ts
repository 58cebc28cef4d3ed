import {lastGraphStep} from '../../query/graph/graphs.ts';
import {explainLoop} from '../../query/graph/why.ts';
import {runLength} from '../../query/time/phases.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {isProblem, type Verdict, verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {cutEnd, lineWidth} from '../../terminal/cells.ts';
import type {Answer} from '../answer.ts';
import {figureFormats} from '../graph/figure.ts';
import {hopFigure, hopJson} from '../graph/hops.ts';
import type {Guard} from '../guard.ts';
import {blank, bold, dim, type Row, row} from '../row.ts';
import {count, duration, runTitle} from '../words.ts';
import {findingJson, findingRows, findingTitle, headline, outcomeLabels} from './findings.ts';
import {report} from './report.ts';

/** An 80x24 terminal, less the prompt. */
const screen = {columns: 80, rows: 23};

export function summaryAnswer(trace: Trace, runs: readonly Run[], guard: Guard): Answer {
	const verdicts = runs.map(run => verdictOf(trace, run));
	const loops = () => verdicts.flatMap(({findings}) => findings.flatMap(finding => loopOf(trace, finding)));
	return {
		rows: () => fitted(trace, verdicts, guard),
		json: () => ({
			runs: verdicts.map(({run, outcome, findings, failed, skipped, running, notes}) => ({
				tool: run.tool.toLowerCase(),
				version: run.version,
				command: run.command,
				args: guard.args(run.args),
				unit: run.unit || undefined,
				line: run.start.line,
				ms: runLength(run),
				outcome,
				findings: findings.map(finding => ({
					...findingJson(finding, guard),
					...(finding.kind === 'cycle' && {hops: loopOf(trace, finding).map(hopJson)}),
				})),
				failed,
				skipped,
				running,
				notes,
			})),
		}),
		formats: {
			markdown: () => {
				const troubled = verdicts.filter(({findings}) => findings.some(isProblem));
				return (troubled.length > 0 ? troubled : verdicts.slice(-1))
					.map(verdict => report(trace, verdict, guard))
					.join('\n');
			},
			...(verdicts.some(({findings}) => findings.some(({kind}) => kind === 'cycle')) &&
				figureFormats(() => hopFigure(`Cycles in ${trace.name}`, loops()), guard)),
		},
	};
}

function loopOf(trace: Trace, {kind, build, nodes}: Finding) {
	return kind === 'cycle' ? explainLoop(trace, lastGraphStep(build!)!, nodes) : [];
}

/** The fullest telling that fits one screen. */
function fitted(trace: Trace, verdicts: readonly Verdict[], guard: Guard): Row[] {
	const heightOf = ({spans}: Row) => Math.max(1, Math.ceil(lineWidth(spans) / screen.columns));
	const height = (rows: Row[]) => rows.reduce((sum, each) => sum + heightOf(each), 0);
	let rows: Row[] = [];
	for (const [inFull, most, longest] of [
		[5, 6, 6],
		[3, 3, 4],
		[1, 3, 4],
		[1, 2, 3],
		[1, 1, 2],
	] as const) {
		rows = guard
			.rows(telling(trace, verdicts, guard, inFull, most))
			.map(each => ({spans: cutEnd(each.spans, screen.columns * longest)}));
		if (height(rows) <= screen.rows) return rows;
	}
	let room = screen.rows - 1;
	const head = rows.filter(each => {
		room -= heightOf(each);
		return room >= 0;
	});
	return [...head, row(dim('… more with --format markdown, --json or --run N'))];
}

function telling(trace: Trace, verdicts: readonly Verdict[], guard: Guard, inFull: number, most: number): Row[] {
	const numbers = new Map(trace.store.runs.map((run, index) => [run, index + 1]));
	const title = ({run}: Verdict) => [
		bold(`${numbers.size > 1 ? `Run ${numbers.get(run)} of ${numbers.size}` : trace.name}: ${runTitle(run)}`),
		dim(` · ${duration(runLength(run), run)}`),
	];
	const troubled = verdicts.filter(({findings}) => findings.some(isProblem)).reverse();
	const told = troubled.length > 0 ? troubled.slice(0, Math.ceil(inFull / 2)) : verdicts.slice(-1);
	const others = verdicts.filter(verdict => !told.includes(verdict));
	const listed = [
		...others.filter(({outcome}) => outcome !== 'completed'),
		...others.filter(({outcome}) => outcome === 'completed'),
	].slice(0, most * 2);
	const mostBrief = Math.max(2, most);
	const sections = told.map(verdict => {
		const {run, findings, notes, outcome} = verdict;
		const full = findings.filter(
			(finding, index) => index < inFull && (isProblem(finding) || index === 0 || finding.kind === 'retry'),
		);
		const brief = findings.filter(finding => !full.includes(finding));
		return [
			row(title(verdict)),
			row(findings.some(isProblem) ? outcomeLabels[outcome] : headline(verdict, guard)),
			...full.flatMap(finding => [blank, ...findingRows(trace, run, finding, guard, most)]),
			...(brief.length > 0 ? [blank] : []),
			...brief
				.slice(0, mostBrief)
				.map(finding => row(findingTitle(finding, run, guard), dim(` · line ${finding.line}`))),
			...(brief.length > mostBrief ? [row(dim(`… and ${count(brief.length - mostBrief, 'more finding')}`))] : []),
			...(notes.length > 0 ? [blank, ...notes.map(note => row(dim(note)))] : []),
		];
	});
	const rest = [
		...others
			.filter(verdict => listed.includes(verdict))
			.map(verdict => row(title(verdict), ' ', brieflyOf(verdict, guard))),
		...(others.length > listed.length ? [row(dim(`… and ${count(others.length - listed.length, 'more run')}`))] : []),
	];
	return [...sections, rest]
		.filter(section => section.length > 0)
		.flatMap((section, index) => (index > 0 ? [blank, ...section] : section));
}

const brieflyOf = (verdict: Verdict, guard: Guard) =>
	verdict.findings.some(isProblem) ? cutEnd(headline(verdict, guard), screen.columns) : outcomeLabels[verdict.outcome];
