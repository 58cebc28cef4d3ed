import {Level} from '../../log/entry.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {isDestroying} from '../../terraform/address.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {isApplying} from '../../terraform/graph-kinds.ts';
import {begunIn} from '../time/begun.ts';
import {isBuiltIn} from '../verdict/ending/milestones.ts';
import {nodesOf} from '../verdict/finding.ts';
import {type Gist, gistOf, verdictOf} from '../verdict/verdict.ts';
import {actions, type Change} from './change.ts';
import type {Plan} from './plan.ts';

/**
 * What an apply made of a change. `half done` is a replacement that stopped between its two halves.
 * `skipped` was held up by a failure.
 * `begun` is not shown to be complete: it is still at work, was cut off, or is of a level that logs no ends.
 */
export const fates = ['failed', 'half done', 'begun', 'skipped', 'not reached', 'done'] as const;
export type Fate = (typeof fates)[number];

export type Applied = {fate: Fate; line: number | undefined; hasDeleted: boolean};

/** The deleting half of an instance's change, or the other. */
type Half = {address: string; deletes: boolean; line: number; isDone: boolean};

/** The fate of each change that needs work. Empty where the run did not go on to apply its plan. */
export const appliedIn = untilChanged((trace: Trace, plan: Plan): Map<Change, Applied> => {
	const {run} = plan;
	const start = applyStartOf(run);
	if (start === undefined) return new Map();
	const verdict = verdictOf(trace, run);
	const {outcome, failures, findings} = verdict;
	const failed = groupBy(
		failures.filter(({line}) => line > start),
		({node}) => node?.address.instance,
	);
	const isOver = tellsEveryFailure(verdict);
	const ended = halvesIn(trace, run, start).map(half => (isOver ? {...half, isDone: true} : half));
	const halves = groupBy(ended, ({address}) => address);
	const skips = run.walks.flatMap(walk => (walk.line > start ? walk.skips : []));
	const heldUp = [...nodesOf(skips), ...findings.flatMap(({skipped = []}) => skipped)];
	const skipped = new Set(heldUp.map(({address}) => address.instance));

	function appliedOf({node, action}: Change): Applied {
		const own = (halves.get(node.name) ?? []).filter(
			({deletes}) => action === 'replace' || deletes === (action === 'delete'),
		);
		const hasDeleted = own.some(({deletes, isDone}) => deletes && isDone);
		const hasOther = own.some(({deletes, isDone}) => !deletes && isDone);
		const [failure] = failed.get(node.name) ?? [];
		const line = own.at(-1)?.line;
		// A half that fails ends too, so the old object is only known to be gone if the next half began.
		if (failure) {
			const isCutOff = outcome === 'interrupted' && failure.line > (run.stop?.line ?? failure.line);
			const isGone = hasDeleted && own.at(-1)?.deletes === false;
			return {fate: isCutOff ? 'begun' : 'failed', line: failure.line, hasDeleted: isGone};
		}
		if (outcome === 'completed' || (action === 'replace' ? hasDeleted && hasOther : hasDeleted || hasOther))
			return {fate: 'done', line, hasDeleted};
		if (own.some(({deletes}) => !(deletes ? hasDeleted : hasOther))) return {fate: 'begun', line, hasDeleted};
		if (own.length > 0) return {fate: 'half done', line, hasDeleted};
		return {fate: skipped.has(node.name) ? 'skipped' : 'not reached', line, hasDeleted};
	}

	return new Map(plan.changes.filter(({action}) => action !== 'none').map(change => [change, appliedOf(change)]));
});

/** Terraform lets begun work end before it fails. So where each error names its node, other begun work went well. */
function tellsEveryFailure({run, outcome, ending, failures}: Gist): boolean {
	const areNamed = failures.every(({node, isInferred}) => node && !isInferred && node.address.kind === 'resource');
	const {logsErrors, filtersByLine} = capabilitiesOf(run);
	const hasEnded = ending.kind === 'reached' || havePluginsEnded(run);
	return outcome === 'failed' && hasEnded && logsErrors && filtersByLine && areNamed;
}

