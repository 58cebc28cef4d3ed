import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';

const quarterHour = 15 * 60_000;

/**
 * Terragrunt prints a failed unit's whole log again, without its prefix. A replay has the unit's arguments and the
 * same starting millisecond, though perhaps in another time zone. Only the fullest copy counts.
 */
export function linkReplays(runs: readonly Run[], isReplay: (run: Run) => boolean): void {
	for (const copies of groupBy(runs, run => `${run.start.time % quarterHour} ${run.args.join(' ')}`).values()) {
		const replays = copies.filter(isReplay);
		for (const run of copies) run.isSpareCopy = false;
		if (replays.length === 0) continue;
		const originals = copies.filter(run => !isReplay(run));
		const original =
			originals.find(run => run.errors.length > 0 || run.diagnostics.some(({isError}) => isError)) ?? originals[0];
		const all = original ? [original, ...replays] : replays;
		// A replay lacks standard output and may be cut, so it has to be clearly fuller to win.
		const fullest = all.reduce((best, run) => (run.records > best.records + 2 ? run : best));
		for (const run of all) {
			run.isSpareCopy = run !== fullest;
			run.unit = original?.unit;
		}
	}
}
