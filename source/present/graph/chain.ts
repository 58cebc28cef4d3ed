import {
	type Chain,
	type ChainLink,
	chainOf,
	type Direction,
	edgesOf,
	linkName,
	linksOf,
	treeOf,
} from '../../query/graph/chain.ts';
import {knownDirectGraphOf, knownGraphOf} from '../../query/graph/graphs.ts';
import type {Step} from '../../store/facts/builds.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {NodeKind} from '../../terraform/address.ts';
import type {Answer} from '../answer.ts';
import type {Guard} from '../guard.ts';
import {code, fenced} from '../markdown.ts';
import {blank, bold, dim, nameSpans, type Row, row, warn} from '../row.ts';
import {count, doubtWords, graphTitle} from '../words.ts';
import {drawingRows, readableLanes} from './drawing.ts';
import {type Figure, figureFormats} from './figure.ts';
import {targetFlags} from './targets.ts';

const mostLevels = 12;
const mostTreeLines = 60;
const mostNamed = 6;
const closingKinds: NodeKind[] = ['variable', 'local', 'provider'];

export type ChainRequest = {
	step: Step;
	start: Node[];
	direction: Direction;
	isRaw?: boolean;
	/** The one instance that was asked for, which a plan graph has only as its whole resource. */
	instance?: Node;
};

/** What the nodes have in common: one name, one instance or one address. */
export function subjectOf(nodes: readonly Node[]): string {
	const [first] = nodes;
	if (!first) return '';
	const {instance, config, shared} = first.address;
	return nodes.every(({address}) => address.instance === instance) ? instance + shared.slice(config.length) : shared;
}

export function chainAnswer(
	trace: Trace,
	{step, start, direction, isRaw = false, instance}: ChainRequest,
	guard: Guard,
): Answer {
	const graph = knownGraphOf(trace, step);
	const direct = knownDirectGraphOf(trace, step);
	const chain = chainOf(direct, start, direction, isRaw);
	const subject = (isRaw && start.length === 1 ? start[0]?.name : undefined) ?? subjectOf(start);
	const title = `${direction === 'dependencies' ? 'Dependencies' : 'Dependents'} of`;
	const source = graphTitle(trace, step);
	const doubt = graph.doubt ? [blank, row(warn(doubtWords[graph.doubt]))] : [];
	const body = () => [...bodyOf(chain, subject), ...closingLine(chain), ...doubt];
	const heading = [row(bold(`${title} `), bold(subject)), row(dim(`From ${source}`)), blank];
	const request = {step, start: {address: subject, nodes: start}, direction, isRaw, mostLanes: readableLanes};
	const drawing = (isAscii: boolean) => () =>
		guard.plain([...heading, ...drawingRows(trace, request, isAscii), ...doubt]);
	return {
		rows: () => [...heading, ...body()],
		json: () => ({
			node: subject,
			graph: source,
			doubt: graph.doubt,
			nodes: chain.nodes,
			edges: edgesOf(chain, graph),
			droppedEdges: droppedEdges(edgesOf(chain, direct), graph),
			resources: (isRaw ? chainOf(direct, start, direction) : chain).links
				.filter(link => !link.address.includes('ephemeral.'))
				.map(link => link.address),
		}),
		formats: {
			markdown: () =>
				[
					`**${title}** ${code(guard.name(subject))}`,
					`From ${code(guard.text(source))}`,
					fenced(guard.plain(body())),
				].join('\n\n'),
			drawing: drawing(false),
			ascii: drawing(true),
			targets: () => targetFlags(trace, step.build.run, [...(instance ? [instance] : start), ...chain.nodes], guard),
			...figureFormats(() => figureOfChain(chain, subject, `${title} ${subject}`), guard),
		},
	};
}

/** Those of the edges that the graph lacks. */
export function droppedEdges<Item extends {from: Node; to: Node}>(
	edges: readonly Item[],
	graph: {dependencies(node: Node): readonly Node[]},
): Item[] {
	return [...groupBy(edges, edge => edge.from)].flatMap(([from, own]) => {
		const kept = new Set(graph.dependencies(from));
		return own.filter(({to}) => !kept.has(to));
	});
}

function label({address, nodes}: ChainLink) {
	const instances = new Set(
		nodes.map(node => node.address.instance).filter(instance => instance !== nodes[0]?.address.config),
	);
	const only = instances.size === 1 && address === nodes[0]?.address.config ? [...instances][0] : undefined;
	return [
		...nameSpans(only ?? linkName({address, nodes})),
		...(instances.size > 1 ? [dim(` (${instances.size} instances)`)] : []),
	];
}

function bodyOf(chain: Chain, subject: string): Row[] {
	const noun = chain.isRaw ? 'node' : 'resource';
	const head = row(nameSpans(subject));
	if (chain.links.length === 0)
		return [
			head,
			row(dim(chain.direction === 'dependencies' ? `(depends on no ${noun})` : `(no ${noun} depends on it)`)),
		];
	const tree = treeOf(chain, mostLevels, mostTreeLines);
	if (!tree) {
		const width = String(chain.links.at(-1)?.distance).length;
		const lead = row(dim(`${count(chain.links.length, noun)}, nearest first, each after its distance:`));
		return [
			head,
			lead,
			...chain.links.map(link => row(dim(`${String(link.distance).padStart(width + 2)}  `), label(link))),
		];
	}
	const rails: string[] = [];
	return [
		head,
		...tree.map(({link, depth, isLast, repeats}) => {
			rails.length = depth;
			const prefix = rails.join('') + (isLast ? '└─ ' : '├─ ');
			rails.push(isLast ? '   ' : '│  ');
			return row(dim(prefix), label(link), repeats && dim(' (its chain is shown elsewhere)'));
		}),
	];
}

function closingLine({nodes, isRaw}: Chain): Row[] {
	const byKind = groupBy(isRaw ? [] : nodes, node => node.address.kind);
	const parts = closingKinds.flatMap(kind => {
		const addresses = [...new Set(byKind.get(kind)?.map(node => node.address.config))].sort();
		return addresses.length > mostNamed ? [count(addresses.length, kind)] : addresses;
	});
	return parts.length > 0 ? [blank, row(dim('Also: '), parts.join(', '))] : [];
}

function figureOfChain(chain: Chain, subject: string, title: string): Figure {
	const linksFrom = linksOf(chain);
	const links = [{address: subject, nodes: chain.start}, ...chain.links];
	const edges = links.flatMap(({address, nodes}) =>
		linksFrom(nodes).map(other =>
			chain.direction === 'dependencies' ? {from: address, to: other.address} : {from: other.address, to: address},
		),
	);
	return {title, nodes: links.map(link => link.address), edges};
}
