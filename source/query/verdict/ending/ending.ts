import {Level} from '../../../log/entry.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isApplying, isPlanning} from '../../../terraform/graph-kinds.ts';
import {type EarlyEnd, earlyEndOf} from './early-ends.ts';
import {isProvidersOnly, orderlyEnd} from './milestones.ts';
import * as open from './open-work.ts';
import * as signs from './signs.ts';

/** Why a log cannot show how its run ended. */
export type Blindness =
	/** The line that shows it is below the log's level. */
	| 'level'
	/** The command logs neither its end nor its errors. */
	| 'command'
	/** The version logs no errors at this level. */
	| 'version'
	/** Its last work ends with no line at this level. */
	| 'quiet work'
	/** Its work ended, but it still holds the state lock, so the state may not have been saved. */
	| 'unsaved'
	/** The version's level filter drops whole stretches of lines. */
	| 'filter'
	/** It ended in good order, but the lines that would tell how are not there. */
	| 'missing lines'
	/** The log is hard-wrapped, so most of its records are not read. */
	| 'wrapping'
	| 'remote';

export type Ending =
	/** The line shows its normal end. */
	| {kind: 'reached'; line: number}
	/** It ended in good order, with its work undone. */
	| EarlyEnd
	/** The log would show its end, and stops before that. */
	| {kind: 'cut'}
	| {kind: 'hidden'; by: Blindness};

type Work = 'plan' | 'apply' | 'refresh' | 'import' | 'validate' | 'other' | 'unknown';
/** `quiet` is a log of warnings, of errors or of providers alone. */
type Detail = 'trace' | 'debug' | 'info' | 'quiet';

type Row = {
	/** Any one of these lines shows the normal end. The console's closing line always does. */
	shownBy: signs.Sign[];
	/** What it means when none is there. */
	otherwise: (trace: Trace, run: Run) => Ending;
};

const cut = (): Ending => ({kind: 'cut'});
const hidden = (by: Blindness) => (): Ending => ({kind: 'hidden', by});

/** Hidden, unless the log stops where a run that ended would have said more. */
const cutIf = (wouldSayMore: open.OpenWork, by: Blindness) => (trace: Trace, run: Run) =>
	wouldSayMore(trace, run) ? cut() : hidden(by)();

const quiet: Row = {shownBy: [], otherwise: cutIf(open.awaitsCall, 'level')};
const excerpt: Row = {shownBy: [], otherwise: cutIf(open.isExcerptOpen, 'missing lines')};
const unlogged: Row = {shownBy: [], otherwise: cutIf(open.stopsMidWork, 'command')};

/** For each command and level: which line shows its normal end, and what follows when that is missing. */
const endings: Record<Work, Record<Detail, Row>> = {
	plan: {
		trace: {shownBy: [signs.planAccepted, signs.oldPlanReturned], otherwise: cut},
		debug: {shownBy: [signs.planAccepted, signs.oldPlanReturned], otherwise: cut},
		info: {shownBy: [signs.planAccepted, signs.oldPlanReturned], otherwise: cutIf(open.isPlanOpen, 'level')},
		quiet,
	},
	apply: {
		trace: {shownBy: [signs.walkReachedRoot, signs.shutDownAfterWalk], otherwise: cut},
		debug: {
			shownBy: [signs.shutDownAfterWalk, signs.pluginsExited, signs.everyChangeRecorded],
			otherwise: cutIf(open.isWalkOpen, 'quiet work'),
		},
		info: {shownBy: [signs.shutDownAfterWalk], otherwise: cutIf(open.hasYetToPlan, 'level')},
		quiet,
	},
	refresh: {
		trace: {shownBy: [signs.walkReachedRoot, signs.shutDownAfterWalk], otherwise: cut},
		debug: {
			shownBy: [signs.refreshAccepted, signs.shutDownAfterWalk, signs.pluginsExited],
			otherwise: cutIf(open.isWalkOpen, 'quiet work'),
		},
		info: quiet,
		quiet,
	},
	import: {
		trace: {shownBy: [signs.importWritten], otherwise: cut},
		debug: {shownBy: [signs.importWritten], otherwise: cut},
		info: {shownBy: [signs.importWritten], otherwise: cut},
		quiet,
	},
	validate: {
		trace: {shownBy: [signs.walkReachedRoot], otherwise: cut},
		debug: {shownBy: [signs.pluginsExited], otherwise: cutIf(open.isWalkOpen, 'quiet work')},
		info: quiet,
		quiet,
	},
	unknown: {trace: excerpt, debug: excerpt, info: excerpt, quiet},
	other: {trace: unlogged, debug: unlogged, info: unlogged, quiet: unlogged},
};

