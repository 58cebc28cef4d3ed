import {explainLoop} from '../../query/graph/why.ts';
import {terragruntOf} from '../../query/terragrunt/units.ts';
import {runLength} from '../../query/time/clock.ts';
import type {Outcome} from '../../query/verdict/finding.ts';
import {hasLength, type Overview, overviewOf} from '../../query/verdict/overview.ts';
import {type Gist, gistOf, isProblem, type Verdict, verdictOf} from '../../query/verdict/verdict.ts';
import {sharedTrace} from '../../secrets/share/shared-trace.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Answer} from '../answer.ts';
import {planJson} from '../changes/headline.ts';
import {figureFormats} from '../graph/figure.ts';
import {hopFigure} from '../graph/hops.ts';
import type {Guard} from '../guard.ts';
import {fenced} from '../markdown.ts';
import {terragruntJson} from '../terragrunt/units.ts';
import {notesOf} from './caveats.ts';
import {findingJson} from './findings.ts';
import {report} from './report.ts';
import {summaryRows} from './summary-rows.ts';
import {inBrief, terragruntRows} from './units.ts';

const mostReportedUnits = 100;
const reportWidth = 200;

/** `runs` is all of the file's, or the one that was asked for. */
export function summaryAnswer(trace: Trace, runs: readonly Run[], guard: Guard, showsAll = false): Answer {
	const overview = overviewOf(trace, runs);
	const cycles = runs.flatMap(run => gistOf(trace, run).findings.filter(finding => finding.kind === 'cycle'));
	const loops = () => cycles.flatMap(({step, nodes}) => explainLoop(trace, step, nodes));
	return {
		rows: () => summaryRows(trace, runs, overview, guard, showsAll),
		json: () => ({
			outcome: outcomeJson(overview.outcome),
			live: trace.isLive,
			...(overview.terragrunt ? terragruntJson(trace, overview.terragrunt, inBrief(trace, guard)) : {units: []}),
			runs: runs.map(run => runJson(trace, verdictOf(trace, run), guard)),
		}),
		formats: {
			markdown: () =>
				[
					...unitsReport(trace, overview, guard),
					...reported(overview).map(({run}) => report(trace, verdictOf(trace, run), guard)),
				].join('\n'),
			...(cycles.length > 0 && figureFormats(() => hopFigure(`Cycles in ${trace.name}`, loops()), guard)),
		},
	};
}

/** The table is read from the log's copy for other people, like the rest of a report. */
function unitsReport(original: Trace, {leadsWithUnits, outcome}: Overview, guard: Guard): string[] {
	if (!leadsWithUnits) return [];
	guard.gather(original);
	const trace = guard.isRevealing ? original : sharedTrace(original);
	const terragrunt = terragruntOf(trace);
	const rows = terragrunt ? terragruntRows(trace, terragrunt, guard, mostReportedUnits, reportWidth) : [];
	return [`## Terragrunt run ${outcome}\n\n${fenced(guard.plain(rows))}`];
}

/** A report is of what went wrong, so a success is followed by the attempts that failed. */
function reported({leading, others}: Overview): Gist[] {
	return [...leading, ...others.filter(({findings}) => findings.some(isProblem)).reverse()];
}

/** A log that is still being written also ends mid-run; `live` tells the two apart. */
const outcomeJson = (outcome: Outcome) => (outcome === 'running' ? 'unfinished' : outcome);

function runJson(trace: Trace, verdict: Verdict, guard: Guard) {
	const {run, outcome, ending, findings, failed, skipped, running} = verdict;
	return {
		tool: run.tool.toLowerCase(),
		version: run.version,
		command: run.command,
		args: guard.args(run.args),
		unit: run.unit || undefined,
		line: run.start.line,
		ms: hasLength(run) ? runLength(run) : undefined,
		outcome: outcomeJson(outcome),
		endLine: ending.kind === 'reached' ? ending.line : undefined,
		exitStatus: run.lifecycle.exit?.status,
		findings: findings.map(finding => findingJson(trace, run, finding, guard)),
		plan: planJson(trace, run),
		failed,
		skipped,
		running,
		notes: notesOf(verdict),
	};
}
