import type {Place} from '../../../store/facts/place.ts';
import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import {causeKeyOf, commonWords} from '../failures/common-words.ts';
import type {Failure} from '../failures/failure.ts';
import {type FindingBase, type Inquiry, nodesOf} from '../finding.ts';

export type ErrorFinding = FindingBase & {
	kind: 'error';
	first: Failure;
	explains: Failure[];
	/** What all of its failures say. */
	message: string;
	detail: string;
	place: Place | undefined;
	/** The `run` block of a test in which it occurred. */
	testRun: {name: string; file?: string | undefined} | undefined;
};

/** Failures with one cause are one finding. Those after a stop are the stop's doing. */
export function errorFindings({run, unexplained, stop}: Inquiry): ErrorFinding[] {
	const own = unexplained.filter(({line}) => !stop || line < stop.line);
	// Gaps part the runs of a log with no banners, and the latest run leads.
	const gapsAfter = (failure: Failure | undefined) => run.gaps.filter(({line}) => line > (failure?.line ?? 0)).length;
	const groups = groupBy(
		own,
		failure => `${gapsAfter(failure)} ${testRunAt(run, failure)?.line} ${causeKeyOf(failure)}`,
	);
	return [...groups.values()]
		.sort((a, b) => gapsAfter(a[0]) - gapsAfter(b[0]))
		.flatMap(explains => {
			const [first] = explains;
			if (!first) return [];
			return {
				kind: 'error',
				weight: 'cause',
				first,
				explains,
				message: commonWords(explains.map(({message}) => message)),
				detail: commonWords(explains.map(({detail}) => detail)),
				place: first.place,
				line: first.line,
				nodes: nodesOf(explains),
				build: first.walk?.build,
				evidence: first.evidence,
				isInferred: first.isInferred || explains.some(({isCauseGuessed}) => isCauseGuessed),
				testRun: testRunAt(run, first),
			};
		});
}

/** The console names a run above its errors, and the log names it as it starts. */
function testRunAt({console, lifecycle}: Run, {line, evidence}: Failure) {
	const shownAt = Math.max(line, ...evidence);
	const shown = console.testRuns.findLast(each => each.status === 'fail' && each.line < shownAt);
	return shown ?? lifecycle.testRuns.findLast(each => each.line < line);
}
