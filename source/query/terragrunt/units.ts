import {isAbsolute} from '../../log/terragrunt/unit-names.ts';
import type {Run} from '../../store/facts/run.ts';
import type {TerragruntError, TerragruntFacts, UnitFacts} from '../../store/facts/terragrunt.ts';
import {groupBy} from '../../store/groups.ts';
import {lastOnly} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import type {Outcome} from '../verdict/finding.ts';
import {gistOf} from '../verdict/verdict.ts';
import {isHousekeeping} from './housekeeping.ts';

export type Unit = {
	/** Its folder, from the one that the units share. It is `.` for the folder that Terragrunt was run in. */
	name: string;
	/** `skipped` was never run, because of another. `waiting` is in the queue, and the log shows no more of it. */
	outcome: Outcome | 'skipped' | 'waiting';
	/** The name of the unit whose failure kept it from running. */
	blockedBy: string | undefined;
	/** Terragrunt's own reason for a failure, where the run's verdict gives none. */
	error: TerragruntError | undefined;
	/** The run that it was asked for, or else the `init` that failed. */
	run: Run | undefined;
	/** The line that shows its outcome, or else where it starts. */
	line: number;
};

/** The last execution of Terragrunt in a log. */
export type TerragruntVerdict = {
	outcome: Outcome;
	/** The line behind the outcome, where one of Terragrunt's own gives it. */
	line: number | undefined;
	/** In the order of its queue. */
	units: Unit[];
	/** Those that belong to no unit. */
	errors: TerragruntError[];
};

const hasFailed = (outcome: Unit['outcome']) => outcome === 'failed' || outcome === 'crashed';

/** Undefined unless Terragrunt ran. It reads each run's verdict, so no run's verdict may read it. */
export const terragruntOf = lastOnly((trace): TerragruntVerdict | undefined => {
	const facts = trace.store.terragrunt;
	if (!facts?.isRecognised) return undefined;
	const runs = groupBy(
		trace.store.runs.filter(({start}) => start.line >= facts.line),
		({unit}) => (unit === undefined ? undefined : facts.unitsByPrefix.get(unit)),
	);
	const unprefixed = (runs.get(undefined) ?? []).filter(run => !isHousekeeping(trace, run));
	// Once it has ended, a later run is another program's, or that of a Terragrunt too old to say anything.
	const hasEnded = (facts.failureLine ?? facts.report) !== undefined;
	if (hasEnded && unprefixed.some(({start}) => start.line > facts.lastLine)) return undefined;
	const asked = askedUnits(facts, runs);
	const nameOf = shortNames(asked);
	// With one unit, older versions add no prefix, and so do later ones when told not to.
	const runsOf = (unit: UnitFacts) => runs.get(unit) ?? (asked.length === 1 ? unprefixed : []);
	const units = asked.map(unit => unitOf(trace, facts, unit, runsOf(unit), nameOf));
	for (const unit of units) if (unit.outcome === 'waiting' && unprefixed.length > 0) unit.outcome = 'unknown';
	const placed = asked.flatMap(unit => unit.errors).filter(({place}) => place);
	// A diagnostic comes in full, and again in the closing list with its place.
	const errors = facts.errors.filter(
		({message}) => !placed.some(each => each.message.startsWith(message.replace(/^Error: /, ''))),
	);
	return {...endOf(trace, facts, units, unprefixed), units, errors};
});

export function unitsOf(trace: Trace): Unit[] {
	return terragruntOf(trace)?.units ?? [];
}

/** With one unit and no failure but its run's, the table would only repeat that run. */
export function needsTable(trace: Trace, {outcome, units, errors}: TerragruntVerdict): boolean {
	if (hasFailed(outcome) && !trace.store.runs.some(run => hasFailed(gistOf(trace, run).outcome))) return true;
	const isPlain = units.length <= 1 && errors.length === 0 && units.every(({error, run}) => run && !error);
	return !isPlain || trace.file.spool?.isRewritten === true;
}

/** Terragrunt also enters a unit only to read its outputs. */
function askedUnits(
	{units, unitsByPrefix}: TerragruntFacts,
	runs: ReadonlyMap<UnitFacts | undefined, Run[]>,
): UnitFacts[] {
	const all = [...units.values()];
	const queued = all.filter(({isQueued}) => isQueued);
	const troubled = ({end}: UnitFacts) => end !== undefined && end.result !== 'succeeded';
	if (queued.length > 0) return [...queued, ...all.filter(unit => !unit.isQueued && troubled(unit))];
	const here = units.get('');
	if (unitsByPrefix.size === 0) return all.filter(({end}) => end !== undefined);
	return all.filter(unit => troubled(unit) || (runs.has(unit) && (unit === here || !here)));
}

