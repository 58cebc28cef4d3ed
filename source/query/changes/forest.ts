import {addTo} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {type Cause, causesIn} from './causes/causes.ts';
import {type Change, isDestructive} from './change.ts';
import type {Plan} from './plan.ts';

/** What follows from a change, with the change itself. */
export type Weight = {size: number; destroyed: number};

/** A plan's changes, each under its cause. Roots and effects are in order, the most destructive first. */
export type Forest = {
	plan: Plan;
	roots: Change[];
	causeOf(change: Change): Cause | undefined;
	effectsOf(change: Change): readonly Change[];
	weightOf(change: Change): Weight;
};

export const forestOf = memo(
	(trace: Trace, plan: Plan): Forest => {
		const causes = causesIn(trace, plan);
		breakLoops(causes);
		const effects = new Map<Change, Change[]>();
		for (const [effect, {change}] of causes) addTo(effects, change, effect);
		const roots = plan.changes.filter(change => !causes.has(change));
		const weights = new Map<Change, Weight>();
		const weightOf = (change: Change) => weights.get(change) ?? {size: 0, destroyed: 0};
		const heaviestFirst = (a: Change, b: Change) => compareWeights(weightOf(a), weightOf(b));

		const fromRoots = [...roots];
		for (const change of fromRoots) for (const effect of effects.get(change) ?? []) fromRoots.push(effect);
		for (const change of fromRoots.reverse()) {
			const own = effects.get(change)?.sort(heaviestFirst) ?? [];
			weights.set(change, sumOf([{size: 1, destroyed: Number(isDestructive(change))}, ...own.map(weightOf)]));
		}
		return {
			plan,
			roots: roots.sort(heaviestFirst),
			causeOf: change => causes.get(change),
			effectsOf: change => effects.get(change) ?? [],
			weightOf,
		};
	},
	(_, plan) => [plan],
);

export const compareWeights = (a: Weight, b: Weight) => b.destroyed - a.destroyed || b.size - a.size;

export function sumOf(weights: readonly Weight[]): Weight {
	const sum = {size: 0, destroyed: 0};
	for (const {size, destroyed} of weights) {
		sum.size += size;
		sum.destroyed += destroyed;
	}
	return sum;
}

/** Terraform refuses a cycle, but a damaged log can still suggest one. */
function breakLoops(causes: Map<Change, Cause>): void {
	const reachedFrom = new Map<Change, Change>();
	for (const start of causes.keys()) {
		let change: Change | undefined = start;
		for (; change && !reachedFrom.has(change); change = causes.get(change)?.change) reachedFrom.set(change, start);
		if (change && reachedFrom.get(change) === start) causes.delete(change);
	}
}

/** The change's root, then each change down to it. */
export function chainTo(forest: Forest, change: Change): Change[] {
	const chain = [change];
	for (let cause = forest.causeOf(change); cause; cause = forest.causeOf(cause.change)) chain.push(cause.change);
	return chain.reverse();
}

/** The root from which most is destroyed, or else most follows. */
export const mostConsequential = ({roots}: Forest): Change | undefined => roots[0];

/** `destroyed` does not count the root. It is inferred if any step to a destroyed object is. */
export type Cascade = {root: Change; destroyed: number; isInferred: boolean};

/** The root that makes the plan destroy most besides itself, if any does. */
export const cascadeOf = memo(
	(forest: Forest): Cascade | undefined => {
		const root = forest.roots.find(each => forest.weightOf(each).destroyed > Number(isDestructive(each)));
		if (!root) return undefined;
		const leading = [root];
		for (const change of leading)
			for (const effect of forest.effectsOf(change)) if (forest.weightOf(effect).destroyed > 0) leading.push(effect);
		return {
			root,
			destroyed: forest.weightOf(root).destroyed - Number(isDestructive(root)),
			isInferred: leading.some(change => forest.causeOf(change)?.isInferred),
		};
	},
	forest => [forest],
);
