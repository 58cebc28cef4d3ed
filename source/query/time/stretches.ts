export type Stretch = {start: number; end: number};

export const totalTime = (stretches: readonly Stretch[]) =>
	stretches.reduce((sum, {start, end}) => sum + end - start, 0);

/** The time in which at least one of them was under way. */
export function coveredTime(stretches: readonly Stretch[]): number {
	let total = 0;
	let covered = Number.NEGATIVE_INFINITY;
	for (const {start, end} of stretches.toSorted((a, b) => a.start - b.start)) {
		total += Math.max(0, end - Math.max(start, covered));
		covered = Math.max(covered, end);
	}
	return total;
}