function shortNames(units: readonly UnitFacts[]): (unit: UnitFacts) => string {
	const parents = units.filter(({path}) => isAbsolute(path)).map(({path}) => path.replace(/[^/\\]*$/, ''));
	let shared = parents[0] ?? '';
	for (const parent of parents) while (!parent.startsWith(shared)) shared = shared.replace(/[^/\\]*.$/, '');
	return ({path}) => (path.startsWith(shared) ? path.slice(shared.length) : path) || '.';
}

function unitOf(
	trace: Trace,
	facts: TerragruntFacts,
	unit: UnitFacts,
	runs: Run[],
	nameOf: (unit: UnitFacts) => string,
): Unit {
	const {end, errors} = unit;
	const run = runs.findLast(each => !isHousekeeping(trace, each));
	const told = run && gistOf(trace, run).outcome;
	const outcome = unitOutcome(trace, facts, unit, told, runs.length > 0);
	const isTold = told !== undefined && hasFailed(told);
	const ownError = errors.find(({kind, place}) => kind === 'hook' || place) ?? errors[0];
	return {
		name: nameOf(unit),
		outcome,
		blockedBy: end?.blockedBy && nameOf(firstToFail(end.blockedBy)),
		error: hasFailed(outcome) && !isTold ? ownError : undefined,
		run,
		line: (outcome === told ? run?.start.line : end?.line) ?? run?.start.line ?? unit.line,
	};
}

/** Older versions name the unit that was waited for, which may not have run either. */
function firstToFail(unit: UnitFacts): UnitFacts {
	const chain = new Set([unit]);
	// A set is walked as it grows, and takes no unit twice.
	for (const {end} of chain) if (end?.blockedBy) chain.add(end.blockedBy);
	return [...chain].at(-1) ?? unit;
}

function unitOutcome(
	trace: Trace,
	{report, failureLine, interruptLine}: TerragruntFacts,
	{end}: UnitFacts,
	told: Outcome | undefined,
	hasBegun: boolean,
): Unit['outcome'] {
	if (end?.result === 'skipped') return 'skipped';
	if (end?.result === 'succeeded') return 'completed';
	if (end) {
		if (told === 'crashed' || told === 'interrupted') return told;
		return interruptLine !== undefined && told !== 'failed' && end.line > interruptLine ? 'interrupted' : 'failed';
	}
	const allSucceeded = report && report.succeeded > 0 && report.failed + report.skipped === 0;
	if (allSucceeded && (hasBegun || report.excluded === 0)) return 'completed';
	if (told) return told;
	if (report || failureLine) return 'unknown';
	if (!hasBegun) return 'waiting';
	return trace.isLive ? 'running' : 'unfinished';
}

/** The first of these that a unit has is Terragrunt's too, where it gives no result of its own. */
const gravestFirst = ['interrupted', 'running', 'crashed', 'failed', 'unfinished', 'unknown'] as const;

function endOf(
	trace: Trace,
	facts: TerragruntFacts,
	units: Unit[],
	unprefixed: Run[],
): Pick<TerragruntVerdict, 'outcome' | 'line'> {
	const {report, failureLine, interruptLine, errors} = facts;
	const exit = (trace.store.exit?.line ?? 0) > facts.line ? trace.store.exit : undefined;
	if (exit?.isSuccess) return {outcome: 'completed', line: exit.line};
	const outcomes = new Set(units.map(({outcome}) => outcome));
	if (interruptLine !== undefined || outcomes.has('interrupted')) return {outcome: 'interrupted', line: interruptLine};
	const countedFailure = report && report.failed + report.skipped > 0 ? report.line : undefined;
	const line = failureLine ?? countedFailure ?? (exit?.signal ? undefined : exit?.line);
	if (line !== undefined) return {outcome: 'failed', line};
	if (report && report.succeeded > 0) return {outcome: 'completed', line: report.line};
	if (errors.length > 0) outcomes.add('failed');
	if (outcomes.has('skipped')) outcomes.add('failed');
	if (outcomes.has('waiting')) outcomes.add(trace.isLive ? 'running' : 'unfinished');
	// Runs with no prefix cannot be given to units, but they still tell of the whole.
	for (const run of unprefixed) outcomes.add(gistOf(trace, run).outcome);
	if (exit) outcomes.add('unfinished');
	const gravest = gravestFirst.find(outcome => outcomes.has(outcome));
	return {outcome: gravest ?? (outcomes.has('completed') ? 'completed' : 'unknown'), line: errors[0]?.line};
}
