import {Level} from '../../log/entry.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Blindness, Ending} from './ending/ending.ts';
import {isProvidersOnly} from './ending/milestones.ts';
import {consoleShowsWork} from './ending/open-work.ts';
import type {Finding, Outcome} from './finding.ts';

type Known = {run: Run; outcome: Outcome; ending: Ending; findings: readonly Finding[]};

const isHiddenBy =
	(blindness: Blindness) =>
	({ending, outcome}: Known) =>
		outcome === 'unknown' && ending.kind === 'hidden' && ending.by === blindness;

const hasWalked = ({walks}: Run) => walks.some(({kind}) => kind !== 'modules');

function lacksDetail({run, outcome}: Known): boolean {
	if (run.level === Level.trace || run.level > Level.error || isProvidersOnly(run)) return false;
	// A run can fail before its first trace line.
	if (!hasWalked(run) && outcome === 'failed' && run.hasConsole) return false;
	return hasWalked(run) || run.lifecycle.operationLine !== undefined || run.level > Level.info;
}

function isVague(finding: Finding): boolean {
	if (finding.kind === 'early end' || finding.kind === 'refused graph') return true;
	if (finding.kind !== 'error' || finding.place) return false;
	// A provider's own record has all that the console would, and a message with a colon goes on to its cause.
	const hasCause = finding.detail !== '' || finding.first.rpc !== undefined || finding.message.includes(': ');
	return !hasCause || finding.nodes.length === 0;
}

const stopsEarly = (finding: Finding) => finding.kind === 'stuck' && finding.isEarly;

/** What a log cannot tell, and when that is so. */
const tests = {
	wrapped: ({run}: Known) => run.wrappedAt !== undefined,
	incomplete: ({run}: Known) => run.lifecycle.exit?.isIncomplete === true,
	mixed: ({run}: Known) => run.mixedAt !== undefined,
	'continues in next': ({run, outcome}: Known) => run.continuesInNext && outcome === 'unknown',
	gaps: ({run}: Known) => run.gaps.length > 0,
	'may lack errors': ({run, outcome}: Known) => run.records === 0 && outcome === 'unfinished' && consoleShowsWork(run),
	'console only': ({run}: Known) => run.records === 0,
	'no start': ({run}: Known) => !run.version && run.records > 0 && run.gaps.length === 0 && !isProvidersOnly(run),
	'low detail': lacksDetail,
	'providers only': ({run}: Known) => isProvidersOnly(run) && !run.hasConsole,
	'logs no end': (known: Known) => isHiddenBy('command')(known) && known.run.command !== 'test',
	'logs no errors': isHiddenBy('version'),
	'end below level': (known: Known) => isHiddenBy('level')(known) && !isProvidersOnly(known.run),
	'missing lines': isHiddenBy('missing lines'),
	'loses lines': isHiddenBy('filter'),
	'holds lock': isHiddenBy('unsaved'),
	'quiet work': isHiddenBy('quiet work'),
	'cause on console': ({run, findings}: Known) => !run.hasConsole && findings.some(isVague),
	'early error': ({run, outcome, findings}: Known) =>
		!run.hasConsole && outcome === 'unfinished' && findings.some(stopsEarly),
	'test without console': ({run}: Known) => run.command === 'test' && !run.hasConsole,
};

export type Caveat = keyof typeof tests;

export function caveatsOf(known: Known): Caveat[] {
	return (Object.keys(tests) as Caveat[]).filter(caveat => tests[caveat](known));
}

export const programOf = ({tool}: Run) => (tool === 'OpenTofu' ? 'tofu' : 'terraform');
