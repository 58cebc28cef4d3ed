import type {Entry} from '../log/entry.ts';

/**
 * How a rule that reads a provider's or the console's line declares what of it may go in a copy for other people.
 * What no rule declares is withheld. `Context.share` is set only while such a copy is being made.
 */
export type Sharing = {
	/** Keeps the line in hand, with `text` in place of its content. */
	line(entry: Entry, text: string): void;
	/** Keeps the structured record that starts on a line as this message and these fields, and nothing else of it. */
	record(line: number, message: string, fields: Iterable<readonly [key: string, value: string]>): void;
	/** A salted mark that is equal for equal values. */
	standIn(value: string): string;
	/** A URL or a path, with stand-ins for its credentials, its query values and the segments that look like keys. */
	url(url: string): string;
};
