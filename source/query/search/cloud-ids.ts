import type {Progress} from '../../store/facts/console.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';

/** What the cloud calls an instance, and the line that says so. */
export type CloudId = {node: Node; text: string; line: number};

/** A shorter part of an id fits too many. */
const shortestQuery = 4;

/** The ids that the console gives instances, as in `[id=vpc-0a1b2c]`. They are read from disk when first wanted. */
export class CloudIds {
	readonly #trace: Trace;
	readonly #read = new Map<Progress, CloudId | undefined>();

	constructor(trace: Trace) {
		this.#trace = trace;
	}

	/** Returns whether it finished before the deadline. */
	update(deadline = Number.POSITIVE_INFINITY): boolean {
		for (const run of this.#trace.store.runs) {
			for (const progress of run.console.progress) {
				const {node, idLine: line} = progress;
				if (line === undefined || this.#read.has(progress)) continue;
				const text = this.#trace.readId(line);
				this.#read.set(progress, text ? {node, text, line} : undefined);
				if (Date.now() > deadline) return false;
			}
		}
		return true;
	}

	/** Those that hold a lower-case text, the shortest first: an id is often part of its children's. */
	holding(text: string): CloudId[] {
		if (text.length < shortestQuery) return [];
		this.update();
		const ids = [...this.#read.values()].filter(id => id !== undefined);
		return ids.filter(id => id.text.toLowerCase().includes(text)).sort((a, b) => a.text.length - b.text.length);
	}
}
