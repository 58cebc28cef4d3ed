import type {Action} from '../../store/facts/plans.ts';
import {actions} from './change.ts';
import type {Plan} from './plan.ts';

export type ActionDifference = {address: string; before: Action; after: Action};

/** Undefined for an instance that the plan may change, although the log does not show it. */
function actionsIn({changes, unchanged, unsure, isPartial}: Plan): (address: string) => Action | undefined {
	const known = new Map<string, Action | undefined>([
		...unchanged.map(({name}) => [name, 'none'] as const),
		...unsure.map(({name}) => [name, undefined] as const),
		...changes.toReversed().map(({node, action}) => [node.name, action] as const),
	]);
	return address => (known.has(address) || isPartial ? known.get(address) : 'none');
}

/** The instances that two plans treat differently, the most destructive first. */
export function actionDifferences(old: Plan | undefined, plan: Plan | undefined): ActionDifference[] {
	if (!old || !plan) return [];
	const [oldAction, newAction] = [actionsIn(old), actionsIn(plan)];
	const addresses = new Set([...plan.changes, ...old.changes].map(({node}) => node.name));
	return [...addresses]
		.sort()
		.flatMap(address => {
			const [before, after] = [oldAction(address), newAction(address)];
			return before && after && before !== after ? {address, before, after} : [];
		})
		.sort((a, b) => actions.indexOf(a.after) - actions.indexOf(b.after));
}
