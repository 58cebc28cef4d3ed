import type {Answer} from '../present/answer.ts';
import type {Guard} from '../present/guard.ts';
import type {Trace} from '../store/trace.ts';

export type Flags = {
	json?: boolean;
	format?: string;
	reveal?: boolean;
	at?: string[];
	run?: string[];
	build?: string[];
	step?: string[];
	reverse?: boolean;
	raw?: boolean;
	all?: boolean;
	limit?: string;
	node?: string;
	level?: string;
	source?: string;
	grep?: string;
	lines?: string;
	number?: boolean;
};

export type Invocation = {
	/** What follows the log's name. */
	operands: string[];
	flags: Flags;
	guard: Guard;
	/** Reads the log to its end. */
	read(): Promise<Trace>;
};

/** An answer, or text too large to hold, in pieces. `problem` is said on standard error, with exit status 1. */
export type Outcome = ({answer: Answer} | {pieces: Iterable<string>}) & {problem?: string};

export type Command = {
	/** What follows the log's name, such as `A B`; `[X]` is optional and `X...` repeats. */
	operands: string;
	does: string;
	flags: (keyof Flags)[];
	run(invocation: Invocation): Promise<Outcome>;
};

export const graphFlags: (keyof Flags)[] = ['at', 'run', 'build', 'step'];

/** The command was called wrongly: exit status 2. */
export class UsageError extends Error {}

/** No such node or path: exit status 1. */
export class NotFound extends Error {}

export function wholeNumber(text: string, flag: string): number {
	if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`--${flag} takes a whole number from 1, not "${text}".`);
	return Number(text);
}
