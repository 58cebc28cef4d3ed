export const LineRole = {record: 0, continuation: 1, dump: 2, stack: 3, console: 4} as const;

const pageBits = 16;
const pageMask = (1 << pageBits) - 1;
const mostSources = 1 << 10;

export const levelOf = (mark: number) => mark & 7;
export const roleOf = (mark: number) => (mark >> 3) & 7;
export const sourceOf = (mark: number) => mark >> 6;
export const markOf = (level: number, role: number, source: number) => level | (role << 3) | (source << 6);

/** Two bytes for each line: its level, its role and who wrote it. They let the Log view filter and fold without the disk. */
export class LineMarks {
	/** `core`, then each provider's short name. */
	readonly sources = ['core'];
	readonly #pages: Uint16Array[] = [];

	get(line: number): number {
		return this.#pages[line >>> pageBits]?.[line & pageMask] ?? 0;
	}

	set(line: number, mark: number): void {
		const page = line >>> pageBits;
		if (page === this.#pages.length) this.#pages.push(new Uint16Array(1 << pageBits));
		this.#pages[page]![line & pageMask] = mark;
	}

	fill(first: number, last: number, mark: number): void {
		for (let line = first; line <= last; line = (line | pageMask) + 1) {
			this.set(line, mark);
			this.#pages[line >>> pageBits]!.fill(mark, line & pageMask, last + 1 - (line & ~pageMask));
		}
	}

	sourceNamed(name: string): number {
		const known = this.sources.indexOf(name);
		if (known !== -1) return known;
		return this.sources.length < mostSources ? this.sources.push(name) - 1 : mostSources - 1;
	}
}
