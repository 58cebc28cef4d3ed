import {type Comparison, compare, type NamedEdge, type Side} from '../query/compare.ts';
import type {Run} from '../store/facts.ts';
import type {Trace} from '../store/trace.ts';
import type {Span} from '../terminal/cells.ts';
import type {Answer} from './answer.ts';
import {bad, blank, bold, capped, dim, good, indented, linked, nameSpans, type Row, row} from './row.ts';
import {duration, graphTitle} from './words.ts';

const plus = good('+ ');
const minus = bad('− ');

/** `most` limits each list. */
export function changeRows(trace: Trace, {nodes, edges}: Pick<Comparison, 'nodes' | 'edges'>, most = Number.POSITIVE_INFINITY): Row[] {
	const link = (name: string) => ({node: trace.store.nodes.find(name)});
	const nodeRow = (sign: Span) => (name: string) => linked(link(name), sign, nameSpans(name));
	const edgeRow = (sign: Span) => (edge: NamedEdge) => linked(link(edge.from), sign, nameSpans(edge.from), dim(' → '), nameSpans(edge.to));
	return [
		...section(`Nodes: +${nodes.added.length} −${nodes.removed.length}`, [
			...capped(nodes.added, most, nodeRow(plus)),
			...capped(nodes.removed, most, nodeRow(minus)),
		]),
		...section(`Edges: +${edges.added.length} −${edges.removed.length}`, [
			...capped(edges.added, most, edgeRow(plus)),
			...capped(edges.removed, most, edgeRow(minus)),
		]),
	];
}

function section(title: string, rows: Row[]): Row[] {
	return rows.length > 0 ? [blank, row(bold(title)), ...indented(rows)] : [];
}

export function comparisonAnswer(trace: Trace, comparison: Comparison, heading: string[], run: Run): Answer {
	const {nodes, edges, outcome, outcomes, slower, matchedBy} = comparison;
	return {
		rows() {
			const changes = [
				...section(outcome ? `Outcome: ${outcome.before} → ${outcome.after}` : '', [
					...(outcome && outcome.before !== outcome.after && outcomes.length === 0 ? [row(dim('No node is named as the cause.'))] : []),
					...outcomes.map(({address, before, after}) => row(nameSpans(address), dim(`  ${before} → `), after)),
				]),
				...section(
					'Slower',
					capped(slower, 20, ({address, before, after}) =>
						row(nameSpans(address), dim(`  ${duration(before, run)} → `), duration(after, run)),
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
			slower: slower.map(({address, before, after}) => ({address, beforeMs: before, afterMs: after})),
		}),
	};
}

export function sidesAnswer(before: Side, after: Side): Answer {
	const heading = ['Changes', `From ${graphTitle(before.trace, before.step)}`, `To   ${graphTitle(after.trace, after.step)}`];
	return comparisonAnswer(after.trace, compare(before, after), heading, after.step.build.run);
}
