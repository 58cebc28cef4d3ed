const minute = 60_000;
export const day = 24 * 60 * minute;

/** Turns timestamps into milliseconds on one run's wall clock. Old logs mix zoned and zoneless stamps, so only a change of zone counts. */
export class Clock {
	#date = -1;
	/** Times count from the first midnight, which keeps them small enough for V8 to store without an allocation. */
	#origin: number | undefined;
	#midnight = 0;
	#zone: number | undefined;
	#latest = 0;

	/** Reads the timestamp that starts at `at`. */
	read(codes: Buffer, at: number): number {
		if (codes[at + 2] === 58) return this.#readUndated(codes, at);
		const date = digits(codes, at, 4) * 10_000 + digits(codes, at + 5, 2) * 100 + digits(codes, at + 8, 2);
		if (date !== this.#date) {
			this.#date = date;
			const midnight = Date.UTC(Math.floor(date / 10_000), (Math.floor(date / 100) % 100) - 1, date % 100) || 0;
			this.#origin ??= midnight;
			this.#midnight = Math.round((midnight - this.#origin) / day) * day;
		}
		const time = this.#midnight + timeOfDay(codes, at + 11);
		const steady = hasMilliseconds(codes, at) ? time - this.#zoneChange(codes, at + 23) : time;
		return (steady | 0) === steady ? steady | 0 : steady;
	}

	/** Terragrunt's stamps have no date. */
	#readUndated(codes: Buffer, at: number): number {
		const time = timeOfDay(codes, at);
		this.#latest = this.#latest === 0 ? time : time + Math.round((this.#latest - time) / day) * day;
		return this.#latest;
	}

	#zoneChange(codes: Buffer, from: number): number {
		let at = from;
		while (codes[at]! >= 48 && codes[at]! <= 57) at++;
		const sign = codes[at] === 43 ? 1 : codes[at] === 45 ? -1 : 0;
		const zone =
			sign && sign * (digits(codes, at + 1, 2) * 60 + digits(codes, at + (codes[at + 3] === 58 ? 4 : 3), 2)) * minute;
		this.#zone ??= zone;
		return zone - this.#zone;
	}
}

export function hasMilliseconds(codes: Buffer, at: number): boolean {
	return codes[at + 4] !== 47;
}

/** The time of day in a timestamp, as it is written. */
export function writtenTime(codes: Buffer, at: number): string {
	const start = codes[at + 2] === 58 ? at : at + 11;
	return codes.toString('utf8', start, start + (hasMilliseconds(codes, at) ? 12 : 8));
}

function timeOfDay(codes: Buffer, at: number): number {
	const seconds = digits(codes, at, 2) * 3600 + digits(codes, at + 3, 2) * 60 + digits(codes, at + 6, 2);
	return seconds * 1000 + (codes[at + 8] === 46 ? digits(codes, at + 9, 3) : 0);
}

function digits(codes: Buffer, at: number, count: number): number {
	let value = 0;
	for (let index = at; index < at + count; index++) value = value * 10 + (codes[index]! & 15);
	return value;
}
