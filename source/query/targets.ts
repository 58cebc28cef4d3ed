import type {Run} from '../store/facts.ts';
import {groupBy} from '../store/groups.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {withoutKeys, withoutLastKey} from '../terraform/address.ts';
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
	const hasModuleKeys = !/^0\.(?:\d|1[0-2])\./.test(run.version ?? '');
	const addresses = new Set<string>();
	const widened = new Set<string>();
	const keyed = new Set(nodes.filter(({address}) => address.instance !== address.config).map(({address}) => address.config));
	for (const {address} of nodes) {
		const {instance, config, module, kind} = address;
		const known = instances.get(config);
		if (kind !== 'resource' && kind !== 'data source' && !(kind === 'module' && nodes[0]!.address === address)) continue;
		// Beside its instances, the node that expands a resource would widen the target to all of them.
		if (instance === config && keyed.has(config)) continue;
		if (!module || !hasModuleKeys || withoutKeys(withoutLastKey(instance)) !== withoutLastKey(instance)) addresses.add(instance);
		else if (known) for (const node of known) addresses.add(instance === config ? withoutLastKey(node.address.instance) : instance);
		else widened.add(module.split('.', 2).join('.'));
	}
	const isCovered = (address: string) =>
		widened.has(withoutKeys(address).split('.', 2).join('.')) ||
		(address !== withoutLastKey(address) && addresses.has(withoutLastKey(address)));
	return {addresses: [...[...addresses].filter(address => !isCovered(address)), ...widened], widened: [...widened]};
}

function instancesIn(trace: Trace, run: Run): Node[] {
	const visited = run.walks.flatMap(walk => [
		...walk.visits.filter(visit => visit.isInstance).map(visit => visit.node),
		...walk.applies.keys(),
	]);
	const apply = run.builds.findLast(build => build.kind.startsWith('apply') && !build.parent);
	const planned = (apply && graphOf(trace, lastGraphStep(apply))?.nodes) ?? [];
	return [...visited, ...planned.filter(({address}) => address.isResource && !address.suffix.includes('expand'))];
}
