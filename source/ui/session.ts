import {Guard} from '../present/guard.ts';
import type {Trace} from '../store/trace.ts';
import type {Line} from '../terminal/cells.ts';
import type {Key} from '../terminal/keys.ts';
import type {Look} from '../terminal/paint.ts';
import {type Frame, frameOf} from './drawing/frame.ts';
import {catchUp, reduce} from './reducer.ts';
import {type Effect, initialState, type State, say, type World} from './state.ts';
import {viewOf} from './views/index.ts';

/** The world outside the explorer. */
export type Host = {
	look: Look;
	size(): {columns: number; rows: number};
	log(): {trace: Trace; loading: number | undefined};
	/** Returns what to tell the user, if anything. */
	perform(effect: Effect): Line | undefined;
};

/** Holds the state between keys and frames. */
export class Session {
	readonly #host: Host;
	#state: State;
	#guard: Guard;
	#trace: Trace;
	/** What the state was last brought up to date with. */
	#settledAt = '';

	constructor(host: Host, isRevealing: boolean) {
		this.#host = host;
		this.#state = {...initialState, isRevealing};
		this.#guard = new Guard(isRevealing);
		this.#trace = host.log().trace;
	}

	press(key: Key): void {
		const world = this.#catchUp();
		this.#state = reduce(this.#state, key, world);
		const {effect} = this.#state;
		if (effect)
			this.#state = {
				...this.#state,
				effect: undefined,
				message: this.#host.perform(effect),
				lastCopy: 'text' in effect ? effect.text : undefined,
			};
	}

	frame(): Frame {
		const world = this.#catchUp();
		const frame = frameOf(this.#state, world, this.#host.look);
		this.#state = {...this.#state, scroll: frame.scroll};
		return frame;
	}

	#catchUp(): World {
		const {trace, loading} = this.#host.log();
		const {isRevealing} = this.#state;
		if (trace !== this.#trace)
			this.#state = say({...initialState, isRevealing}, 'The file changed under tftrace, so it was read again.');
		if (isRevealing !== this.#guard.isRevealing) this.#guard = new Guard(isRevealing);
		this.#guard.watch(trace);
		const world = {trace, loading, guard: this.#guard, ...this.#host.size()};
		const version = `${trace.store.revision} ${trace.isLive} ${loading === undefined}`;
		if (trace !== this.#trace || version !== this.#settledAt) this.#state = catchUp(this.#state, world);
		this.#state = viewOf(this.#state).settle?.(this.#state, world) ?? this.#state;
		this.#trace = trace;
		this.#settledAt = version;
		return world;
	}
}
