import {InputError} from '../log/input-error.ts';
import {limits} from '../log/limits.ts';
import {type Address, parseAddress} from '../terraform/address.ts';

/** A name in a graph. There is one object for each name, across the whole log. */
export class Node {
	readonly id: number;
	readonly name: string;
	#address: Address | undefined;

	constructor(id: number, name: string) {
		this.id = id;
		this.name = name;
	}

	get address(): Address {
		this.#address ??= parseAddress(this.name);
		return this.#address;
	}
}

export class NodeTable {
	readonly all: Node[] = [];
	readonly #byName = new Map<string, Node>();
	#latest: Node | undefined;

	find(name: string): Node | undefined {
		// Neighbouring lines tend to name one node, and comparing is quicker than hashing.
		if (this.#latest?.name !== name) this.#latest = this.#byName.get(shortened(name));
		return this.#latest;
	}

	intern(name: string): Node {
		let node = this.find(name);
		if (!node) {
			if (this.all.length >= limits.nodeNames) {
				throw new InputError(
					`The log names more than ${limits.nodeNames.toLocaleString('en')} nodes; split it, or plan a part with -target.`,
				);
			}
			node = new Node(this.all.length, detached(shortened(name)));
			this.#latest = node;
			this.all.push(node);
			this.#byName.set(node.name, node);
		}
		return node;
	}
}

/** The end stays, since it closes the key and holds the suffix. */
function shortened(name: string): string {
	const half = limits.nameLength / 2;
	return name.length > limits.nameLength ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}

/** A copy of a piece of a block. V8 would otherwise keep the whole block alive for as long as the piece. */
export function detached(text: string): string {
	return text.length < 13 ? text : [text.slice(0, 1), text.slice(1)].join('');
}
