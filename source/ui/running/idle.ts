/** Work that pauses at each `yield`, so that keys get their turn. It yields how long they must then have been quiet. */
export type Chore = Generator<number | undefined, void>;

/** Does a chore in the moments between keys. */
export class Idler {
	#chore: Chore | undefined;
	#quietWanted = 0;
	#lastKey = 0;
	#cancel = () => {};

	/** Drops the chore before, if any. */
	start(chore: Chore | undefined): void {
		this.#chore = chore;
		this.#quietWanted = 0;
		this.#schedule();
	}

	noteKey(): void {
		this.#lastKey = Date.now();
		this.#schedule();
	}

	#schedule(): void {
		this.#cancel();
		if (!this.#chore) return;
		const wait = this.#lastKey + this.#quietWanted - Date.now();
		if (wait > 0) {
			const timer = setTimeout(() => this.#step(), wait);
			this.#cancel = () => clearTimeout(timer);
		} else {
			const immediate = setImmediate(() => this.#step());
			this.#cancel = () => clearImmediate(immediate);
		}
	}

	#step(): void {
		const next = this.#chore?.next();
		if (next?.done !== false) this.#chore = undefined;
		else this.#quietWanted = next.value ?? 0;
		this.#schedule();
	}
}
