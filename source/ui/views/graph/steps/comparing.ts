import {diffSizeOf} from '../../../../query/graph/diff.ts';
import type {Build, Step} from '../../../../store/facts/builds.ts';
import type {Trace} from '../../../../store/trace.ts';

/** A dozen dumps with fewer rows are all compared within a key. */
export const largeDump = 10_000;

const compared = new WeakSet<Step>();

const isAwaited = (step: Step) => step.dump && step.dump.rows.length >= largeDump && !compared.has(step);

/** Works out what one more of a build's large steps changed. Returns false if none was left. */
export function compareAnotherStep(trace: Trace, {steps}: Build): boolean {
	const step = steps.find(isAwaited);
	if (!step) return false;
	diffSizeOf(trace, step);
	compared.add(step);
	return true;
}
