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
	read(text: string, at: number): number {
		if (text.charCodeAt(at + 2) === 58) return this.#readUndated(text, at);
		const date = digits(text, at, 4) * 10_000 + digits(text, at + 5, 2) * 100 + digits(text, at + 8, 2);
		if (date !== this.#date) {
			this.#date = date;
			const midnight = Date.UTC(Math.floor(date / 10_000), (Math.floor(date / 100) % 100) - 1, date % 100) || 0;
			this.#origin ??= midnight;
			this.#midnight = Math.round((midnight - this.#origin) / day) * day;
		}
		const time = this.#midnight + timeOfDay(text, at + 11);
		const steady = hasMilliseconds(text, at) ? time - this.#zoneChange(text, at + 23) : time;
		return (steady | 0) === steady ? steady | 0 : steady;
	}

	/** Terragrunt's stamps have no date. */
	#readUndated(text: string, at: number): number {
		const time = timeOfDay(text, at);
		this.#latest = this.#latest === 0 ? time : time + Math.round((this.#latest - time) / day) * day;
		return this.#latest;
	}

	#zoneChange(text: string, from: number): number {
		let at = from;
		while (text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57) at++;
		const sign = text.charCodeAt(at) === 43 ? 1 : text.charCodeAt(at) === 45 ? -1 : 0;
		const zone = sign && sign * (digits(text, at + 1, 2) * 60 + digits(text, at + (text.charCodeAt(at + 3) === 58 ? 4 : 3), 2)) * minute;
		this.#zone ??= zone;
		return zone - this.#zone;
	}
}

export function hasMilliseconds(text: string, at: number): boolean {
	return text.charCodeAt(at + 4) !== 47;
}

/** The time of day in a timestamp, as it is written. */
export function writtenTime(text: string, at: number): string {
	const start = text.charCodeAt(at + 2) === 58 ? at : at + 11;
	return text.slice(start, start + (hasMilliseconds(text, at) ? 12 : 8));
}

function timeOfDay(text: string, at: number): number {
	const seconds = digits(text, at, 2) * 3600 + digits(text, at + 3, 2) * 60 + digits(text, at + 6, 2);
	return seconds * 1000 + (text.charCodeAt(at + 8) === 46 ? digits(text, at + 9, 3) : 0);
}

function digits(text: string, at: number, count: number): number {
	let value = 0;
	for (let index = at; index < at + count; index++) value = value * 10 + (text.charCodeAt(index) & 15);
	return value;
}
