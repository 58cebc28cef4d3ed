import {cascadeOf, forestOf} from '../../query/changes/forest.ts';
import {type Plan, planOf} from '../../query/changes/plan.ts';
import {appliedIn, doneInFull, failedOffPlan} from '../../query/changes/progress.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line} from '../../terminal/cells.ts';
import {bad, bold, dim, linked, nameSpans, type Row, row, spans} from '../row.ts';
import {count, number} from '../words.ts';
import {fateCounts} from './fold-rows.ts';
import {countSpans, fateMarks, passives} from './words.ts';

/** Only a replacement can be both an effect and destructive, so most plans need no graph for this. */
const cascadeIn = (trace: Trace, plan: Plan) =>
	plan.counts.replace > 0 ? cascadeOf(forestOf(trace, plan)) : undefined;

function fatesIn(trace: Trace, plan: Plan) {
	const done = doneInFull(trace, plan);
	if (done > 0) return [['done', done] as const];
	const applied = appliedIn(trace, plan);
	const counts = fateCounts([...applied.keys()], applied);
	const failed = (counts.find(([fate]) => fate === 'failed')?.[1] ?? 0) + failedOffPlan(trace, plan);
	return failed > 0 ? [['failed', failed] as const, ...counts.filter(([fate]) => fate !== 'failed')] : counts;
}

/** Such as `3 to replace, 1 to update`. It needs no graph. */
export function planSpans({counts, size, isPartial, unsure}: Plan): Line {
	const unknown = unsure.length > 0 && `${size > 0 ? ', ' : ''}${number(unsure.length)} not known`;
	if (size === 0 && !unknown) return spans(isPartial ? 'no change so far' : 'no changes');
	return spans(countSpans(counts), unknown, isPartial && dim(' so far'));
}

/** Names the root of the largest destructive cascade. Empty where there is none. */
export function cascadeSpans(trace: Trace, plan: Plan): Line {
	const cascade = cascadeIn(trace, plan);
	if (!cascade) return [];
	const {root, destroyed} = cascade;
	const replacements = count(destroyed, root.action === 'replace' ? 'more replacement' : 'replacement');
	return spans(nameSpans(root.node.name), ` is ${passives[root.action]}, which leads to `, bad(replacements));
}

/** For a header too narrow for both: the replacements and their root, or else the counts. */
export function briefSpans(trace: Trace, plan: Plan): Line {
	const cascade = cascadeIn(trace, plan);
	if (!cascade) return planSpans(plan);
	const {replace, delete: deleted} = plan.counts;
	const destroyed = `${number(replace)} to replace${deleted > 0 ? `, ${number(deleted)} to delete` : ''}`;
	return spans(bad(destroyed), dim(' · root: '), nameSpans(cascade.root.node.name));
}

/** The counts, what an apply made of them, and the root of a destructive cascade: up to three rows. */
export function planRows(trace: Trace, run: Run): Row[] {
	const plan = planOf(trace, run);
	if (!plan || (plan.isPartial && plan.size === 0)) return [];
	const cascade = cascadeSpans(trace, plan);
	const root = cascadeIn(trace, plan);
	const met = fatesIn(trace, plan);
	const applied = met.flatMap(([fate, size], index) =>
		spans(index > 0 && dim(', '), fateMarks[fate], ` ${number(size)} ${fate}`),
	);
	return [
		row(bold('Plan: '), planSpans(plan)),
		...(met.length > 0 ? [row(bold('Apply: '), applied)] : []),
		...(root
			? [linked({node: root.root.node, line: root.root.line}, cascade, root.isInferred && dim(' (inferred)'))]
			: []),
	];
}

/** The same as JSON. Undefined where the run shows no plan. */
export function planJson(trace: Trace, run: Run) {
	const plan = planOf(trace, run);
	if (!plan) return undefined;
	const cascade = cascadeIn(trace, plan);
	const met = fatesIn(trace, plan);
	return {
		counts: plan.counts,
		partial: plan.isPartial,
		applied: met.length > 0 ? Object.fromEntries(met) : undefined,
		cascade: cascade && {
			root: cascade.root.node,
			action: cascade.root.action,
			replacements: cascade.destroyed,
			inferred: cascade.isInferred,
			line: cascade.root.line,
		},
	};
}
