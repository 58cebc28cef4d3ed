/** A stretch of the log. One that has not ended, or whose end is not known, ends at `never`. */
export type Interval = {line: number; time: number; endLine: number; endTime: number};

export const never = Number.MAX_SAFE_INTEGER;

/** More spans than this at once tell nothing, and would make the work quadratic. */
const mostAtOnce = 200;
/** A search for a swap gives up after this many spans, and leaves the doubt standing. */
const longestSearch = 400;
/** By their own clock, a plugin's lines can be this many milliseconds out of order. */
const mostDisorder = 100;

/** A plugin's lines are relayed late, so they may follow core's next line; its own times never do. */
function holds(span: Interval, call: Interval): boolean {
	return span.time <= call.time && (call.endLine < span.endLine || call.endTime <= span.endTime);
}

/**
 * For each call, the spans that hold it. Both lists are in the log's order. `areAllUsed` says that each span makes
 * exactly one call: once as many calls as spans have begun, those spans are spoken for, even if they show no end.
 */
export function holdersOf<Span extends Interval>(calls: Interval[], spans: Span[], areAllUsed = false): Span[][] {
	let open: Span[] = [];
	let opened = 0;
	let called = 0;
	return calls.map(call => {
		for (let next = spans[opened]; next && next.line < call.line; next = spans[++opened]) open.push(next);
		open = open.filter(span => span.endLine > call.line || span.endTime + mostDisorder >= call.time);
		if (open.length > mostAtOnce) open = longestLasting(open);
		const holders = open.filter(span => holds(span, call));
		if (areAllUsed && holders.length > 0 && ++called === opened) open = [];
		return holders;
	});
}

/** These outlast the rest, so a call that they alone hold is not held by one that was dropped. */
function longestLasting<Span extends Interval>(spans: Span[]): Span[] {
	const kept = new Set(spans.toSorted((a, b) => b.endLine - a.endLine || b.line - a.line).slice(0, mostAtOnce / 2));
	return spans.filter(span => kept.has(span));
}

/**
 * Given that a span makes at most one of the calls, keeps for each call the spans that it has in some complete
 * pairing. Where there is no such pairing, the premise is false and nothing is ruled out.
 */
export function narrowed<Span extends Interval>(holders: Span[][]): Span[][] {
	if (holders.some(spans => spans.length >= mostAtOnce / 2)) return holders;
	const pairing = new Pairing(holders);
	if (!holders.every((spans, call) => spans.length === 0 || pairing.add(call))) return holders;
	return holders.map((spans, call) => spans.filter(span => pairing.canTake(call, span)));
}

/** A matching of calls, by their index, to spans. */
class Pairing<Span extends Interval> {
	readonly #holders: Span[][];
	readonly #callOf = new Map<Span, number>();

	constructor(holders: Span[][]) {
		this.#holders = holders;
	}

	/** Gives the call a span, moving other calls along to make room. Returns whether it could. */
	add(call: number): boolean {
		const tightestFirst = (this.#holders[call] ?? []).toSorted((a, b) => a.endLine - b.endLine);
		const path = this.#pathToRoom(tightestFirst, call);
		if (typeof path === 'string') return false;
		let mover: number | undefined = call;
		for (const span of path) {
			const displaced = this.#callOf.get(span);
			if (mover !== undefined) this.#callOf.set(span, mover);
			mover = displaced;
		}
		return true;
	}

	canTake(call: number, span: Span): boolean {
		return this.#callOf.get(span) === call || this.#pathToRoom([span], call) !== 'none';
	}

	/** Spans whose calls can each move to the next, from one of `starts` to one that is free or is `call`'s own. */
	#pathToRoom(starts: Span[], call: number): Span[] | 'none' | 'too far' {
		const cameFrom = new Map<Span, Span | undefined>(starts.map(span => [span, undefined]));
		// A map's iterator also visits what is added on the way.
		for (const span of cameFrom.keys()) {
			const taker = this.#callOf.get(span);
			if (taker === undefined || taker === call) {
				const path = [];
				for (let step: Span | undefined = span; step; step = cameFrom.get(step)) path.push(step);
				return path.reverse();
			}
			if (cameFrom.size > longestSearch) return 'too far';
			for (const next of this.#holders[taker] ?? []) if (!cameFrom.has(next)) cameFrom.set(next, span);
		}
		return 'none';
	}
}
