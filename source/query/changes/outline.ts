import {groupBy} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import {withoutKeys} from '../../terraform/address.ts';
import {actions, type Change, drivingAttributes, editedAttributes} from './change.ts';
import {compareWeights, type Forest, sumOf, type Weight} from './forest.ts';

/** Like instances of one block, whose causes are like instances too. */
export type Fold = {
	changes: [Change, ...Change[]];
	/** With all that follows from them. */
	weight: Weight;
	/** For each level above it but the roots', whether a later fold of that level follows. */
	trail: readonly boolean[];
	depth: number;
	isLast: boolean;
};

/** Deeper folds are not indented further, so that the text of a long chain grows no faster than the chain. */
export const deepestIndent = 8;

function likeness(forest: Forest, change: Change): string {
	const {node, action, order, reasons, isInferred, movedFrom, imported} = change;
	return JSON.stringify([
		node.address.config,
		action,
		order,
		isInferred,
		forest.causeOf(change)?.isInferred,
		reasons.map(({kind, attributes}) => [kind, attributes]),
		drivingAttributes(change),
		editedAttributes(change),
		movedFrom && withoutKeys(movedFrom),
		imported !== undefined,
	]);
}

/** Like changes as one fold each, the most consequential first. */
export function foldsOf(forest: Forest, changes: readonly Change[], parent?: Fold): Fold[] {
	const trail = parent && parent.depth > 0 ? [...parent.trail, !parent.isLast].slice(0, deepestIndent - 1) : [];
	const depth = parent ? parent.depth + 1 : 0;
	const folds = [...groupBy(changes, change => likeness(forest, change)).values()].flatMap(
		([first, ...rest]): Fold[] =>
			first
				? [
						{
							changes: [first, ...rest],
							weight: sumOf([first, ...rest].map(forest.weightOf)),
							trail,
							depth,
							isLast: false,
						},
					]
				: [],
	);
	const rank = ({changes: [{action}]}: Fold) => actions.indexOf(action);
	const effects = ({weight, changes}: Fold) => ({...weight, size: weight.size - changes.length});
	folds.sort((a, b) => compareWeights(effects(a), effects(b)) || rank(a) - rank(b));
	return folds.map((fold, index) => ({...fold, isLast: index === folds.length - 1}));
}

/** The forest from top to bottom, with like instances folded. */
export const outlineOf = memo(
	(forest: Forest): Fold[] => {
		const outline: Fold[] = [];
		const stack = foldsOf(forest, forest.roots).reverse();
		for (let fold = stack.pop(); fold; fold = stack.pop()) {
			outline.push(fold);
			for (const below of foldsOf(forest, fold.changes.flatMap(forest.effectsOf), fold).reverse()) stack.push(below);
		}
		return outline;
	},
	forest => [forest],
);

/** One fold for each change, by action and then by address. */
export const flatListOf = memo(
	(forest: Forest): Fold[] => forest.plan.changes.map(change => foldOf(forest, change)),
	forest => [forest],
);

export function foldOf(forest: Forest, change: Change, depth = 0): Fold {
	const trail = Array.from({length: Math.min(Math.max(0, depth - 1), deepestIndent - 1)}, () => false);
	return {changes: [change], weight: forest.weightOf(change), trail, depth, isLast: true};
}
