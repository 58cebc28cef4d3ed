import Fuse from 'fuse.js';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {NodeKind} from '../../terraform/address.ts';
import {graphOf} from '../graph/graphs.ts';
import {type Range, scoreTerm, type Term} from './fuzzy.ts';
import {batchSize, Sieve, Signatures} from './signatures.ts';

/** An address, with every node in the log that has it. */
export type Group = {address: string; kind: NodeKind; nodes: Node[]};
/** `instance` is set where the query named an instance's key. */
export type Match = {group: Group; instance: Node | undefined; score: number};
export type Results = {matches: Match[]; terms: Term[]};

type Candidate = {text: string; bonus: number; group: Group; instance: Node | undefined};

const bonusByKind: Partial<Record<NodeKind, number>> = {
	resource: 7,
	'data source': 6,
	'ephemeral resource': 6,
	module: 1,
	meta: -3,
};
/** Fuse takes about a millisecond for each thousand words. */
const mostWordsToCorrect = 6000;

const indexes = new WeakMap<Trace, SearchIndex>();

export function searchIndexOf(trace: Trace): SearchIndex {
	if (!indexes.has(trace)) indexes.set(trace, new SearchIndex(trace));
	return indexes.get(trace)!;
}

/** Scans every name itself, and asks Fuse only to correct a word against the much shorter list of words. */
class SearchIndex {
	readonly #trace: Trace;
	readonly #groups = new Map<string, Group>();
	readonly #candidates: Candidate[] = [];
	readonly #signatures = new Signatures();
	readonly #words = new Set<string>();
	readonly #corrections = new Map<string, string[]>();
	#indexed = 0;
	#revision = -1;

	constructor(trace: Trace) {
		this.#trace = trace;
	}

	/** Takes in the names that the log has gained. Returns whether it finished before the deadline. */
	update(deadline = Number.POSITIVE_INFINITY): boolean {
		const {store} = this.#trace;
		if (this.#revision !== store.revision) {
			this.#revision = store.revision;
			// The nodes of an inferred graph are named only in lines that are read on demand.
			for (const {builds} of store.runs)
				for (const {steps} of builds) if (steps[0]?.result === 'inferred') graphOf(this.#trace, steps[0]);
		}
		const {all} = store.nodes;
		while (this.#indexed < all.length) {
			this.#add(all[this.#indexed++]!);
			if (this.#indexed % 512 === 0 && Date.now() > deadline) return false;
		}
		return true;
	}

	groupOf(config: string): Group | undefined {
		this.update();
		return this.#groups.get(config);
	}

	/** The best matches, one for each address. */
	search(query: string, limit = 50): Results {
		this.update();
		const phrase = query.trim().toLowerCase();
		const words = [...new Set(phrase.split(/[\0-/:-`{-\x7F]+/).filter(Boolean))].slice(0, 24);
		const terms: Term[] = words.map(text => ({text, corrections: []}));
		if (terms.length === 0 && phrase) return {matches: [], terms};
		const exact = this.#scan(terms, phrase, limit, false);
		if (exact.length >= limit || terms.length === 0) return {matches: exact, terms};
		for (const term of terms) term.corrections = this.#correct(term.text);
		return {matches: this.#scan(terms, phrase, limit, true), terms};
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
			for (let index = 0; index < sieves.length && fitting !== 0; index++)
				fitting &= sieves[index]!.sift(first / batchSize);
			for (let at = first; fitting !== 0 && at < Math.min(first + batchSize, candidates.length); at++) {
				const bit = 1 << (at - first);
				const score = fitting & bit ? scoreOf(candidates[at]!, sieves, bit, phrase, floor) : floor;
				if (score <= floor) continue;
				const {group, instance} = candidates[at]!;
				if (kept.push({group, instance, score}) < limit * 8) continue;
				kept = best(kept, limit);
				if (kept.length === limit) floor = kept.at(-1)!.score;
			}
		}
		return best(kept, limit);
	}

	#correct(term: string): string[] {
		if (term.length < 3 || term.length > 32 || /\d/.test(term)) return [];
		const known = this.#corrections.get(term);
		if (known) return known;
		const words = [...this.#words];
		if (words.some(word => word.includes(term))) return [];
		// A typo adds at most one letter that the word lacks, for each four of its length.
		const near = words.filter(word => word.length >= term.length - 1 && lettersMissing(term, word) <= term.length / 4);
		const found = new Fuse(near.slice(0, mostWordsToCorrect), {threshold: 0.35, distance: 20})
			.search(term, {limit: 4})
			.map(({item}) => item);
		if (this.#corrections.size > 200) this.#corrections.clear();
		this.#corrections.set(term, found);
		return found;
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
		const before = this.#words.size;
		for (const word of text.match(/[a-z]{3,}/g) ?? []) this.#words.add(word);
		if (this.#words.size > before) this.#corrections.clear();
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
	const phraseBonus = isPhrase ? 50 : sieves.length > 1 ? 8 : 0;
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

function lettersMissing(term: string, word: string): number {
	let missing = 0;
	for (const letter of term) if (!word.includes(letter)) missing++;
	return missing;
}
