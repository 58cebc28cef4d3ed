import type {Node} from '../../../store/node.ts';
import {stepsOf} from '../instances.ts';
import type {Upstream} from './upstream.ts';

/** `item` is the first of its `items`. It `isWhole` where no further key could tell its instances apart. */
type Bucket<Item> = {item: Item | undefined; items: number; isWhole: boolean};

/** The module instance at a depth, and the keys that follow it. */
function split({name}: Node, depth: number): {scope: string; keys: string[]} {
	const steps = stepsOf(name);
	return {
		scope: name.slice(0, steps[depth - 1]?.end ?? 0),
		keys: steps.slice(depth).flatMap(({key}) => key || []),
	};
}

type Instances<Item> = Iterable<readonly [Node, Item | undefined]>;
type Match<Item> = {
	item: Item;
	/** How many instances with an item fit as well as this one, itself included. */
	among: number;
	/** It has the key of the instance that refers to it, or there is no other. */
	isSure: boolean;
	/** The instance with that key has no item, so another's is given. */
	isAgainstKey: boolean;
};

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

	find(upstream: Upstream, node: Node): Match<Item> | undefined {
		const buckets = this.#indexOf(upstream);
		const {scope, keys} = split(node, upstream.sharedDepth);
		const all = buckets.get(`${scope} `);
		if (all?.item === undefined) return undefined;
		const prefixes = keys.map((_, index) => keys.slice(0, keys.length - index).join(''));
		const paired = [...prefixes, ...keys.slice(1)].map(wanted => buckets.get(`${scope} ${wanted}`)).find(Boolean);
		if (paired?.item !== undefined) return {item: paired.item, among: paired.items, isSure: true, isAgainstKey: false};
		return {item: all.item, among: all.items, isSure: all.isWhole, isAgainstKey: paired !== undefined};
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
				buckets.set(name, {
					item: bucket?.item ?? item,
					items: (bucket?.items ?? 0) + Number(item !== undefined),
					// A lone `[0]` is the usual way to make a resource optional.
					isWhole: !bucket && keys.slice(length).every(key => key === '[0]'),
				});
			}
		}
		this.#indexes.set(`${sharedDepth} ${block}`, buckets);
		return buckets;
	}
}

export const scopeOf = (node: Node, depth: number) => split(node, depth).scope;
