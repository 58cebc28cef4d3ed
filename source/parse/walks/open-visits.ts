import type {Moment} from '../../store/facts/moment.ts';
import type {Visit} from '../../store/facts/walks.ts';
import {addTo} from '../../store/groups.ts';
import type {Node, NodeTable} from '../../store/node.ts';
import type {NameSpan} from './name-span.ts';

/** A bracket closes a key, so only a role's suffix puts this at the end of a name. */
const hasRole = ({name}: Node) => name.endsWith(')');

const noVisits: readonly Visit[] = [];

/** The visits that have begun and not ended. */
export class OpenVisits {
	/** The innermost open visit of each name, by its node's id, which is quicker to hash than the node. */
	readonly #byNode = new Map<number, Visit>();
	/** Those that work for an instance under another name, such as `x (destroy)`, by its address. */
	readonly #twins = new Map<string, Visit[]>();
	readonly #nodes: NodeTable;
	#count = 0;
	#expanding = 0;

	constructor(nodes: NodeTable) {
		this.#nodes = nodes;
	}

	/** The innermost one of each name. */
	get all(): Visit[] {
		return [...this.#byNode.values()];
	}

	at(node: Node): Visit | undefined {
		return this.#byNode.get(node.id);
	}

	get isAnyExpanding(): boolean {
		return this.#expanding > 0;
	}

	/** What an earlier walk left open takes none of this walk's slots. */
	startWalk(): void {
		this.#count = 0;
		this.#expanding = 0;
	}

	open(visit: Visit): void {
		const {node} = visit;
		visit.endLine = 0;
		visit.outer = this.at(node);
		visit.contenders = ++this.#count - this.#expanding;
		this.#byNode.set(node.id, visit);
		if (visit.isInstance && hasRole(node)) addTo(this.#twins, node.address.instance, visit);
	}

	expand(visit: Visit, line: number): void {
		if (visit.expandLine === 0) this.#expanding++;
		visit.expandLine = line;
	}

	close(visit: Visit, {line, time}: Moment): void {
		const {node, outer} = visit;
		visit.endLine = line;
		visit.endTime = time;
		visit.outer = undefined;
		this.#count = Math.max(0, this.#count - 1);
		if (visit.expandLine > 0) this.#expanding = Math.max(0, this.#expanding - 1);
		if (outer) this.#byNode.set(node.id, outer);
		else this.#byNode.delete(node.id);
		if (visit.isInstance && hasRole(node)) this.#dropTwin(visit);
	}

	#dropTwin(visit: Visit): void {
		const {instance} = visit.node.address;
		const others = this.#twins.get(instance)?.filter(twin => twin !== visit) ?? [];
		if (others.length > 0) this.#twins.set(instance, others);
		else this.#twins.delete(instance);
	}

	/** The visits that a line about an address may be about: the instance's own first, then its twins. */
	of(address: NameSpan): readonly Visit[] {
		const node = this.#byNode.size > 0 ? this.#nodes.findAt(address.bytes, address.start, address.end) : undefined;
		const own = node && this.at(node);
		const twins = this.#twins.size > 0 ? this.#twins.get(node?.name ?? address.text) : undefined;
		if (own?.expandLine !== 0) return twins ?? noVisits;
		return twins ? [own, ...twins] : [own];
	}
}
