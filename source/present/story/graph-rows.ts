import {type Direction, linkName} from '../../query/graph/chain.ts';
import {nodesNamed, standIn} from '../../query/graph/choose.ts';
import {directGraphOf, graphLineOf, graphOf, placesOf} from '../../query/graph/graphs.ts';
import {originsOf} from '../../query/graph/origins.ts';
import {nextResources} from '../../query/graph/reach.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Graph} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {isDestroying} from '../../terraform/address.ts';
import {originWords} from '../graph/hops.ts';
import type {Guard} from '../guard.ts';
import {bold, capped, cutName, dim, indented, labelOf, linked, nameSpans, type Row, row, warn} from '../row.ts';
import {sections} from '../sections.ts';
import {placeWords} from '../verdict/telling.ts';
import {buildTitle, count, doubtWords} from '../words.ts';

type Placed = {run: Run; step: Step | undefined; node: Node};

const mostListed = 10;

/** What a node depends on and what needs it, and last, where there is a screen to browse, the graph's own facts. */
export function graphRows(trace: Trace, {run, step, node}: Placed, guard: Guard, width: number | undefined): Row[] {
	const {kind, module, config} = node.address;
	const place = placesOf(trace, run).get(config);
	const about = row(dim(`${kind} in ${module || 'the root module'}${place ? ` · ${placeWords(place)}` : ''}`));
	const graph = graphOf(trace, step);
	const direct = step && directGraphOf(trace, step);
	if (!step || !graph || !direct) return [about];
	const own = standIn(graph, node);
	if (!own) return [about, row(warn(`It is not in the ${buildTitle(step.build)}.`))];
	const name = (other: Node, text: string) => {
		const spans = nameSpans(text);
		return linked({node: other, step}, width === undefined ? spans : cutName(guard.spans(spans), width - 2));
	};
	const list = (title: string, direction: Direction) => {
		const {listed, deletions} = neighboursOf(graph, own, direct[direction]);
		// Deletions wait for much that they never refer to, which would bury the resources that do.
		const isFolded = direction === 'dependents' && !isDestroying(own.address.role) && deletions.length > 0;
		const shown = isFolded ? listed : [...listed, ...deletions];
		const rows = capped(shown, mostListed, link => link.nodes.slice(0, 1).map(other => name(other, linkName(link))));
		if (isFolded) rows.push(row(dim(`${count(deletions.length, 'deletion')}, which Terraform orders after it`)));
		return rows.length > 0 ? [row(bold(title)), ...indented(rows)] : [];
	};
	const bookkeeping = width === undefined || !graph.has(node) ? [] : edgeRows(trace, step, direct, node, name);
	return sections(
		list('Depends on', 'dependencies'),
		list('Needed by', 'dependents'),
		[about, ...(graph.doubt ? [row(warn(doubtWords[graph.doubt]))] : [])],
		bookkeeping,
	);
}

/** Kept, since a provider has many thousands, and its story is told again whenever its pane changes width. */
const neighboursOf = memo(neighbours, (graph, node, next) => [next, graph, node]);

/** The nearest resources, by address, through variables, outputs and other plumbing. */
function neighbours(graph: Graph, node: Node, next: Graph['dependencies']) {
	const {isResource, shared, config} = node.address;
	// Only an apply graph has twins worth a search.
	const hasTwins = isResource && next(node).some(({address}) => address.shared === shared);
	const start = hasTwins ? nodesNamed(graph, node.name) : [node];
	const others = nextResources(start, next).filter(({address}) => address.config !== config);
	const links = Array.from(
		groupBy(others, ({address}) => address.shared),
		([address, nodes]) => ({address, nodes}),
	);
	const byRole = groupBy(links, ({nodes}) => nodes.some(({address}) => isDestroying(address.role)));
	return {listed: byRole.get(false) ?? [], deletions: byRole.get(true) ?? []};
}

function edgeRows(trace: Trace, step: Step, direct: Graph, node: Node, name: (node: Node, text: string) => Row): Row[] {
	const dependencies = direct.dependencies(node);
	const edges = dependencies.slice(0, mostListed + 1).map(to => ({from: node, to}));
	const origins = new Map(originsOf(trace, step, edges).map(origin => [origin.to, origin]));
	const rows = capped(dependencies, mostListed, to => {
		const origin = origins.get(to);
		if (!origin) return [];
		const reduced = origin.isDropped ? ' · reduced' : '';
		return [name(to, labelOf(to.name)), linked({line: origin.line}, dim(`  ${originWords(origin)}${reduced}`))];
	});
	const line = graphLineOf(step);
	const type = graphOf(trace, step)?.typeOf(node);
	return [
		...(rows.length > 0 ? [row(bold(`Its edges in the ${buildTitle(step.build)}`)), ...indented(rows)] : []),
		linked({line}, dim(`${step.result === 'inferred' ? 'inferred from' : 'dump at'} line ${line}`)),
		...(type ? [row(dim(type))] : []),
	];
}
