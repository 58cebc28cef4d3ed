import type {Store} from '../store/store.ts';

/** What stands in a copy for other people where text was left out. */
export const withheld = '[withheld]';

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

const sharings = new WeakMap<Store, Sharing>();

/** Undefined unless this store's pass is making a copy for other people. */
export function sharingOf(store: Store): Sharing | undefined {
	return sharings.get(store);
}

export function startSharing(store: Store, sharing: Sharing): void {
	sharings.set(store, sharing);
}
