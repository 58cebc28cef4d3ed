import type {Graph} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';
import {reachable} from './reach.ts';

/** The nodes of a walked graph that stand for the given ones: themselves, or what expanded into them. */
export function inGraph(graph: Graph, nodes: readonly Node[]): Node[] {
	const missing = new Set(nodes.filter(node => !graph.has(node)).map(node => node.address.config));
	const parents =
		missing.size > 0 ? graph.nodes.filter(({address}) => missing.has(address.config) && address.role !== 'close') : [];
	return [...nodes.filter(node => graph.has(node)), ...parents];
}

/** One node for each resource instance that waits on any of the nodes. */
export function resourcesAfter(graph: Graph, nodes: readonly Node[]): Node[] {
	return distinctResources(reachable(inGraph(graph, nodes), graph.dependents));
}

export const isPreparing = ({address: {role}}: Node) => role === 'expand' || role === 'prepare';

/** Drops plumbing, and the twins that only prepare a resource whose instances are there too. */
export function distinctResources(nodes: readonly Node[]): Node[] {
	const resources = nodes.filter(node => node.address.isResource);
	const withInstances = new Set(resources.filter(node => !isPreparing(node)).map(node => node.address.config));
	return resources.filter(node => !isPreparing(node) || !withInstances.has(node.address.config));
}
