import {graphTitle} from '../present/words.ts';
import {nodesNamed, standIn, stepWith} from '../query/graph/choose.ts';
import {graphOf} from '../query/graph/graphs.ts';
import {searchIndexOf} from '../query/search/search.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {parseAddress, withoutLastKey} from '../terraform/address.ts';
import {NotFound} from './command.ts';
import {namesOneGraph, type Selector, selectGraphs} from './select-graph.ts';

/** A fuzzy match is taken only if it beats the next by this much: about what a resource gains over a variable. */
const clearLead = 5;

/** Every node in the log that an address stands for. Its destroy nodes are among them. */
export function nodesInLog(trace: Trace, name: string): Node[] {
	const {config, instance} = parseAddress(name);
	const stem = config.slice(config.lastIndexOf('.') + 1);
	const named = trace.store.nodes.all.filter(node => node.name.includes(stem) && node.address.config === config);
	// An inferred graph's nodes are known only once the search index has read them.
	const group =
		named.length > 0 && !hasInferredGraph(trace) ? named : (searchIndexOf(trace).groupOf(config)?.nodes ?? []);
	const own = group.filter(
		({address}) => address.instance === instance || withoutLastKey(address.instance) === instance,
	);
	if (instance === config) return group;
	return own.length > 0 ? [...own, ...group.filter(({address}) => address.instance === config)] : [];
}

function hasInferredGraph({store}: Trace): boolean {
	return store.runs.some(({builds}) => builds.some(({steps}) => steps[0]?.result === 'inferred'));
}

/** The name itself if the log has it, else the fuzzy match that clearly leads. */
export function resolveName(trace: Trace, query: string): string {
	if (nodesInLog(trace, query).length > 0) return query;
	const {matches} = searchIndexOf(trace).search(query, 8);
	const [best, next] = matches;
	if (!best) throw new NotFound(`No node in ${trace.name} matches "${query}".`);
	const nameOf = ({group, instance}: typeof best) => instance?.address.instance ?? group.address;
	if (!next || best.score - next.score >= clearLead) return nameOf(best);
	throw new NotFound(
		[`"${query}" fits several nodes; name one of them:`, ...matches.map(match => `  ${nameOf(match)}`)].join('\n'),
	);
}

/** The best graph that has all of the named nodes, and what each name stands for in it. */
export function selectNodes(
	trace: Trace,
	selector: Selector,
	queries: readonly string[],
): {step: Step; names: string[]; nodes: Node[][]} {
	const steps = selectGraphs(trace, selector);
	const names = queries.map(query => resolveName(trace, query));
	const named = (step: Step, name: string) => {
		const graph = graphOf(trace, step);
		if (!graph) return [];
		const exact = trace.store.nodes.find(name);
		return exact && graph.has(exact) && (selector.at !== undefined || exact.address.role !== 'plain')
			? [exact]
			: nodesNamed(graph, name);
	};
	// A plan graph has no instances, and a destroy's graph only destroy nodes.
	const nearest = (step: Step, name: string) => {
		const own = named(step, name);
		const graph = graphOf(trace, step);
		if (own.length > 0 || !graph) return own;
		const [node] = nodesInLog(trace, name);
		const twin = node && standIn(graph, node);
		return twin ? nodesNamed(graph, twin.name) : [];
	};
	const elsewhere = () =>
		namesOneGraph(selector) || selector.run
			? []
			: names.flatMap(name => nodesInLog(trace, name).slice(0, 1)).flatMap(node => stepWith(trace, node) ?? []);
	for (const [lookUp, candidates] of [
		[named, () => steps],
		[nearest, () => steps],
		[nearest, elsewhere],
	] as const) {
		for (const step of candidates()) {
			const nodes = names.map(name => lookUp(step, name));
			if (nodes.every(found => found.length > 0)) return {step, names, nodes};
		}
	}
	const missing = names.find(name => nearest(steps[0], name).length === 0);
	throw new NotFound(
		`${missing} is not in that graph (${graphTitle(trace, steps[0])}); "tftrace history" tells where it went.`,
	);
}
