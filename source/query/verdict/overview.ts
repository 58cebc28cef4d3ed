import type {Run} from '../../store/facts/run.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {isHousekeeping} from '../terragrunt/housekeeping.ts';
import {needsTable, type TerragruntVerdict, terragruntOf} from '../terragrunt/units.ts';
import {isWorkingCommand} from './ending/ending.ts';
import type {Outcome} from './finding.ts';
import {type Gist, gistOf, type Verdict, verdictOf} from './verdict.ts';

function didAnything(trace: Trace, run: Run): boolean {
	const {command, walks, lifecycle, console} = run;
	const hasWorked =
		walks.some(({kind}) => kind !== 'modules') || (lifecycle.operationLine ?? console.lastLine) !== undefined;
	if (hasWorked && (command === undefined || isWorkingCommand(command))) return true;
	return lifecycle.exit?.isSuccess === false || gistOf(trace, run).findings.some(({weight}) => weight === 'cause');
}

/** The last run that did anything: an `output` or a `version` after an apply says nothing of how things stand. */
export function latestRun(trace: Trace, runs: readonly Run[] = trace.store.runs): Run | undefined {
	const worked = runs.findLast(run => didAnything(trace, run));
	// A plan or an apply that logged no work may have failed at once, so an earlier success must not speak for it.
	const tried = runs.findLast(({command, args}) => isWorkingCommand(command) && !args.includes('-help'));
	const isSuperseded = worked && tried && tried.start.line > worked.start.line;
	if (isSuperseded && gistOf(trace, worked).outcome === 'completed') return tried;
	return worked ?? tried ?? runs.at(-1);
}

/** How a whole file stands. */
export type Overview = {
	outcome: Outcome;
	terragrunt: TerragruntVerdict | undefined;
	/** Whether a table of Terragrunt's units comes first. */
	leadsWithUnits: boolean;
	/** The runs to tell in full. */
	leading: Verdict[];
	/** The rest, in the order of the log, but for those that the table tells and Terragrunt's own housekeeping. */
	others: Gist[];
};

export const overviewOf = (trace: Trace, runs: readonly Run[] = trace.store.runs) => overviewOfRuns(trace, runs);

const overviewOfRuns = untilChanged((trace, runs: readonly Run[]): Overview => {
	const terragrunt = runs.length === trace.store.runs.length ? terragruntOf(trace) : undefined;
	const table = terragrunt && needsTable(trace, terragrunt) ? terragrunt : undefined;
	const asked = runs.length === 1 && !table ? runs : runs.filter(run => !isHousekeeping(trace, run));
	const latest = latestRun(trace, asked);
	const troubled = table?.units.flatMap(({run, outcome}) => (run && outcome !== 'completed' ? run : []));
	const leading = runs
		.filter(run => (troubled ? troubled.includes(run) : run === latest))
		.map(run => verdictOf(trace, run));
	const inTable = new Set(table?.units.map(({run}) => run));
	const others = asked.filter(run => !inTable.has(run) && (table || run !== latest)).map(run => gistOf(trace, run));
	const outcome = terragrunt?.outcome ?? leading[0]?.outcome ?? 'unknown';
	return {outcome, terragrunt, leadsWithUnits: table !== undefined, leading, others};
});

/** Whether the log can tell how long a run took. */
export const hasLength = ({hasClock, gaps}: Run) => hasClock && gaps.length === 0;