/** A whole log ends with the exit of the last plugin, and only plugins had work. */
function havePluginsEnded({version, level, lifecycle, end, plan}: Run): boolean {
	const isLast = lifecycle.pluginExitLine === end.line && lifecycle.livePlugins.size === 0;
	return isLast && version !== undefined && level <= Level.debug && !plan.begun.some(({node}) => isBuiltIn(node));
}

/** How many instances failed in the apply that the log of the plan lacks, as when its start is cut off. */
export function failedOffPlan(trace: Trace, plan: Plan): number {
	const start = plan.isPartial ? applyStartOf(plan.run) : undefined;
	if (start === undefined) return 0;
	const failed = nodesOf(gistOf(trace, plan.run).failures.filter(({line}) => line > start));
	const instances = new Set(failed.flatMap(({address}) => (address.kind === 'resource' ? address.instance : [])));
	for (const {node} of plan.changes) instances.delete(node.name);
	return instances.size;
}

/** How many changes need work, if the run applied them all with no error, and else zero. It spares `appliedIn`. */
export function doneInFull(trace: Trace, {run, counts}: Plan): number {
	const {outcome, failures} = gistOf(trace, run);
	if (outcome !== 'completed' || failures.length > 0 || applyStartOf(run) === undefined) return 0;
	return actions.reduce((sum, action) => sum + (action === 'none' ? 0 : counts[action]), 0);
}

function applyStartOf({walks, console, plan}: Run): number | undefined {
	const walk = walks.at(-1)?.kind === 'graph' ? undefined : walks.findLast(({kind}) => isApplying(kind));
	const reported = console.progress.find(({operation}) => ['create', 'update', 'delete'].includes(operation));
	const first = walk?.line ?? plan.begun[0]?.line ?? (reported?.start ?? reported?.latest)?.line;
	return first === undefined ? undefined : first - 1;
}

/** From the log's visits, its lines that begin a change, and the console, in the order of the file. */
function halvesIn(trace: Trace, run: Run, start: number): Half[] {
	const {logsSlots, logsStoppedWork} = capabilitiesOf(run);
	const trustedUntil = (logsStoppedWork ? undefined : run.stop?.line) ?? Number.POSITIVE_INFINITY;
	const walks = run.walks.filter(walk => walk.line > start && isApplying(walk.kind));
	const visits = walks.flatMap(walk => walk.visits);
	const begun = run.plan.begun.filter(({line}) => line > start);
	const hasBegun = new Set(begun.map(({node, action}) => `${node.name} ${action === 'delete'}`));
	const visited = visits.flatMap(({node: {address}, isInstance, line, endLine}) => {
		const deletes = isDestroying(address.role);
		// A visit that waits for a slot, or that a stop turns away, has done nothing.
		const needsStart = logsSlots && address.kind === 'resource' && address.role !== 'forget';
		const isAtWork = isInstance && (!needsStart || hasBegun.has(`${address.instance} ${deletes}`));
		return isAtWork
			? {address: address.instance, deletes, line: endLine || line, isDone: endLine > 0 && endLine < trustedUntil}
			: [];
	});
	const reported = run.console.progress
		.filter(({operation, latest}) => latest.line > start && operation !== 'refresh' && operation !== 'import')
		.map(({node, operation, latest, state}) => ({
			address: node.name,
			deletes: operation === 'delete',
			line: latest.line,
			isDone: state === 'done',
		}));
	// Below trace level no line ends a change, but one that waits for it cannot begin before it has ended well.
	const followed = walks.flatMap(walk => begunIn(trace, walk)).filter(({end}) => end?.by === 'successor');
	const endedStarts = new Set(followed.map(work => work.start.line));
	const started = begun.map(({node, action, line}) => ({
		address: node.name,
		deletes: action === 'delete',
		line,
		isDone: endedStarts.has(line),
	}));
	return [...visited, ...reported, ...started].sort((a, b) => a.line - b.line);
}