const workByCommand = new Map<string, Work>([
	['plan', 'plan'],
	['apply', 'apply'],
	['destroy', 'apply'],
	['refresh', 'refresh'],
	['import', 'import'],
	['validate', 'validate'],
]);

const detailByLevel = new Map<number, Detail>([
	[Level.trace, 'trace'],
	[Level.debug, 'debug'],
	[Level.info, 'info'],
]);

/** Whether the command plans, changes or checks the infrastructure, as `init`, `output` and `version` do not. */
export const isWorkingCommand = (command: string | undefined) => command === 'test' || workByCommand.has(command ?? '');

/** How the run ended, errors aside: they are findings. */
export function endingOf(trace: Trace, run: Run): Ending {
	const closing = signs.consoleClosed(trace, run);
	if (closing !== undefined) return {kind: 'reached', line: closing};
	if (run.wrappedAt !== undefined) return hidden('wrapping')();
	const early = earlyEndOf(trace, run);
	if (early) return early;
	const ending = loggedEnding(trace, run);
	const isLost = ending.kind === 'cut' && open.losesLines(run) && !open.awaitsCall(trace, run);
	return isLost ? hidden('filter')() : ending;
}

function loggedEnding(trace: Trace, run: Run): Ending {
	if (run.records === 0 || open.hasOpenVisits(run)) return cut();
	if ((run.lifecycle.remoteLine ?? run.console.remoteLine) !== undefined) return hidden('remote')();
	if (open.consoleShowsWork(run)) return cut();
	const work = workOf(run);
	const detail = isProvidersOnly(run) ? 'quiet' : (detailByLevel.get(run.level) ?? 'quiet');
	const {shownBy, otherwise} = endings[work][detail];
	const line = firstSign(shownBy, trace, run);
	if (line === undefined) {
		const ending = otherwise(trace, run);
		return ending.kind === 'cut' && orderlyEnd(run) !== undefined ? hidden('missing lines')() : ending;
	}
	if (work === 'apply' && open.holdsLock(run)) return hidden('unsaved')();
	const hidesErrors = detail !== 'trace' && !capabilitiesOf(run).logsErrors && !run.hasConsole;
	return hidesErrors ? hidden('version')() : {kind: 'reached', line};
}

function firstSign(shownBy: readonly signs.Sign[], trace: Trace, run: Run): number | undefined {
	for (const sign of shownBy) {
		const line = sign(trace, run);
		if (line !== undefined) return line;
	}
	return undefined;
}

/** A log with no start may still show what its run was doing. The tail of a walk does not: a test has walks too. */
function workOf({command, version, args, walks, applyStart, lifecycle}: Run): Work {
	if (args.some(arg => /^--?h(?:elp)?$/.test(arg))) return 'other';
	if (command !== undefined) return workByCommand.get(command) ?? 'other';
	const isWhole = ({kind, build}: Walk) => isApplying(kind) && (build !== undefined || version !== undefined);
	if (applyStart !== undefined || walks.some(isWhole)) return 'apply';
	const hasPlanned =
		(lifecycle.planReturnedLine ?? lifecycle.shutdownLine) !== undefined && walks.some(({kind}) => isPlanning(kind));
	return hasPlanned ? 'plan' : 'unknown';
}
