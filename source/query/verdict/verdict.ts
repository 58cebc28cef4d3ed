import type {Run} from '../../store/facts/run.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import {type Caveat, caveatsOf} from './caveats.ts';
import {type Ending, endingOf} from './ending/ending.ts';
import type {Failure} from './failures/failure.ts';
import {failuresOf} from './failures/failures.ts';
import {traceSkips} from './failures/skips.ts';
import {type Finding, type FindingBase, type Inquiry, nodesOf, type Outcome} from './finding.ts';
import {finders} from './findings/index.ts';
import {outcomeOf, stopOf} from './outcome.ts';

export type Verdict = {
	run: Run;
	outcome: Outcome;
	ending: Ending;
	/** The root cause first. */
	findings: Finding[];
	failures: Failure[];
	failed: Node[];
	skipped: Node[];
	running: Node[];
	/** What this log cannot tell. */
	caveats: Caveat[];
};

export const isProblem = ({weight}: FindingBase) => weight !== 'remark';

export const verdictOf = untilChanged((trace, run: Run): Verdict => {
	const failures = failuresOf(trace, run);
	const ending = endingOf(trace, run);
	const found: Finding[] = [];
	const outcome = () => outcomeOf(inquiry, found);
	const inquiry: Inquiry = {trace, run, ending, stop: stopOf(run), failures, unexplained: failures, found, outcome};
	for (const find of finders) {
		const findings = find(inquiry);
		const explained = new Set(findings.flatMap(({explains = []}) => explains));
		inquiry.unexplained = inquiry.unexplained.filter(failure => !explained.has(failure));
		for (const finding of findings) found.push(finding);
	}
	traceSkips(
		trace,
		run,
		found.filter(({kind}) => kind === 'error' || kind === 'panic'),
	);

	const failed = nodesOf(failures);
	const isFailed = new Set(failed);
	const loggedSkips = nodesOf(run.walks.flatMap(({skips}) => skips)).filter(
		({address}) => address.kind !== 'meta' && address.role !== 'close',
	);
	const skipped = new Set([...loggedSkips, ...found.flatMap(finding => finding.skipped ?? [])]);
	const verdict = {run, outcome: outcome(), ending, findings: ordered(found, outcome()), failures, failed};
	return {
		...verdict,
		skipped: [...skipped].filter(node => !isFailed.has(node)),
		running: nodesOf(found.flatMap(atWorkIn)),
		caveats: caveatsOf(verdict),
	};
});

function atWorkIn(finding: Finding) {
	if (finding.kind === 'panic') return finding.leftAtWork;
	return finding.kind === 'stuck' && finding.certainty !== 'possible' ? finding.running : [];
}

/** Where a run stopped short, that comes first; but errors lead while it goes on, and a lost state always does. */
function ordered(found: readonly Finding[], outcome: Outcome): Finding[] {
	const stateLeads = outcome === 'interrupted' || outcome === 'unfinished';
	const ranks = {cause: 1, state: stateLeads ? 0 : 2, remark: 3};
	const rankOf = ({kind, weight}: Finding) => (kind === 'unsaved state' ? -1 : ranks[weight]);
	return found.toSorted((a, b) => rankOf(a) - rankOf(b));
}
