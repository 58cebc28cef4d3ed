import {type Bytes, Scratch} from '../log/bytes.ts';
import {InputError} from '../log/input-error.ts';
import {limits} from '../log/limits.ts';
import {type Address, parseAddress} from '../terraform/address.ts';
import {TextMap} from './text-map.ts';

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
	readonly #byName = new TextMap<Node>();
	readonly all = this.#byName.values;
	readonly #scratch = new Scratch();

	find(name: string): Node | undefined {
		const end = this.#scratch.hold(shortened(name));
		return this.#byName.get(this.#scratch.bytes, 0, end);
	}

	findAt(bytes: Bytes, start: number, end: number): Node | undefined {
		return end - start > limits.nameLength ? this.find(bytes.text(start, end)) : this.#byName.get(bytes, start, end);
	}

	intern(name: string): Node {
		const end = this.#scratch.hold(shortened(name));
		return this.#intern(this.#scratch.bytes, 0, end);
	}

	/** `intern`, for a name that is still bytes. */
	internAt(bytes: Bytes, start: number, end: number): Node {
		return end - start > limits.nameLength ? this.intern(bytes.text(start, end)) : this.#intern(bytes, start, end);
	}

	#intern(bytes: Bytes, start: number, end: number): Node {
		return this.#byName.get(bytes, start, end) ?? this.#add(bytes, start, end);
	}

	#add(bytes: Bytes, start: number, end: number): Node {
		if (this.all.length >= limits.nodeNames) {
			const most = limits.nodeNames.toLocaleString('en');
			throw new InputError(`The log names more than ${most} nodes; split it, or plan a part with -target.`);
		}
		return this.#byName.add(bytes, start, end, new Node(this.all.length, bytes.text(start, end)));
	}
}

/** The end stays, since it closes the key and holds the suffix. */
function shortened(name: string): string {
	const half = limits.nameLength / 2;
	return name.length > limits.nameLength ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}

/** V8 copies a shorter piece by itself. */
const shortestSlice = 13;

/** A copy of a piece of a text. V8 would otherwise keep the whole text alive for as long as the piece. */
export function detached(text: string): string {
	return text.length < shortestSlice ? text : [text.slice(0, 1), text.slice(1)].join('');
}
