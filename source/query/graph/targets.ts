import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {type Address, partsOf, withoutKeys, withoutLastKey} from '../../terraform/address.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {isApplyGraph} from '../../terraform/graph-kinds.ts';
import {graphOf, lastGraphStep} from './graphs.ts';

export type Targets = {
	addresses: string[];
	/** Whole modules that stand in for resources whose module instance keys the log does not give. */
	widened: string[];
};

/**
 * Addresses that `-target` will act on. A plan graph's names lack module instance keys, and under `count` or `for_each`
 * such a name silently targets nothing, so the keys are taken from the instances that the run named.
 */
export function targetsOf(trace: Trace, run: Run, nodes: readonly Node[]): Targets {
	const instances = groupBy(instancesIn(trace, run), node => node.address.config);
	const {hasModuleKeys} = capabilitiesOf(run);
	const addresses = new Set<string>();
	const widened = new Set<string>();
	const asked = nodes[0]?.address;
	if (!asked) return {addresses: [], widened: []};
	for (const {address} of nodes) {
		const {instance, config, module, kind} = address;
		const known = instances.get(config);
		if (kind !== 'resource' && kind !== 'data source' && !(kind === 'module' && asked === address)) continue;
		// Where one instance was asked for, the node that expands its resource would widen the target to all of them.
		if (instance === config && config === asked.config && asked.instance !== config) continue;
		if (!module || !hasModuleKeys || withoutKeys(withoutLastKey(instance)) !== withoutLastKey(instance))
			addresses.add(instance);
		else if (known)
			for (const node of known) addresses.add(instance === config ? withoutLastKey(node.address.instance) : instance);
		else widened.add(module.split('.', 2).join('.'));
	}
	const isCovered = (address: string) =>
		widened.has(withoutKeys(address).split('.', 2).join('.')) ||
		(address !== withoutLastKey(address) && addresses.has(withoutLastKey(address)));
	return {
		addresses: [
			...[...addresses].filter(address => !isCovered(address) && !isInSiblingModule(address, asked)),
			...widened,
		],
		widened: [...widened],
	};
}

/** A graph orders all instances of a module together, but one of them needs nothing from another. */
function isInSiblingModule(address: string, asked: Address): boolean {
	const [own, other] = [partsOf(asked.instance)[0], partsOf(address)[0]];
	return own !== withoutKeys(own) && own !== other && withoutKeys(own) === withoutKeys(other);
}

function instancesIn(trace: Trace, run: Run): Node[] {
	const visited = run.walks.flatMap(walk => [
		...walk.visits.filter(visit => visit.isInstance).map(visit => visit.node),
		...walk.applies.keys(),
	]);
	const apply = run.builds.findLast(build => isApplyGraph(build.kind) && !build.parent);
	const planned = (apply && graphOf(trace, lastGraphStep(apply))?.nodes) ?? [];
	return [...visited, ...planned.filter(({address}) => address.isResource && address.role !== 'expand')];
}
