import {type Bytes, Scratch} from '../log/bytes.ts';
import {InputError} from '../log/input-error.ts';
import {limits} from '../log/limits.ts';
import {type Address, parseAddress} from '../terraform/address.ts';
import {TextTable} from './text-table.ts';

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
	readonly #names = new TextTable();
	readonly #scratch = new Scratch();

	find(name: string): Node | undefined {
		const end = this.#scratch.hold(shortened(name));
		return this.#find(this.#scratch.bytes, 0, end);
	}

	intern(name: string): Node {
		const end = this.#scratch.hold(shortened(name));
		return this.#intern(this.#scratch.bytes, 0, end);
	}

	/** `intern`, for a name that is still bytes. */
	internAt(bytes: Bytes, start: number, end: number): Node {
		return end - start > limits.nameLength ? this.intern(bytes.text(start, end)) : this.#intern(bytes, start, end);
	}

	#find(bytes: Bytes, start: number, end: number): Node | undefined {
		const id = this.#names.find(bytes, start, end);
		return id === -1 ? undefined : this.all[id];
	}

	#intern(bytes: Bytes, start: number, end: number): Node {
		return this.#find(bytes, start, end) ?? this.#add(bytes, start, end);
	}

	#add(bytes: Bytes, start: number, end: number): Node {
		if (this.all.length >= limits.nodeNames) {
			throw new InputError(
				`The log names more than ${limits.nodeNames.toLocaleString('en')} nodes; split it, or plan a part with -target.`,
			);
		}
		const node = new Node(this.#names.add(bytes, start, end), bytes.text(start, end));
		this.all.push(node);
		return node;
	}
}

/** The end stays, since it closes the key and holds the suffix. */
function shortened(name: string): string {
	const half = limits.nameLength / 2;
	return name.length > limits.nameLength ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}

/** A copy of a piece of a text. V8 would otherwise keep the whole text alive for as long as the piece. */
export function detached(text: string): string {
	return text.length < 13 ? text : [text.slice(0, 1), text.slice(1)].join('');
}
