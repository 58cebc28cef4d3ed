import {addTo} from '../../../store/groups.ts';
import {componentsOf} from '../../graph/components.ts';
import {type Call, isHttp} from '../calls.ts';

/** A stretch of the log. One that has not ended, or whose end is not known, ends at `never`. */
export type Interval = {line: number; time: number; endLine: number; endTime: number};

export const never = Number.MAX_SAFE_INTEGER;

/** More spans than this at once tell nothing, and would make the work quadratic. */
const mostAtOnce = 200;
/** A search for room gives up after this many spans, and takes them for overbooked. */
const longestSearch = 400;
/** How many milliseconds late a plugin's line is taken to be, at most. */
export const relayLag = 100;

export function intervalOf(call: Call): Interval {
	const {line, time} = call;
	if (!isHttp(call)) return {line, time, endLine: call.lastLine, endTime: call.lastTime};
	const end = (!call.isPairedByOrder && call.answer) || call;
	// Only a record with fields gives the plugin's own time.
	return {line, time, endLine: end.line, endTime: end.time - (call.kind.form === 'fields' ? 0 : relayLag)};
}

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
		open = open.filter(span => span.endLine > call.line || span.endTime + relayLag >= call.time);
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
 * pairing. Undefined for a call among more calls than spans, where the premise is false, or in too great a crowd.
 */
export function narrowed<Span extends Interval>(holders: Span[][]): (Span[] | undefined)[] {
	if (holders.some(spans => spans.length >= mostAtOnce / 2)) return holders.map(() => undefined);
	const pairing = new Pairing(holders);
	for (const call of holders.keys()) pairing.add(call);
	const canTake = pairing.alternatives();
	return holders.map((spans, call) =>
		spans.some(span => pairing.overbooked.has(span)) ? undefined : spans.filter(span => canTake(call, span)),
	);
}

/** A matching of calls, by their index, to spans. */
class Pairing<Span extends Interval> {
	/** The spans that more calls need than they can serve. */
	readonly overbooked = new Set<Span>();
	readonly #holders: Span[][];
	readonly #callOf = new Map<Span, number>();

	constructor(holders: Span[][]) {
		this.#holders = holders;
	}

	/** Gives the call a span, moving other calls along to make room. */
	add(call: number): void {
		const tightestFirst = (this.#holders[call] ?? []).toSorted((a, b) => a.endLine - b.endLine);
		const {room, cameFrom} = this.#search(tightestFirst);
		if (!room) for (const span of cameFrom.keys()) this.overbooked.add(span);
		const path: Span[] = [];
		for (let span = room; span; span = cameFrom.get(span)) path.push(span);
		let mover: number | undefined = call;
		for (const span of path.reverse()) {
			const displaced = this.#callOf.get(span);
			if (mover !== undefined) this.#callOf.set(span, mover);
			mover = displaced;
		}
	}

	/** A call can take another's span if the calls can move along from there to a free span, or round to its own. */
	alternatives(): (call: number, span: Span) => boolean {
		const movesTo = (span: Span) => this.#holders[this.#callOf.get(span) ?? -1] ?? [];
		const movesFrom = new Map<Span, Span[]>();
		for (const span of this.#callOf.keys()) for (const next of movesTo(span)) addTo(movesFrom, next, span);
		const roomy = new Set([...movesFrom.keys()].filter(span => !this.#callOf.has(span)));
		for (const span of roomy) for (const earlier of movesFrom.get(span) ?? []) roomy.add(earlier);
		const rounds = componentsOf(this.#callOf.keys(), movesTo, span => movesFrom.get(span) ?? []);
		const roundOfCall = new Map<number | undefined, Span[]>();
		for (const round of rounds) for (const span of round) roundOfCall.set(this.#callOf.get(span), round);
		return (call, span) => roomy.has(span) || roundOfCall.get(this.#callOf.get(span)) === roundOfCall.get(call);
	}

	/** Looks for a chain of spans whose calls can each move to the next, ending in one that is free. */
	#search(starts: Span[]): {room: Span | undefined; cameFrom: Map<Span, Span | undefined>} {
		const cameFrom = new Map<Span, Span | undefined>(starts.map(span => [span, undefined]));
		// A map's iterator also visits what is added on the way.
		for (const span of cameFrom.keys()) {
			const taker = this.#callOf.get(span);
			if (taker === undefined) return {room: span, cameFrom};
			if (cameFrom.size > longestSearch) break;
			for (const next of this.#holders[taker] ?? []) if (!cameFrom.has(next)) cameFrom.set(next, span);
		}
		return {room: undefined, cameFrom};
	}
}
