import type {HttpRequest} from '../../store/facts/calls.ts';
import {memo} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {NodeKind} from '../../terraform/address.ts';
import {graphOf} from '../graph/graphs.ts';
import {type CloudId, CloudIds} from './cloud-ids.ts';
import {type Range, scoreTerm, type Term} from './fuzzy.ts';
import {batchSize, Sieve, Signatures} from './signatures.ts';
import {Spelling} from './spelling.ts';

/** An address, with every node in the log that has it. */
export type Group = {address: string; kind: NodeKind; nodes: Node[]};
export type Match = {
	group: Group;
	/** Set where the query picks out one of the group's instances. */
	instance: Node | undefined;
	score: number;
	/** Set where the query is the cloud's id for it. */
	id?: CloudId;
	/** Set where all that ties the query to it is this call of its own. */
	request?: HttpRequest;
};
export type Results = {matches: Match[]; terms: Term[]};

type Candidate = {text: string; bonus: number; group: Group; instance: Node | undefined};

const bonusByKind: Partial<Record<NodeKind, number>> = {
	resource: 7,
	'data source': 6,
	'ephemeral resource': 6,
	module: 1,
	meta: -3,
};
/** A whole id is as good as a whole address, and a part of one beats a name that only fits loosely. */
const idScores = {whole: 100, part: 25};

export const searchIndexOf = memo(
	(trace: Trace) => new SearchIndex(trace),
	trace => [trace],
);

/** Scans every name itself, and asks Fuse only to correct a word. */
class SearchIndex {
	readonly #trace: Trace;
	readonly #groups = new Map<string, Group>();
	readonly #candidates: Candidate[] = [];
	readonly #signatures = new Signatures();
	readonly #spelling = new Spelling();
	readonly #ids: CloudIds;
	#indexed = 0;
	#revision = -1;

	constructor(trace: Trace) {
		this.#trace = trace;
		this.#ids = new CloudIds(trace);
	}

	/** Takes in what the log has gained. Returns whether it finished before the deadline. */
	update(deadline = Number.POSITIVE_INFINITY): boolean {
		return this.#takeNames(deadline) && this.#ids.update(deadline);
	}

	#takeNames(deadline = Number.POSITIVE_INFINITY): boolean {
		const {store} = this.#trace;
		if (this.#revision !== store.revision) {
			this.#revision = store.revision;
			// The nodes of an inferred graph are named only in lines that are read on demand.
			for (const {builds} of store.runs)
				for (const {steps} of builds) if (steps[0]?.result === 'inferred') graphOf(this.#trace, steps[0]);
		}
		const {all} = store.nodes;
		for (let node = all[this.#indexed]; node; node = all[this.#indexed]) {
			this.#add(node);
			if (++this.#indexed % 512 === 0 && Date.now() > deadline) return false;
		}
		return true;
	}

	groupOf(config: string): Group | undefined {
		this.#takeNames();
		return this.#groups.get(config);
	}

	/** The best matches, one for each address. */
	search(query: string, limit = 50): Results {
		this.#takeNames();
		const phrase = query.trim().toLowerCase();
		const words = [...new Set(phrase.split(/[\0-/:-`{-\x7F]+/).filter(Boolean))].slice(0, 24);
		const terms: Term[] = words.map(text => ({text, corrections: []}));
		if (terms.length === 0 && phrase) return {matches: [], terms};
		const exact = this.#scan(terms, phrase, limit, false);
		if (exact.length >= limit || terms.length === 0) return {matches: exact, terms};
		for (const term of terms) term.corrections = this.#spelling.correct(term.text);
		const loose = this.#scan(terms, phrase, limit, true);
		return {matches: exact.length > 0 ? loose : this.#withIds(loose, phrase, limit), terms};
	}

	#scan(terms: Term[], phrase: string, limit: number, isLoose: boolean): Match[] {
		// The longest term rules out the most names.
		const sieves = terms
			.toSorted((a, b) => b.text.length - a.text.length)
			.map(term => new Sieve(this.#signatures, term, isLoose));
		const candidates = this.#candidates;
		let kept: Match[] = [];
		let floor = Number.NEGATIVE_INFINITY;
		for (let first = 0; first < candidates.length; first += batchSize) {
			let fitting = -1;
			for (const sieve of sieves) if (fitting !== 0) fitting &= sieve.sift(first / batchSize);
			for (let at = first; fitting !== 0 && at < Math.min(first + batchSize, candidates.length); at++) {
				const bit = 1 << (at - first);
				const candidate = fitting & bit ? candidates[at] : undefined;
				if (!candidate) continue;
				const score = scoreOf(candidate, sieves, bit, phrase, floor);
				if (score <= floor) continue;
				const {group, instance} = candidate;
				if (kept.push({group, instance, score}) < limit * 8) continue;
				kept = best(kept, limit);
				if (kept.length === limit) floor = kept.at(-1)?.score ?? floor;
			}
		}
		return best(kept, limit);
	}

	#withIds(matches: Match[], phrase: string, limit: number): Match[] {
		const found = this.#ids.holding(phrase).flatMap((id): Match[] => {
			const group = this.#groups.get(id.node.address.config);
			const score = id.text.length === phrase.length ? idScores.whole : idScores.part;
			return group ? [{group, instance: id.node, score, id}] : [];
		});
		return best([...found, ...matches], limit);
	}

	#add(node: Node): void {
		const {config, instance, kind, role} = node.address;
		let group = this.#groups.get(config);
		if (!group) {
			group = {address: config, kind, nodes: []};
			this.#groups.set(config, group);
			this.#addCandidate(config, group, undefined);
		}
		group.nodes.push(node);
		if (instance !== config && (role === 'plain' || !this.#trace.store.nodes.find(instance)))
			this.#addCandidate(instance, group, node);
	}

	#addCandidate(name: string, group: Group, instance: Node | undefined): void {
		const text = name.toLowerCase();
		const bonus = (bonusByKind[group.kind] ?? 0) - text.length / 25 - (instance ? 3 : 0);
		this.#candidates.push({text, bonus, group, instance});
		this.#signatures.add(text);
		this.#spelling.learn(text);
	}
}

/** Gives up, with `floor`, once the name cannot beat that. */
function scoreOf(
	{text, bonus}: Candidate,
	sieves: readonly Sieve[],
	bit: number,
	phrase: string,
	floor: number,
): number {
	const isPhrase = text.length === phrase.length && text === phrase;
	const inOrderBonus = sieves.length > 1 ? 8 : 0;
	const phraseBonus = isPhrase ? 50 : inOrderBonus;
	let attainable = phraseBonus;
	for (const sieve of sieves) attainable += sieve.ceilingOf(bit);
	let score = bonus;
	for (const sieve of sieves) {
		const fit = score + attainable < floor ? 0 : scoreTerm(text, sieve.term, sieve.isLoose);
		if (fit === 0) return floor;
		score += fit;
		attainable -= sieve.ceilingOf(bit);
	}
	return phraseBonus > 0 && score + phraseBonus > floor && text.includes(phrase) ? score + phraseBonus : score;
}

/** The parts of a text that the terms match, in order. */
export function marksIn(text: string, terms: readonly Term[]): Range[] {
	const marks: Range[] = [];
	for (const term of terms) scoreTerm(text.toLowerCase(), term, true, marks);
	return marks.sort((a, b) => a[0] - b[0]);
}

function best(matches: Match[], limit: number): Match[] {
	const seen = new Set<Group>();
	return matches
		.sort((a, b) => b.score - a.score)
		.filter(({group}) => !seen.has(group) && seen.add(group))
		.slice(0, limit);
}
