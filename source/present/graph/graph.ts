import {knownDirectGraphOf, knownGraphOf} from '../../query/graph/graphs.ts';
import {originsOf} from '../../query/graph/origins.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Trace} from '../../store/trace.ts';
import type {Answer} from '../answer.ts';
import type {Guard} from '../guard.ts';
import {blank, bold, dim, nameSpans, row, warn} from '../row.ts';
import {count, doubtWords, graphTitle} from '../words.ts';
import {droppedEdges} from './chain.ts';
import {figureFormats, figureOf} from './figure.ts';

export function graphAnswer(trace: Trace, step: Step, guard: Guard): Answer {
	const graph = knownGraphOf(trace, step);
	const title = graphTitle(trace, step);
	return {
		rows() {
			const direct = knownDirectGraphOf(trace, step);
			const names = new Map(graph.nodes.map(node => [node, nameSpans(node.name)]));
			const [arrow, dropped] = [dim('  → '), dim(' (direct; dropped by reduction)')];
			return [
				row(bold(`${count(graph.nodes.length, 'node')}, ${count(graph.edgeCount, 'edge')}`)),
				row(dim(`From ${title}`)),
				...(graph.doubt ? [row(warn(doubtWords[graph.doubt]))] : []),
				blank,
				...graph.nodes.flatMap(node => {
					const kept = new Set(graph.dependencies(node));
					const edges = direct
						.dependencies(node)
						.map(to => row(arrow, names.get(to) ?? nameSpans(to.name), !kept.has(to) && dropped));
					return [row(names.get(node)), ...edges];
				}),
			];
		},
		json: () => ({
			graph: title,
			doubt: graph.doubt,
			nodes: graph.nodes.map(node => ({name: node, type: graph.typeOf(node)})),
			edges: originsOf(trace, step, graph.edges()).map(({from, to, addedBy, isInferred}) => ({
				from,
				to,
				addedBy,
				inferred: isInferred,
			})),
			droppedEdges: droppedEdges(knownDirectGraphOf(trace, step).edges(), graph),
		}),
		formats: figureFormats(() => figureOf(title, graph.nodes, graph.edges()), guard),
	};
}
