import {isPreparing} from '../../../../query/graph/resources.ts';
import {inNaturalOrder} from '../../../../query/natural-order.ts';
import type {Node} from '../../../../store/node.ts';
import {withoutLastKey} from '../../../../terraform/address.ts';
import {isApplyGraph} from '../../../../terraform/graph-kinds.ts';
import type {GraphScene} from './outline.ts';

/** The instances that some nodes of one resource stand for. An apply graph has them all; others expand into them. */
export function instancesAmong({step, states}: GraphScene, nodes: readonly Node[]): Node[] {
	const expanded = isApplyGraph(step.build.kind) ? [] : nodes.flatMap(node => states?.instancesOf(node) ?? []);
	const working = new Set([...nodes, ...expanded].filter(node => node.address.isResource && !isPreparing(node)));
	// Some versions expand in stages, through nodes that have fewer keys.
	const stages = new Set(
		[...working].flatMap(({address: {instance, config}}) =>
			[config, withoutLastKey(instance)].filter(stage => stage !== instance),
		),
	);
	const instances = [...working].filter(node => !stages.has(node.address.instance));
	return inNaturalOrder(instances, node => node.name);
}

/** The node itself if it is there, or else its twin. */
export function sameInstance(instances: readonly Node[], node: Node): Node | undefined {
	return instances.includes(node) ? node : instances.find(({address}) => address.instance === node.address.instance);
}

export const soleOf = (instances: readonly Node[] | undefined) => (instances?.length === 1 ? instances[0] : undefined);
