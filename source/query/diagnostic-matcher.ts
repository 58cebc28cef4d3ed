import type {Diagnostic} from '../store/facts.ts';
import {groupBy} from '../store/groups.ts';
import {type Failure, firstLine} from './finding.ts';

/** A diagnostic that nothing fits exactly is compared with this many failures, so that thousands of them stay cheap. */
const mostCompared = 500;

/** Finds the failure that a diagnostic reports: by the address that it names, else by its summary. Each is given out once. */
export class DiagnosticMatcher {
	readonly #byAddress: Map<string | undefined, Failure[]>;
	readonly #bySummary: Map<string, Set<Failure>>;
	readonly #free: Set<Failure>;

	constructor(failures: readonly Failure[]) {
		this.#free = new Set(failures);
		this.#byAddress = groupBy(failures, ({node}) => node?.address.instance);
		const bySummary = groupBy(failures, ({message}) => message);
		this.#bySummary = new Map(Array.from(bySummary, ([message, same]) => [message, new Set(same)]));
	}

	take({address, summary: whole, block}: Diagnostic): Failure | undefined {
		const summary = firstLine(whole);
		const named = address === undefined ? [] : (this.#byAddress.get(address) ?? []);
		const alike = this.#bySummary.get(summary) ?? this.#free;
		const overlaps = ({message}: Failure) => message !== '' && (message.includes(summary) || summary.includes(message));
		const fitsBlock = ({node}: Failure) => !node || (block !== undefined && node.address.config.includes(block));
		const isOtherNode = ({node}: Failure) =>
			address !== undefined && node !== undefined && node.address.instance !== node.address.config && node.address.instance !== address;
		const failure =
			named.find(candidate => this.#free.has(candidate) && overlaps(candidate)) ??
			firstOf(alike, candidate => overlaps(candidate) && fitsBlock(candidate) && !isOtherNode(candidate)) ??
			(address === undefined ? firstOf(alike, overlaps) : undefined);
		if (!failure) return undefined;
		this.#free.delete(failure);
		this.#bySummary.get(failure.message)?.delete(failure);
		return failure;
	}
}

function firstOf(failures: Iterable<Failure>, fits: (failure: Failure) => boolean): Failure | undefined {
	let compared = 0;
	for (const failure of failures) {
		if (fits(failure)) return failure;
		if (++compared === mostCompared) break;
	}
	return undefined;
}
