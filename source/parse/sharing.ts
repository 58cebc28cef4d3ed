import type {Bytes} from '../log/bytes.ts';
import type {Entry} from '../log/entry.ts';
import type {Store} from '../store/store.ts';

export {withheld} from '../log/withheld.ts';

/**
 * How a rule that reads a provider's or the console's line declares what of it may go in a copy for other people.
 * What no rule declares is withheld, and what is declared is still masked. A line can be declared until the
 * record after it has been read, and the last declaration stands.
 */
export type Sharing = {
	/** Keeps a line, with `text` in place of its content. Its prefix, envelope, logger's name and indentation stay. */
	line(at: {line: number}, text: string): void;
	/** Keeps the structured record that starts on a line as this message and these fields, and nothing else of it. */
	record(line: number, message: string, fields: Iterable<readonly [key: string, value: string]>): void;
	/** Keeps a JSON line as its level, module and time, this message and these further members. */
	event(line: number, message: string, members: Record<string, unknown>): void;
	/** A diagnostic's or a panic's words, without the values that they quote: Go dumps, commands, parts of URLs. */
	message(text: string): string;
	/** The same for one message that comes a line at a time, since a value may run over several. */
	messageLines(): (line: string) => string;
	/** A salted mark that is equal for equal values. It has no space or quote in it. */
	standIn(value: string): string;
	/** A URL or a path, with stand-ins for its credentials, its query values and the segments that look like keys. */
	url(url: string): string;
};

/** How the pass shows its reading of each line to the maker of the copy. Rules need only `Sharing`. */
export type Watcher = Sharing & {
	/** A line of the file, which starts at `start` in `entry.raw`, is about to be read. */
	openLine(entry: Entry, start: number): void;
	/** One line of a JSON record's message is about to be read. */
	openPart(entry: Entry): void;
	/** The entry's start has moved past a plugin's name and its own envelope. */
	relay(entry: Entry): void;
	/** The line or part has been read, as this mark says. */
	close(entry: Entry, mark: number): void;
	/** These whole lines are rows of a dump. */
	keepRows(bytes: Bytes, start: number, end: number, count: number): void;
	/** Follows core's records in one run. */
	followCore(): CoreWatcher;
};

export type CoreWatcher = {
	/** A rule has taken the record in hand, or else it is a warning or an error. */
	record(entry: Entry): void;
	/** The rule has claimed the line in hand as its record's. */
	continuation(entry: Entry): void;
	/** `isError` if the record gave a node's error, whose words are a diagnostic's. */
	end(isError: boolean): void;
};

const watchers = new WeakMap<Store, Watcher>();

/** Undefined unless this store's pass is making a copy for other people. */
export function watcherOf(store: Store): Watcher | undefined {
	return watchers.get(store);
}

export const sharingOf: (store: Store) => Sharing | undefined = watcherOf;

/** To be called before the pass is fed. */
export function watch(store: Store, watcher: Watcher): void {
	watchers.set(store, watcher);
}
