import {Guard} from '../../present/guard.ts';
import {dim} from '../../present/row.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line} from '../../terminal/cells.ts';
import type {Size} from '../../terminal/frame-diff.ts';
import type {Key} from '../../terminal/keys.ts';
import type {Look} from '../../terminal/paint.ts';
import {type Frame, frameOf} from '../drawing/frame.ts';
import {type Effect, initialState, type State, say, showView, type Transition, type World} from '../state.ts';
import {viewOf} from '../views/index.ts';
import {catchUp, reduce} from './reducer.ts';

/** The world outside the explorer. */
export type Host = {
	look: Look;
	size(): Size;
	/** `holdsKeys` is set while the log is about to be whole, so that keys typed ahead act on all of it. */
	log(): {trace: Trace; loading: number | undefined; holdsKeys?: boolean};
	/** Returns what to tell the user, if anything. */
	perform(effect: Exclude<Effect, {kind: 'wait'}>): Line | undefined;
	/** Asks for a frame that no key has caused. */
	redraw(): void;
};

const settled: Transition = (state, world) => viewOf(state, world).settle?.(state, world) ?? state;

/** Holds the state between keys and frames. */
export class Session {
	readonly #host: Host;
	#heldKeys: Key[] = [];
	#state: State;
	#guard: Guard;
	#trace: Trace;
	/** What the state was last brought up to date with. */
	#caughtUpWith = '';

	constructor(host: Host, isRevealing: boolean) {
		this.#host = host;
		this.#state = {...initialState, isRevealing};
		this.#guard = new Guard(isRevealing);
		this.#trace = host.log().trace;
	}

	press(key: Key): void {
		if (key.name === 'ctrl-c') this.#heldKeys = [];
		this.#heldKeys.push(key);
		if (key.name === 'ctrl-c' || !this.#host.log().holdsKeys) this.#releaseKeys();
	}

	tell(message: Line | undefined): void {
		this.#state = {...this.#state, message};
		this.#host.redraw();
	}

	frame(): Frame {
		if (!this.#host.log().holdsKeys) this.#releaseKeys();
		const world = this.#world();
		const frame = frameOf(this.#state, world, this.#host.look);
		this.#state = {...this.#state, scroll: frame.scroll};
		return frame;
	}

	/** Makes a view's frame only for the answers that are kept from it. */
	rehearse(view: string): Pick<Frame, 'isBusy'> {
		const world = this.#world();
		if (view === this.#state.view) return {isBusy: false};
		return frameOf(settled(showView(this.#state, view), world), world, this.#host.look);
	}

	#releaseKeys(): void {
		for (let key = this.#heldKeys.shift(); key; key = this.#heldKeys.shift()) this.#apply(reduce(key));
	}

	#apply(action: Transition): void {
		const world = this.#world();
		const {effect, ...rest} = action(this.#state, world);
		this.#state = {...rest, effect: undefined};
		if (!effect) return;
		if (effect.kind === 'quit') this.#heldKeys = [];
		if (effect.kind === 'wait') {
			this.#state = {...this.#state, message: [dim(effect.saying)]};
			void effect.work().then(finish => {
				this.#apply(finish);
				this.#host.redraw();
			});
			return;
		}
		const lastCopy = 'text' in effect ? effect.text : rest.lastCopy;
		this.#state = {...this.#state, lastCopy, message: this.#host.perform(effect)};
	}

	/** Brings the state up to date with the log too. */
	#world(): World {
		const {trace, loading} = this.#host.log();
		const {isRevealing} = this.#state;
		if (trace !== this.#trace) {
			this.#state = say({...initialState, isRevealing}, 'The file changed under tftrace, so it was read again.');
			this.#trace = trace;
			this.#caughtUpWith = '';
		}
		if (isRevealing !== this.#guard.isRevealing) this.#guard = new Guard(isRevealing);
		this.#guard.watch(trace);
		const world = {trace, loading, guard: this.#guard, isAscii: !this.#host.look.unicode, ...this.#host.size()};
		const version = `${trace.store.revision} ${trace.isLive} ${loading === undefined}`;
		if (version !== this.#caughtUpWith) this.#state = catchUp(this.#state, world);
		this.#caughtUpWith = version;
		this.#state = settled(this.#state, world);
		return world;
	}
}
