enum Page {
	bits = 16,
	lines = 1 << bits,
	mask = lines - 1,
}

/** A mark is three bits of level, three of role and ten of source. */
const threeBits = 0b111;
const roleShift = 3;
const sourceShift = 6;
const mostSources = 1 << 10;

export enum LineRole {
	record,
	continuation,
	dump,
	stack,
	console,
}

export const levelOf = (mark: number) => mark & threeBits;
export const roleOf = (mark: number) => (mark >> roleShift) & threeBits;
export const sourceOf = (mark: number) => mark >> sourceShift;
export const markOf = (level: number, role: number, source: number) =>
	level | (role << roleShift) | (source << sourceShift);

/** Two bytes for each line: its level, its role and who wrote it. The Log view filters and folds by them. */
export class LineMarks {
	/** `core`, then each provider's short name. */
	readonly sources = ['core'];
	readonly #pages: Uint16Array[] = [];
	#latest = this.#pageOf(0);
	#latestIndex = 0;

	get(line: number): number {
		return this.#pages[line >>> Page.bits]?.[line & Page.mask] ?? 0;
	}

	set(line: number, mark: number): void {
		const index = line >>> Page.bits;
		if (index !== this.#latestIndex) {
			this.#latest = this.#pageOf(line);
			this.#latestIndex = index;
		}
		this.#latest[line & Page.mask] = mark;
	}

	fill(first: number, last: number, mark: number): void {
		for (let line = first; line <= last; line = (line | Page.mask) + 1)
			this.#pageOf(line).fill(mark, line & Page.mask, last + 1 - (line & ~Page.mask));
	}

	#pageOf(line: number): Uint16Array {
		const index = line >>> Page.bits;
		const page = index < this.#pages.length ? this.#pages[index] : undefined;
		if (page) return page;
		const added = new Uint16Array(Page.lines);
		this.#pages[index] = added;
		return added;
	}

	sourceNamed(name: string): number {
		const known = this.sources.indexOf(name);
		if (known !== -1) return known;
		return this.sources.length < mostSources ? this.sources.push(name) - 1 : mostSources - 1;
	}
}
