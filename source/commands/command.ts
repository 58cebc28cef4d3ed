import type {LogFile} from '../log/input/log-file.ts';
import type {Answer} from '../present/answer.ts';
import type {Guard} from '../present/guard.ts';
import type {Row} from '../present/row.ts';
import type {Trace} from '../store/trace.ts';

export type Flag = {
	/** One line of the command's page, of at most 54 columns. */
	help: string;
	/** The name of its value, such as `N`. A flag without one is a switch. */
	value?: string;
	short?: string;
	/** It may be given twice, and then holds a list. */
	twice?: boolean;
	/** The flags that contradict it. */
	notWith?: readonly string[];
};

/** Flags by their names in camel case: `exitCode` is `--exit-code`. */
export type FlagTable = Record<string, Flag>;

/** What was given for each flag of any command. */
export type Flags = Record<string, boolean | string | string[] | undefined>;

type ValueOf<Declared> = Declared extends {twice: true}
	? string[]
	: Declared extends {value: string}
		? string
		: boolean;

/** What was given for each flag of one command. `format` is `json` under `--json`. */
export type FlagsOf<Table> = {[Name in keyof Table]?: ValueOf<Table[Name]>} & {format?: string};

/** `A B` gives two strings, `[X]` one that may be missing, and `X...` one or more. */
type OperandsOf<Usage> = Usage extends `${infer First} ${infer Rest}`
	? [...OperandsOf<First>, ...OperandsOf<Rest>]
	: Usage extends `[${string}]`
		? [string?]
		: Usage extends `${string}...`
			? [string, ...string[]]
			: Usage extends '' | '--'
				? []
				: [string];

export type Invocation<Operands = string[], Given = Flags> = {
	/** What follows the log's name. */
	operands: Operands;
	flags: Given;
	guard: Guard;
	/** Reads the log to its end. */
	read(): Promise<Trace>;
	/** The log unparsed, for a command that makes a pass of its own in place of `read`. */
	open(): LogFile;
};

/** Where the rows may be too many to hold, `eachRow` makes them as they are printed. */
export type PrintedAnswer = Answer & {eachRow?(): Iterable<Row>};

/**
 * An answer, or a text in pieces of any size. Both are printed a part at a time, and a list at the top of an answer's
 * JSON may be any iterable, so a generator keeps a large one out of memory.
 */
export type CommandResult = ({answer: PrintedAnswer} | {pieces: Iterable<string | Uint8Array>}) & {
	/** Said on standard error after the output, with exit status 1. */
	problem?: string;
	status?: number;
};

type Page = {
	/** One line of the command list, of at most 58 columns. */
	does: string;
	/** A paragraph for the command's page, already wrapped. */
	about?: string;
	/** Whole command lines. */
	examples: string[];
	/** What `--format` takes; `answerFormats` unless set. With none, there is no `--json` or `--reveal` either. */
	formats?: readonly string[];
	/** False where the operands are another program's command line, and no log is named. */
	takesLog?: boolean;
};

export type Command = Page & {
	/** What follows the log's name, such as `A B`; `[X]` is optional and `X...` repeats. */
	operands: string;
	flags: FlagTable;
	run(invocation: Invocation): Promise<CommandResult>;
};

/** Gives `run` the types of the operands and flags that the command declares. The command line has checked them. */
export function defineCommand<const Usage extends string, const Table extends FlagTable>(
	command: Page & {
		operands: Usage;
		flags: Table;
		run(invocation: Invocation<OperandsOf<Usage>, FlagsOf<Table>>): Promise<CommandResult>;
	},
): Command {
	return command as unknown as Command;
}

export const answerFormats = ['text', 'markdown', 'json'];
export const graphFormats = [...answerFormats, 'dot', 'mermaid'];

export const exitStatus = {notFound: 1, cannotAnswer: 2, notCompleted: 3};

/** The command was called wrongly: exit status 2. */
export class UsageError extends Error {}

/** No such node or path: exit status 1. */
export class NotFound extends Error {}

export function wholeNumber(text: string, flag: string): number {
	if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`--${flag} takes a whole number from 1, not "${text}".`);
	return Number(text);
}
