// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed within their bounds, in hot loops.
import {type Dump, isDependencyRow, lineIdOf} from '../../store/dump.ts';
import {IntList} from '../../store/int-list.ts';

/** How far to look for a dependency, past those that a step removed. */
const mostSkipped = 32;

/** Guesses a dump's next row from the dump before, which it mostly repeats. A right guess saves hashing the line. */
export class ExpectedRows {
	/** For each line, where it last stood as a node's own row. */
	readonly #positions = new IntList();
	#model: Int32Array = new Int32Array(0);
	#at = 0;
	#end = 0;

	follow({page, start, end}: Dump): void {
		this.#model = page;
		this.#at = start;
		this.#end = end;
		if (end - start > mostSkipped) this.#index();
	}

	/** The id of the line that should come next, or -1. */
	get next(): number {
		return this.#at < this.#end ? lineIdOf(this.#model[this.#at]!) : -1;
	}

	/** The expected line came. */
	advance(): void {
		this.#at++;
	}

	/** Another row came. Finds the place after it, if the model has it. */
	catchUp(row: number): void {
		const model = this.#model;
		if (isDependencyRow(row)) {
			const end = Math.min(this.#end, this.#at + mostSkipped);
			let at = this.#at;
			while (at < end && model[at] !== row && isDependencyRow(model[at]!)) at++;
			if (at < end && model[at] === row) this.#at = at + 1;
		} else if (lineIdOf(row) < this.#positions.length) {
			const position = this.#positions.values[lineIdOf(row)]!;
			if (position < this.#end && model[position] === row) this.#at = position + 1;
		}
	}

	#index(): void {
		const positions = this.#positions;
		for (let at = this.#at; at < this.#end; at++) {
			const row = this.#model[at]!;
			if (isDependencyRow(row)) continue;
			while (positions.length <= lineIdOf(row)) positions.push(0);
			positions.values[lineIdOf(row)] = at;
		}
	}
}
