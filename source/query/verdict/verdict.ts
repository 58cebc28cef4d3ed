import type {Run} from '../../store/facts/run.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {type Caveat, caveatsOf} from './caveats.ts';
import {type Ending, endingOf} from './ending/ending.ts';
import type {Failure} from './failures/failure.ts';
import {failuresOf} from './failures/failures.ts';
import {traceSkips} from './failures/skips.ts';
import {type Finding, type FindingBase, type Inquiry, nodesOf, type Outcome} from './finding.ts';
import {finders} from './findings/index.ts';
import {outcomeOf, stopOf} from './outcome.ts';

/** How a run stands, which is enough to list it beside another. */
export type Gist = {
	run: Run;
	outcome: Outcome;
	ending: Ending;
	/** The root cause first. */
	findings: Finding[];
	failures: Failure[];
};

/** The gist, with remarks among its findings, and with what each failure skipped. */
export type Verdict = Gist & {
	failed: Node[];
	skipped: Node[];
	running: Node[];
	/** What this log cannot tell. */
	caveats: Caveat[];
};

export const isProblem = ({weight}: FindingBase) => weight !== 'remark';

const inquiryOf = untilChanged((trace, run: Run) => {
	const failures = failuresOf(trace, run);
	const ending = endingOf(trace, run);
	const found: Finding[] = [];
	const outcome = () => outcomeOf(inquiry, found);
	const inquiry: Inquiry = {trace, run, ending, stop: stopOf(run), failures, unexplained: failures, found, outcome};
	for (const find of finders.gist) {
		const findings = find(inquiry);
		const explained = new Set(findings.flatMap(({explains = []}) => explains));
		inquiry.unexplained = inquiry.unexplained.filter(failure => !explained.has(failure));
		for (const finding of findings) found.push(finding);
	}
	const gist: Gist = {run, outcome: outcome(), ending, findings: ordered(found, outcome()), failures};
	return {inquiry, found, gist};
});

export const gistOf = (trace: Trace, run: Run): Gist => inquiryOf(trace, run).gist;

export const verdictOf = untilChanged((trace, run: Run): Verdict => {
	const {inquiry, found, gist} = inquiryOf(trace, run);
	traceSkips(
		trace,
		run,
		found.filter(({kind}) => kind === 'error' || kind === 'panic'),
	);
	const remarks = finders.remarks.flatMap((find): Finding[] => find(inquiry));
	const failed = nodesOf(gist.failures);
	const isFailed = new Set(failed);
	const loggedSkips = nodesOf(run.walks.flatMap(({skips}) => skips)).filter(
		({address}) => address.kind !== 'meta' && address.role !== 'close',
	);
	const skipped = new Set([...loggedSkips, ...found.flatMap(finding => finding.skipped ?? [])]);
	const verdict = {...gist, findings: [...gist.findings, ...remarks], failed};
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
