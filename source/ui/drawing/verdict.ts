import {briefSpans, cascadeSpans, planSpans} from '../../present/changes/headline.ts';
import type {Guard} from '../../present/guard.ts';
import {cutName, dim, spans} from '../../present/row.ts';
import {type Headline, headlineParts} from '../../present/verdict/headline.ts';
import {count} from '../../present/words.ts';
import {planOf} from '../../query/changes/plan.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import {memo} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';
import {cutEnd, type Line, lineWidth} from '../../terminal/cells.ts';
import {isApplying} from '../../terraform/graph-kinds.ts';

/** Of the room that a long subject and a long cause both want. */
const subjectShare = 0.55;

const partsOf = memo(
	(trace: Trace, run: Run, guard: Guard) => headlineParts(verdictOf(trace, run), guard, trace),
	(trace, run, guard) => [verdictOf(trace, run), guard, guard.known.count],
);

/** A run's verdict. Of one that completed, the news is its plan. */
export function runHeadline(trace: Trace, run: Run, guard: Guard, width: number): Headline {
	const verdict = verdictOf(trace, run);
	const parts = partsOf(trace, run, guard);
	const plan = verdict.outcome === 'completed' ? planOf(trace, run) : undefined;
	if (!plan) return parts;
	const {length} = verdict.findings;
	const cascade = cascadeSpans(trace, plan);
	const isApplied = plan.changes.length > 0 && run.walks.some(({kind}) => isApplying(kind));
	const cause = spans(
		planSpans(plan),
		isApplied && '; applied',
		length > 0 && dim(` · ${count(length, 'warning')}`),
		cascade.length > 0 && spans(dim(' · '), cascade),
	);
	const isCut = cascade.length > 0 && lineWidth(spans(parts.outcome, ': ', cause)) > width;
	return {...parts, cause: isCut ? briefSpans(trace, plan) : cause, line: undefined};
}

/** The line number is the proof, so it stays. The subject and the cause share what is left. */
export function fitHeadline({outcome, subject, cause, line}: Headline, guard: Guard, width: number): Line {
	const start = spans(outcome, ': ');
	const joint = spans(subject.length > 0 && dim(' · '));
	const proof = spans(line !== undefined && dim(` (line ${line})`));
	const room = width - lineWidth(start) - lineWidth(joint) - lineWidth(proof);
	const words = guard.spans(cause);
	const name = cutName(guard.spans(subject), Math.max(Math.floor(room * subjectShare), room - lineWidth(words)));
	return cutEnd(spans(start, name, joint, cutEnd(words, room - lineWidth(name)), proof), width);
}
