import {colon, dash, dot, isDigit, plus, slash, space, upperZ, zero} from '../codes.ts';
import {noClock} from '../entry.ts';

// A timestamp has one of three forms, whose fields stand at these offsets:
//   hclog       2021-06-12T10:48:16.543-0400, or with Z; JSON has more decimals and a colon in its zone
//   Go          2015/06/24 01:37:27
//   Terragrunt  10:48:16.543
enum InStamp {
	dateMark = 4,
	month = 5,
	day = 8,
	time = 11,
}

/** These count from the time of day, or from a zone's first digit. */
enum InTime {
	hourMark = 2,
	minutes = 3,
	minuteMark = 5,
	seconds = 6,
	secondsEnd = 8,
	milliseconds = 9,
	millisecondsEnd = 12,
}

export const goClockLength = InStamp.time + InTime.secondsEnd;
const numericZoneLength = '-0400'.length;

const minute = 60_000;
const day = 24 * 60 * minute;

/**
 * Turns timestamps into milliseconds on one run's wall clock.
 * Old logs mix zoned and zoneless stamps, so only a change of zone counts.
 */
export class Clock {
	#date = -1;
	/** Times count from the first midnight, which keeps them small enough for V8 to store without an allocation. */
	#origin: number | undefined;
	#midnight = 0;
	#zone: number | undefined;
	#latest = 0;

	/** Reads the timestamp that starts at `at`. */
	read(codes: Buffer, at: number): number {
		if (at === noClock) return 0;
		if (isUndated(codes, at)) return this.#readUndated(codes, at);
		const time = this.#midnightOf(codes, at) + timeOfDay(codes, at + InStamp.time);
		const steady = isGoClock(codes, at)
			? time
			: time - this.#zoneChange(codes, at + InStamp.time + InTime.millisecondsEnd);
		// `| 0` tells V8 that a number is a small integer.
		return (steady | 0) === steady ? steady | 0 : steady;
	}

	#midnightOf(codes: Buffer, at: number): number {
		const year = twoDigits(codes, at) * 100 + twoDigits(codes, at + 2);
		const month = twoDigits(codes, at + InStamp.month);
		const dayOfMonth = twoDigits(codes, at + InStamp.day);
		const date = (year * 100 + month) * 100 + dayOfMonth;
		if (date !== this.#date) {
			this.#date = date;
			const midnight = Date.UTC(year, month - 1, dayOfMonth) || 0;
			this.#origin ??= midnight;
			this.#midnight = Math.round((midnight - this.#origin) / day) * day;
		}
		return this.#midnight;
	}

	/** The day is the one that puts it nearest to the stamp before. */
	#readUndated(codes: Buffer, at: number): number {
		const time = timeOfDay(codes, at);
		this.#latest = this.#latest === 0 ? time : time + Math.round((this.#latest - time) / day) * day;
		return this.#latest;
	}

	#zoneChange(codes: Buffer, from: number): number {
		let at = from;
		while (isDigit(codes[at])) at++;
		let zone = 0;
		if (codes[at] === plus) zone = offsetAt(codes, at + 1);
		else if (codes[at] === dash) zone = -offsetAt(codes, at + 1);
		this.#zone ??= zone;
		return zone - this.#zone;
	}
}

export function isUndated(codes: Buffer, at: number): boolean {
	return codes[at + InTime.hourMark] === colon;
}

export function isGoClock(codes: Buffer, at: number): boolean {
	return codes[at + InStamp.dateMark] === slash;
}

export function hasMilliseconds(codes: Buffer, at: number): boolean {
	return !isGoClock(codes, at);
}

/** Where the time of day starts in a timestamp of any form. */
export function timeOfDayAt(codes: Buffer, at: number): number {
	return isUndated(codes, at) ? at : at + InStamp.time;
}

/** Where the text after an hclog or a Go timestamp and its space starts, or -1 if there is none at `start`. */
export function afterClock(codes: Buffer, start: number, end: number): number {
	const time = start + InStamp.time;
	const secondsDone = time + InTime.secondsEnd;
	if (secondsDone > end || codes[time + InTime.hourMark] !== colon || codes[time + InTime.minuteMark] !== colon)
		return -1;
	if (isGoClock(codes, start)) {
		if (secondsDone === end) return end;
		return codes[secondsDone] === space ? secondsDone + 1 : -1;
	}
	if (codes[start + InStamp.dateMark] !== dash || codes[secondsDone] !== dot) return -1;
	const zone = start + InStamp.time + InTime.millisecondsEnd;
	const zoneDone = zone + (codes[zone] === upperZ ? 1 : numericZoneLength);
	return zoneDone < end && codes[zoneDone] === space ? zoneDone + 1 : -1;
}

/** The time of day in a timestamp, as it is written. */
export function writtenTime(codes: Buffer, at: number): string {
	if (at === noClock) return '';
	const start = timeOfDayAt(codes, at);
	return codes.toString(
		'utf8',
		start,
		start + (hasMilliseconds(codes, at) ? InTime.millisecondsEnd : InTime.secondsEnd),
	);
}

function timeOfDay(codes: Buffer, at: number): number {
	const minutes = twoDigits(codes, at) * 60 + twoDigits(codes, at + InTime.minutes);
	const milliseconds =
		codes[at + InTime.secondsEnd] === dot
			? digit(codes, at + InTime.milliseconds) * 100 + twoDigits(codes, at + InTime.milliseconds + 1)
			: 0;
	return minutes * minute + twoDigits(codes, at + InTime.seconds) * 1000 + milliseconds;
}

/** `0400` or `04:00`, in milliseconds. */
function offsetAt(codes: Buffer, at: number): number {
	const minutes = at + (codes[at + InTime.hourMark] === colon ? InTime.minutes : InTime.hourMark);
	return (twoDigits(codes, at) * 60 + twoDigits(codes, minutes)) * minute;
}

function twoDigits(codes: Buffer, at: number): number {
	return digit(codes, at) * 10 + digit(codes, at + 1);
}

function digit(codes: Buffer, at: number): number {
	return (codes[at] ?? zero) - zero;
}
