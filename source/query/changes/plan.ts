import type {Action} from '../../store/facts/plans.ts';
import type {Run} from '../../store/facts/run.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {isApplying} from '../../terraform/graph-kinds.ts';
import {type Change, inOrder, objectKey, type Sighted, type Sightings} from './change.ts';
import {originFinder} from './evidence/moves.ts';
import {reasonFinder} from './evidence/reasons.ts';
import {sightingsOf} from './evidence/sources.ts';
import {byAddressForms} from './instances.ts';

export type Counts = Record<Exclude<Action, 'none'> | 'move' | 'import', number>;

/** A run's last plan. It needs no graph, so it is cheap; `forestOf` adds the causes. */
export type Plan = Omit<Sightings, 'all'> & {
	run: Run;
	/** The run whose lines explain it: an earlier one, where this one applies the plan that it saved. */
	planner: Run;
	/** One for each object that is changed, moved or imported, by action and then by address. */
	changes: Change[];
	unchanged: Node[];
	counts: Counts;
	/** By instance, by resource and by block, the most destructive first. */
	byAddress: Map<string, Change[]>;
	/** By the same three forms of the address that they had before a move. */
	byOldAddress: Map<string, Change[]>;
};

/** Undefined where the run shows no plan. A plan with nothing to do has no changes. */
export const planOf = memo((trace: Trace, run: Run): Plan | undefined => {
	const sightings = sightingsOf(trace, run);
	if (!sightings) return undefined;
	const plan = assemble(trace, run, sightings);
	const saved = sightings.source === 'saved plan' ? savedBefore(trace, plan) : undefined;
	return saved ? {...saved, run} : plan;
}, planKey);

/** Most of a live log is its apply, during which only a late console can add to the plan. */
function planKey({store}: Trace, run: Run) {
	const {walks, plan} = run;
	const isSettled = plan.listed.length > 0 && isApplying(walks.at(-1)?.kind ?? 'graph');
	return isSettled
		? ([run, walks.length, plan.listed, plan.shown.length, run.console.plan] as const)
		: ([run, store.revision] as const);
}

export const changesOf = (trace: Trace, run: Run): Change[] => planOf(trace, run)?.changes ?? [];

/** The changes that a node stands for: its own, or those of its instances. The most destructive is first. */
export function changesAt(trace: Trace, run: Run, {address}: Node): Change[] {
	return planOf(trace, run)?.byAddress.get(address.instance) ?? [];
}

/** The changes of the objects that were at an address before a `moved` block took them elsewhere. */
export function movedAway(trace: Trace, run: Run, address: string): Change[] {
	return planOf(trace, run)?.byOldAddress.get(address) ?? [];
}

/** The last plan of the file, or under Terragrunt that of each unit. */
export function lastPlans(trace: Trace, runs: readonly Run[] = trace.store.runs): Plan[] {
	const byUnit = new Map<string | undefined, Plan>();
	for (const run of runs.toReversed()) {
		const plan = byUnit.has(run.unit) ? undefined : planOf(trace, run);
		if (plan) byUnit.set(run.unit, plan);
	}
	return [...byUnit.values()].reverse();
}

function assemble(trace: Trace, run: Run, sightings: Sightings): Plan {
	const {all, ...rest} = sightings;
	const shown = new Map(run.plan.shown.map(each => [objectKey(each), each]));
	const reasonsOf = reasonFinder(trace, run, sightings);
	const originOf = originFinder(run.plan.moves);
	const found: Change[] = [];
	const unchanged: Node[] = [];
	for (const each of all.filter(isReal)) {
		const onConsole = shown.get(objectKey(each));
		const attributes = onConsole?.attributes.length ? onConsole.attributes : each.attributes;
		const sighted = {...each, attributes: attributes?.length ? attributes : undefined, shownLine: onConsole?.line};
		const {action, node} = each;
		const movedFrom = onConsole?.movedFrom?.name ?? (action === 'create' ? undefined : originOf(node.name));
		const imported = run.plan.imports.get(node);
		if (action === 'none' && !movedFrom && !imported) unchanged.push(node);
		else found.push({...sighted, reasons: reasonsOf(sighted), movedFrom, imported});
	}
	const changes = inOrder(found);
	return {
		...rest,
		run,
		planner: run,
		changes,
		unchanged,
		counts: countsOf(changes),
		byAddress: byAddressForms(changes, ({node}) => node.name),
		byOldAddress: byAddressForms(changes, ({movedFrom}) => movedFrom),
	};
}

/** Terraform plans to delete a data source only to drop it from the state, and shows no such change itself. */
const isReal = ({node: {address}, action}: Sighted) =>
	address.kind === 'resource' || (address.kind === 'data source' && action !== 'delete');

export function countsOf(changes: readonly Change[]): Counts {
	const counts = {replace: 0, delete: 0, forget: 0, update: 0, create: 0, read: 0, move: 0, import: 0};
	for (const {action, movedFrom, imported} of changes) {
		if (action !== 'none') counts[action]++;
		if (movedFrom) counts.move++;
		if (imported) counts.import++;
	}
	return counts;
}

/** A saved plan's apply logs no reasons. The `plan` before it in the file has them, if it planned the same. */
function savedBefore(trace: Trace, {run, changes}: Plan): Plan | undefined {
	const {runs} = trace.store;
	const earlier = runs
		.slice(0, runs.indexOf(run))
		.findLast(({unit, command}) => unit === run.unit && command === 'plan');
	const plan = earlier && planOf(trace, earlier);
	const signature = (list: readonly Change[]) =>
		list
			.flatMap(change => (change.action === 'none' ? [] : `${change.action} ${objectKey(change)}`))
			.sort()
			.join('\n');
	return plan && signature(plan.changes) === signature(changes) ? plan : undefined;
}
