import type {Entry} from '../log/entry.ts';
import {Clock} from '../log/envelope/clock.ts';
import type {Moment} from '../store/facts/moment.ts';
import type {Run} from '../store/facts/run.ts';
import {detached} from '../store/node.ts';
import type {Store} from '../store/store.ts';
import {type Sharing, sharingOf} from './sharing.ts';

/** Takes the lines that follow a record. */
export type Body = {
	/** Returns whether the line is certainly the record's, and so not console text. */
	line(entry: Entry): boolean;
	/** Called at the next record, or with `isProvisional` when the log ends for now. */
	end(isProvisional: boolean): void;
	isDump?: boolean;
};

const longestBody = 2 ** 18;
const longestMessage = 8000;

/** What the parts of one run's parser share. */
export class Context {
	readonly store: Store;
	readonly run: Run;
	readonly clock: Clock;
	body: Body | undefined;
	/** Set only while a copy for other people is being made. */
	readonly share: Sharing | undefined;
	/** Set while Terraform 0.7 to 0.10 tests itself by repeating a walk on recorded answers, with no real effect. */
	isInShadowWalk = false;

	constructor(store: Store, run: Run, clock = new Clock()) {
		this.store = store;
		this.run = run;
		this.clock = clock;
		this.share = sharingOf(store);
	}

	timeOf(entry: Entry): number {
		return this.clock.read(entry.raw.codes, entry.clockAt);
	}

	momentOf(entry: Entry): Moment {
		return {line: entry.line, time: this.timeOf(entry)};
	}

	/** Hands `first` and the record's further lines to `take`, once. `isOwn` keeps them from the console's reader. */
	collect(entry: Entry, first: string, isOwn: boolean, take: (text: string, lastLine: number) => void): void {
		let text: string | undefined = first;
		let lastLine = entry.line;
		this.body = {
			line(next) {
				if (text !== undefined && text.length < longestBody) text += `\n${next.indented}`;
				lastLine = next.line;
				return isOwn;
			},
			end() {
				if (text !== undefined) take(text, lastLine);
				text = undefined;
			},
		};
	}
}

/** A message fit to keep in the store. It is cut between words, so that a secret keeps the shape that masks it. */
export function kept(message: string): string {
	const text = message.trim();
	return detached(
		text.length > longestMessage ? `${text.slice(0, Math.max(0, text.lastIndexOf(' ', longestMessage)))} …` : text,
	);
}
