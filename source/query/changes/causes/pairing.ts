import type {Node} from '../../../store/node.ts';
import {stepsOf} from '../instances.ts';
import type {Upstream} from './upstream.ts';

type Bucket<Item> = {size: number; item: Item | undefined};

/** The module instance at a depth, and the keys that follow it. */
function split({name}: Node, depth: number): {scope: string; keys: string[]} {
	const steps = stepsOf(name);
	return {
		scope: name.slice(0, steps[depth - 1]?.end ?? 0),
		keys: steps.slice(depth).flatMap(({key}) => key || []),
	};
}

type Instances<Item> = Iterable<readonly [Node, Item | undefined]>;
type Match<Item> = {item: Item; isSure: boolean; isAgainstKey: boolean};

/**
 * The log's references name blocks alone. This finds the instance that one most likely means: in the module instance
 * that both share, the only one, or else the one that has the same key.
 */
export class InstanceIndexes<Item> {
	readonly #instancesOf: (block: string) => Instances<Item>;
	readonly #indexes = new Map<string, Map<string, Bucket<Item>>>();

	/** Instances with no item are those of no interest, such as the unchanged. Of several items, the first is taken. */
	constructor(instancesOf: (block: string) => Instances<Item>) {
		this.#instancesOf = instancesOf;
	}

	/** `isAgainstKey` says that the instance with the key of `node` has no item, so that another's is given. */
	find(upstream: Upstream, node: Node): Match<Item> | undefined {
		const buckets = this.#indexOf(upstream);
		const {scope, keys} = split(node, upstream.sharedDepth);
		const whole = buckets.get(`${scope} `);
		if (whole?.item === undefined) return undefined;
		if (whole.size === 1) return {item: whole.item, isSure: true, isAgainstKey: false};
		const prefixes = keys.map((_, index) => keys.slice(0, keys.length - index).join(''));
		for (const wanted of [...prefixes, ...keys.slice(1)]) {
			const paired = buckets.get(`${scope} ${wanted}`);
			if (paired?.item !== undefined) return {item: paired.item, isSure: true, isAgainstKey: false};
			if (paired) return {item: whole.item, isSure: false, isAgainstKey: true};
		}
		return {item: whole.item, isSure: false, isAgainstKey: false};
	}

	/** A block's instances by their module instance, and by each start of their further keys. */
	#indexOf({block, sharedDepth}: Upstream): Map<string, Bucket<Item>> {
		const known = this.#indexes.get(`${sharedDepth} ${block}`);
		if (known) return known;
		const buckets = new Map<string, Bucket<Item>>();
		for (const [node, item] of this.#instancesOf(block)) {
			const {scope, keys} = split(node, sharedDepth);
			for (let length = 0; length <= keys.length; length++) {
				const name = `${scope} ${keys.slice(0, length).join('')}`;
				const bucket = buckets.get(name);
				buckets.set(name, {size: (bucket?.size ?? 0) + 1, item: bucket?.item ?? item});
			}
		}
		this.#indexes.set(`${sharedDepth} ${block}`, buckets);
		return buckets;
	}
}

export const scopeOf = (node: Node, depth: number) => split(node, depth).scope;
