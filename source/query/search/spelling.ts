import Fuse from 'fuse.js';

/** Fuse takes about a millisecond for each thousand words. */
const mostWordsToCorrect = 6000;
const mostRemembered = 200;
const mostCorrections = 4;

/** Corrects a word of a query against the words of the log's names, which are far fewer than the names. */
export class Spelling {
	readonly #words = new Set<string>();
	readonly #corrections = new Map<string, string[]>();

	learn(name: string): void {
		const before = this.#words.size;
		for (const word of name.match(/[a-z]{3,}/g) ?? []) this.#words.add(word);
		if (this.#words.size > before) this.#corrections.clear();
	}

	correct(term: string): string[] {
		if (term.length < 3 || term.length > 32 || /\d/.test(term)) return [];
		if (this.#corrections.size > mostRemembered) this.#corrections.clear();
		const found = this.#corrections.get(term) ?? this.#nearest(term);
		this.#corrections.set(term, found);
		return found;
	}

	#nearest(term: string): string[] {
		const words = [...this.#words];
		if (words.some(word => word.includes(term))) return [];
		// A typo adds at most one letter that the word lacks, for each four of its length.
		const near = words.filter(word => word.length >= term.length - 1 && lettersMissing(term, word) <= term.length / 4);
		// Fuse counts a swap as two mistakes, which is too many for a short word.
		const swapped = swapsOf(term).filter(swap => near.some(word => word.startsWith(swap)));
		const fuse = new Fuse(near.slice(0, mostWordsToCorrect), {threshold: 0.35, distance: 20});
		const similar = fuse.search(term, {limit: mostCorrections}).map(({item}) => item);
		return [...new Set([...swapped, ...similar])].slice(0, mostCorrections);
	}
}

function swapsOf(term: string): string[] {
	const swapAt = (at: number) => term.slice(0, at) + term.charAt(at + 1) + term.charAt(at) + term.slice(at + 2);
	return Array.from({length: term.length - 1}, (_, at) => swapAt(at));
}

function lettersMissing(term: string, word: string): number {
	let missing = 0;
	for (const letter of term) if (!word.includes(letter)) missing++;
	return missing;
}
