import type {Move} from '../../../store/facts/plans.ts';
import {groupBy} from '../../../store/groups.ts';
import {stepsOf} from '../instances.ts';

/** Gives the address that an instance had before the moves, which may name it, its resource or a module around it. */
export function originFinder(moves: readonly Move[]): (instance: string) => string | undefined {
	const byTarget = groupBy(moves, ({to}) => to.name);

	function lastMoveOf(address: string, beforeLine: number): Move | undefined {
		let latest: Move | undefined;
		for (const {end, keyStart} of stepsOf(address)) {
			for (const target of [address.slice(0, keyStart), address.slice(0, end)]) {
				const move = byTarget.get(target)?.findLast(({line}) => line < beforeLine);
				// `module.a` names the instance that has no key, but a resource's name stands for all its instances.
				const fits = target.length === end || end === address.length;
				if (move && fits && move.line > (latest?.line ?? 0)) latest = move;
			}
		}
		return latest;
	}

	return instance => {
		let address = instance;
		let move = moves.length > 0 ? lastMoveOf(address, Number.POSITIVE_INFINITY) : undefined;
		for (; move; move = lastMoveOf(address, move.line)) address = move.from.name + address.slice(move.to.name.length);
		return address === instance ? undefined : address;
	};
}
