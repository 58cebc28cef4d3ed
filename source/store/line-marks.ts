const pageBits = 16;
const pageMask = (1 << pageBits) - 1;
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

	get(line: number): number {
		return this.#pages[line >>> pageBits]?.[line & pageMask] ?? 0;
	}

	set(line: number, mark: number): void {
		this.#pageOf(line)[line & pageMask] = mark;
	}

	fill(first: number, last: number, mark: number): void {
		for (let line = first; line <= last; line = (line | pageMask) + 1)
			this.#pageOf(line).fill(mark, line & pageMask, last + 1 - (line & ~pageMask));
	}

	#pageOf(line: number): Uint16Array {
		const index = line >>> pageBits;
		const page = index < this.#pages.length ? this.#pages[index] : undefined;
		if (page) return page;
		const added = new Uint16Array(1 << pageBits);
		this.#pages[index] = added;
		return added;
	}

	sourceNamed(name: string): number {
		const known = this.sources.indexOf(name);
		if (known !== -1) return known;
		return this.sources.length < mostSources ? this.sources.push(name) - 1 : mostSources - 1;
	}
}
