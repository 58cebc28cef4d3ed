import {fstatSync} from 'node:fs';
import type {Follower} from '../../follow.ts';
import type {Reading} from '../../open.ts';
import type {Chore} from './idle.ts';
import type {Host} from './session.ts';
import {beforeOpening} from './warm-up.ts';

/** Keys wait for a file of up to this size, which is read in about half a second. */
const smallBytes = 64e6;
/** In milliseconds. A pipe that is still open after this long is taken for a live run. */
const shortPipe = 400;

/** Tells when the log is ready to be opened. Only what was there at the start counts: a live log may fall behind. */
export class LoadProgress {
	readonly #follower: Follower;
	readonly #started = Date.now();
	#ready: Reading | undefined;
	#warmUp: {reading: Reading; chore: Chore} | undefined;

	constructor(follower: Follower) {
		this.#follower = follower;
	}

	get isReady(): boolean {
		return this.#ready === this.#follower.reading;
	}

	readonly log: Host['log'] = () => {
		const {reading} = this.#follower;
		const {trace, file} = reading;
		if (this.isReady) return {trace, loading: undefined};
		return {trace, loading: reading.progress, holdsKeys: fstatSync(file.fd).size <= smallBytes};
	};

	/** Does a part of what is left once the file has been read. Returns whether it found anything to do. */
	advance(): boolean {
		const {reading, isLoading} = this.#follower;
		const mayEndSoon = reading.file.spool?.isFilling && Date.now() - this.#started < shortPipe;
		if (this.isReady || isLoading || mayEndSoon) return false;
		if (this.#warmUp?.reading !== reading) this.#warmUp = {reading, chore: beforeOpening(reading.trace)};
		if (this.#warmUp.chore.next().done) this.#ready = reading;
		return true;
	}
}
