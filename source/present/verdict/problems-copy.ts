import {verdictOf} from '../../query/verdict/verdict.ts';
import {sameRunIn, sharedTraceInSlices} from '../../secrets/share/shared-trace.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {formatsOf} from '../answer.ts';
import {Guard} from '../guard.ts';
import {report} from './report.ts';
import {summaryAnswer} from './summary.ts';

/** What the Problems view copies of a run, by format. Each is fit to share, also while the explorer reveals secrets. */
export async function problemsCopy(original: Trace, run: Run): Promise<Record<string, () => string>> {
	const trace = await sharedTraceInSlices(original);
	const guard = new Guard(false);
	guard.gather(original);
	const sharedRun = sameRunIn(trace, run);
	const formats = sharedRun && formatsOf(summaryAnswer(trace, [sharedRun], guard), guard);
	// The report makes its own way to the copy, since it also says what the copy lacks.
	return {...formats, markdown: () => report(original, verdictOf(original, run), guard)};
}
