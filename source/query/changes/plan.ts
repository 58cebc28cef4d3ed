import type {Action} from '../../store/facts/plans.ts';
import type {Run} from '../../store/facts/run.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {isApplying} from '../../terraform/graph-kinds.ts';
import {type Change, inOrder, objectKey, type PlanSource, type Sighted, type Sightings} from './change.ts';
import {originFinder} from './evidence/moves.ts';
import {reasonFinder} from './evidence/reasons.ts';
import {sightingsOf} from './evidence/sources.ts';
import {byAddressForms} from './instances.ts';

export type Counts = Record<Exclude<Action, 'none'> | 'move' | 'import', number>;

type Counted = Pick<Change, 'action' | 'movedFrom' | 'imported'>;

/** What a plan does to one object, before its reasons are looked up. */
type Found = Counted & {sighted: Sighted; onConsole: Sighted | undefined};

/** A run's last plan. It needs no graph; `forestOf` adds the causes. All but its counts is worked out on demand. */
export class Plan {
	readonly run: Run;
	/** The run whose lines explain it: an earlier one, where this one applies the plan that it saved. */
	readonly planner: Run;
	readonly source: PlanSource;
	readonly isPartial: boolean;
	readonly unsure: Node[];
	readonly counts: Counts;
	/** How many changes it has. */
	readonly size: number;
	readonly #trace: Trace;
	readonly #sightings: Sightings;
	readonly #found: Found[] = [];
	readonly #idle: Sighted[] = [];
	#changes: Change[] | undefined;
	#byAddress: Map<string, Change[]> | undefined;
	#byOldAddress: Map<string, Change[]> | undefined;

	constructor(trace: Trace, run: Run, sightings: Sightings, planner = run) {
		this.run = run;
		this.planner = planner;
		this.source = sightings.source;
		this.isPartial = sightings.isPartial;
		this.unsure = sightings.unsure;
		this.#trace = trace;
		this.#sightings = sightings;
		const shown = new Map(planner.plan.shown.map(each => [objectKey(each), each]));
		const originOf = originFinder(planner.plan.moves);
		for (const sighted of sightings.all) {
			const {action, node} = sighted;
			const onConsole = shown.get(objectKey(sighted));
			const movedFrom = onConsole?.movedFrom?.name ?? (action === 'create' ? undefined : originOf(node.name));
			const imported = planner.plan.imports.get(node);
			if (action === 'none' && !movedFrom && !imported) this.#idle.push(sighted);
			else if (isReal(sighted)) this.#found.push({sighted, onConsole, action, movedFrom, imported});
		}
		this.counts = countsOf(this.#found);
		this.size = this.#found.length;
	}

	/** One for each object that is changed, moved or imported, by action and then by address. */
	get changes(): Change[] {
		this.#changes ??= inOrder(this.#withReasons());
		return this.#changes;
	}

	get unchanged(): Node[] {
		return this.#idle.filter(isReal).map(({node}) => node);
	}

	/** By instance, by resource and by block, the most destructive first. */
	get byAddress(): Map<string, Change[]> {
		this.#byAddress ??= byAddressForms(this.changes, ({node}) => node.name);
		return this.#byAddress;
	}

	/** By the same three forms of the address that they had before a move. */
	get byOldAddress(): Map<string, Change[]> {
		this.#byOldAddress ??= byAddressForms(this.changes, ({movedFrom}) => movedFrom);
		return this.#byOldAddress;
	}

	/** The same plan, as a later run applies it. */
	appliedBy(run: Run): Plan {
		return new Plan(this.#trace, run, this.#sightings, this.planner);
	}

	#withReasons(): Change[] {
		const reasonsOf = reasonFinder(this.#trace, this.planner, this.#sightings);
		return this.#found.map(({sighted, onConsole, movedFrom, imported}) => {
			const shown = onConsole?.attributes?.length ? onConsole.attributes : sighted.attributes;
			const attributes = shown?.length ? shown : undefined;
			const change: Change = {reasons: [], imported, ...sighted, attributes, shownLine: onConsole?.line, movedFrom};
			change.reasons = reasonsOf(change);
			return change;
		});
	}
}

/** Undefined where the run shows no plan. A plan with nothing to do has no changes. */
export const planOf = memo((trace: Trace, run: Run): Plan | undefined => {
	const sightings = sightingsOf(trace, run);
	if (!sightings) return undefined;
	const plan = new Plan(trace, run, sightings);
	const saved = sightings.source === 'saved plan' ? savedBefore(trace, plan) : undefined;
	return saved?.appliedBy(run) ?? plan;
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

/** Terraform plans to delete a data source only to drop it from the state, and shows no such change itself. */
function isReal({node, action}: Sighted): boolean {
	// Only resources have these actions, which spares a summary the parsing of most addresses.
	if (action === 'create' || action === 'update' || action === 'replace') return true;
	return node.address.kind === 'resource' || (node.address.kind === 'data source' && action !== 'delete');
}

export function countsOf(changes: readonly Counted[]): Counts {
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
