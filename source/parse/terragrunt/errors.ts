import type {TerragruntError} from '../../store/facts/terragrunt.ts';
import {detached} from '../../store/node.ts';
import {keptWhole} from '../errors/diagnostics.ts';
import {type Sharing, withheld} from '../sharing.ts';

/** What one of Terragrunt's error messages, or one item in its list of errors, says. */
export type Complaint = {
	/** Missing where it adds nothing to the errors around it. */
	error?: Pick<TerragruntError, 'kind' | 'message' | 'place'>;
	/** The unit that it is about, if it names one. */
	path?: string;
	/** Set where the unit was never run: to the unit that it waited for, or to '' if none is named. */
	blockedBy?: string;
	/** The line without the command that it quotes. Missing where it is in free words. */
	shared?: string;
};

type Form = [pattern: RegExp, read: (groups: string[], text: string) => Complaint];

const skipped = ([path, blockedBy = '']: string[], text: string): Complaint => ({path, blockedBy, shared: text});
const aboutUnit = ([path]: string[], text: string): Complaint => ({path, shared: text});
const saysNothingNew = (_: string[], text: string): Complaint => ({shared: text});
const failure = (kind: TerragruntError['kind'], message: string) => ({kind, message, place: undefined});

const forms: Form[] = [
	[/^Unit '(.+)' did not run due to (?:a failure in '(.+)'|an earlier failure)$/, skipped],
	[
		/^Dependency (.+) of module (.+) just finished with an error\. Module .* too\.$/,
		([blockedBy = '', path = ''], text) => skipped([path, blockedBy], text),
	],
	[
		/^(Cannot process module (?:Module )?(\S+)) .*?because one of its dependencies, (?:Module )?([^\s,]+)/,
		([head, path, blockedBy]) => ({path, blockedBy, shared: `${head} because one of its dependencies, ${blockedBy},`}),
	],
	[
		/^(?:Module|Unit) (.+) has finished with an error/,
		([path]) => aboutUnit([path ?? ''], `Module ${path} has finished with an error`),
	],
	[/^\w+ invocation failed in (\S+)(?: \w+=)?$/, aboutUnit],
	[/^\[(.+)\] exit status \d+$/, aboutUnit],
	[
		/^Failed to execute "(\S+).*" in (.+)$/,
		([program, path], text) => ({
			path,
			error: failure('command', text.slice(0, text.lastIndexOf(' in '))),
			shared: `Failed to execute "${program} ${withheld}" in ${path}`,
		}),
	],
	[
		/^Hook ("[^"]*") \(command: .*\) (exited with non-zero exit code \d+):?$/,
		([name, ending]) => ({
			error: failure('hook', `Hook ${name} ${ending}`),
			shared: `Hook ${name} (command: ${withheld}) ${ending}:`,
		}),
	],
	[
		/^Error running hook (\S+) with message:/,
		([name], text) => ({error: failure('hook', text), shared: `Error running hook ${name} with message: ${withheld}`}),
	],
	[
		/^(?:Errors encountered running \w+_hooks\.|Unable to determine underlying exit code|exit status \d+$)/,
		saysNothingNew,
	],
	[/^Dependency .* will run anyway\.$/, saysNothingNew],
	[
		/^(.+\.hcl(?:\.json)?):(\d+),[\d,-]+: (.+)/,
		([file = '', line, message = '']) => ({
			path: /^(.*)[/\\]terragrunt\.hcl$/.exec(file)?.[1],
			error: {kind: 'other', message, place: {file: detached(file), line: Number(line)}},
		}),
	],
];

/** Longer lines are a program's output, and would make the patterns slow. */
const longestForm = 5000;

/** Undefined for an error in words that no form knows. */
export function complaintIn(text: string): Complaint | undefined {
	for (const [pattern, read] of text.length > longestForm ? [] : forms) {
		const match = pattern.exec(text);
		if (match) return read(match.slice(1), text);
	}
	return undefined;
}

/** Where a program's own log or diagnostics begin, which its run tells better. */
const relayedOutput = /^(?:[╷│╵]|Error: |Warning: |Usage: )/;
/** A line of a configuration, or a value in it. */
const quotation = /^(?:\d+:(?: |$)|with \S+ (?:as|set to) )/;
const longestDetail = 2 ** 17;

/** One error of Terragrunt's, read a line at a time. */
export class ErrorReader {
	readonly error: TerragruntError;
	readonly #shareNext: ((line: string) => string) | undefined;
	#isOver = false;

	constructor(line: number, {kind, message, place}: NonNullable<Complaint['error']>, share: Sharing | undefined) {
		this.error = {line, kind, message: keptWhole(message), detail: '', place};
		// What follows a command is its output, which may be anything.
		this.#shareNext = kind === 'other' ? share?.messageLines() : undefined;
	}

	share(text: string): string | undefined {
		return this.#shareNext?.(text);
	}

	/** Returns what may be shared of the line. */
	extend(text: string): string | undefined {
		const {error} = this;
		this.#isOver ||= error.kind === 'command' && relayedOutput.test(text);
		if (this.#isOver || text === '' || text.startsWith('prefix=[') || quotation.test(text)) return undefined;
		error.detail += (error.detail && '\n') + detached(text);
		if (error.detail.length > longestDetail) error.detail = keptWhole(error.detail);
		return this.share(text);
	}

	end(): void {
		this.#isOver = true;
	}
}
