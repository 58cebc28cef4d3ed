import {actionDifferences} from '../../query/changes/differences.ts';
import type {Plan} from '../../query/changes/plan.ts';
import {byName, type Comparison, compare, type NamedEdge, type Side} from '../../query/graph/compare.ts';
import {type Changes, type DiffSize, diffGraphs, graphsAround} from '../../query/graph/diff.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Action} from '../../store/facts/plans.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Span} from '../../terminal/cells.ts';
import type {Answer} from '../answer.ts';
import {bad, blank, bold, capped, dim, good, indented, linked, nameSpans, type Row, row} from '../row.ts';
import {duration, graphTitle, runTitle} from '../words.ts';

const plus = good('+ ');
const minus = bad('− ');
const mostActions = 50;

const actionWords = (action: Action) => (action === 'none' ? 'no change' : action);

/** `size` gives the true counts where the lists are only a sample. */
export function changeRows(trace: Trace, {nodes, edges}: Pick<Comparison, 'nodes' | 'edges'>, size?: DiffSize): Row[] {
	const link = (name: string) => ({node: trace.store.nodes.find(name)});
	const nodeRow = (sign: Span, name: string) => linked(link(name), sign, nameSpans(name));
	const edgeRow = (sign: Span, {from, to}: NamedEdge) =>
		linked(link(from), sign, nameSpans(from), dim(' → '), nameSpans(to));
	const list = <Item>(
		title: string,
		items: Changes<Item>,
		rowOf: (sign: Span, item: Item) => Row,
		counts?: DiffSize['nodes'],
	) => {
		const {added, removed} = counts ?? {added: items.added.length, removed: items.removed.length};
		const rows = [...items.added.map(item => rowOf(plus, item)), ...items.removed.map(item => rowOf(minus, item))];
		const rest = added + removed - rows.length;
		return section(`${title}: +${added} −${removed}`, rest > 0 ? [...rows, row(dim(`… and ${rest} more`))] : rows);
	};
	return [...list('Nodes', nodes, nodeRow, size?.nodes), ...list('Edges', edges, edgeRow, size?.edges)];
}

function section(title: string, rows: Row[]): Row[] {
	return rows.length > 0 ? [blank, row(bold(title)), ...indented(rows)] : [];
}

function comparisonAnswer(trace: Trace, comparison: Comparison, heading: string[], oldRun: Run, run = oldRun): Answer {
	const {nodes, edges, outcome, outcomes, actions, slower, matchedBy} = comparison;
	return {
		rows() {
			const isUnexplained = outcome?.before !== outcome?.after && outcomes.length === 0;
			const changes = [
				...section(outcome ? `Outcome: ${outcome.before} → ${outcome.after}` : '', [
					...(isUnexplained ? [row(dim('No node is named as the cause.'))] : []),
					...outcomes.map(({address, before, after}) => row(nameSpans(address), dim(`  ${before} → `), after)),
				]),
				...section(
					'Planned differently',
					capped(actions, mostActions, ({address, before, after}) =>
						row(nameSpans(address), dim(`  ${actionWords(before)} → `), actionWords(after)),
					),
				),
				...section(
					'Slower',
					capped(slower, 20, ({address, before, after}) =>
						row(nameSpans(address), dim(`  ${duration(before, oldRun)} → `), duration(after, run)),
					),
				),
				...changeRows(trace, comparison),
			];
			const matching = matchedBy === 'address' ? [row(dim('Matched by address, with direct dependencies.'))] : [];
			return [
				...heading.map((text, index) => row(index === 0 ? bold(text) : dim(text))),
				...matching,
				...(changes.length > 0 ? changes : [blank, row('No differences.')]),
			];
		},
		json: () => ({
			matchedBy,
			nodes,
			edges,
			outcome,
			outcomes,
			actions,
			slower: slower.map(({address, before, after}) => ({address, beforeMs: before, afterMs: after})),
		}),
	};
}

export function sidesAnswer(before: Side, after: Side): Answer {
	const heading = [
		'Changes',
		`From ${graphTitle(before.trace, before.step)}`,
		`To   ${graphTitle(after.trace, after.step)}`,
	];
	return comparisonAnswer(after.trace, compare(before, after), heading, before.step.build.run, after.step.build.run);
}

type Planning = {trace: Trace; plan: Plan};

/** For two runs of which one has no graph. */
export function plansAnswer(before: Planning, after: Planning): Answer {
	const title = ({trace, plan}: Planning) => `${trace.name}, ${runTitle(plan.run)}`;
	const heading = ['Changes', `From ${title(before)}`, `To   ${title(after)}`, 'Only the plans are compared.'];
	const none = {added: [], removed: []};
	const comparison = {...byName({nodes: none, edges: none}), actions: actionDifferences(before.plan, after.plan)};
	return comparisonAnswer(after.trace, comparison, heading, before.plan.run, after.plan.run);
}

/** Undefined where the log does not show the graphs on both sides of the step. */
export function stepChangesAnswer(trace: Trace, step: Step): Answer | undefined {
	const graphs = graphsAround(trace, step);
	return (
		graphs &&
		comparisonAnswer(
			trace,
			byName(diffGraphs(...graphs)),
			[`Changes by ${step.name}`, `From ${graphTitle(trace, step)}`],
			step.build.run,
		)
	);
}
