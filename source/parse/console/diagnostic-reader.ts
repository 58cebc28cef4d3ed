import {Level} from '../../log/entry.ts';
import type {Diagnostic} from '../../store/facts/errors.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {addDiagnostic, amendDiagnostic, keptWhole} from '../errors/diagnostics.ts';
import {withheld} from '../sharing.ts';

const placeLine = /^on (.{1,1000}?) line (\d+)(?:, in (\w+) "([^"]*)"(?: "([^"]*)")?)?/;
const addressLine = /^with (\S.*),$/;
/** A line of the configuration, or the value of an expression in it. */
const quotation = /^(\d+:(?: |$)|[├│|]|Γö£|Γöé|â”œ|â”‚|\(source code not available\))/;
const commandFailure = "Error running command '";
const namesTerraform = /terraform|tofu|\bprovider\b|^Cycle: |\.tf\b/i;
const blockPrefixes = new Map(
	Object.entries({
		resource: '',
		data: 'data.',
		ephemeral: 'ephemeral.',
		output: 'output.',
		variable: 'var.',
		module: 'module.',
		run: 'run.',
		check: 'check.',
	}),
);
/** Past this, a growing detail is cut back, which costs as much as the text is long. */
const longestDraft = 2 ** 18;
const wrapWidth = 78;
const shortestWrappedLine = 45;
const widestMargin = 3;

/** Terraform wraps a detail at 78 columns, less its margin, when it does not write to a terminal. */
function wasWrapped(previous: string, next: string): boolean {
	const [word = ''] = next.split(' ', 1);
	const couldBeFull = previous.length >= shortestWrappedLine && previous.length <= wrapWidth && previous.includes(' ');
	return couldBeFull && previous.length + word.length >= wrapWidth - widestMargin;
}

/** The block that a diagnostic points into, as an address: `resource "a" "b"` is `a.b`. */
export function blockNamed(keyword: string, ...labels: (string | undefined)[]): string | undefined {
	const prefix = blockPrefixes.get(keyword);
	return prefix === undefined ? undefined : detached(prefix + labels.filter(Boolean).join('.'));
}

/** One diagnostic of the console, read a line at a time. */
export class DiagnosticReader {
	readonly diagnostic: Diagnostic;
	readonly isBoxed: boolean;
	/** What may be shared of its summary. */
	readonly sharedSummary: string | undefined;
	readonly #context: Context;
	readonly #shareNext: ((line: string) => string) | undefined;
	#detail = '';
	#lastLine = '';
	#runsCommand: boolean;
	#isStored = true;
	/** From its place to the next blank line, it quotes the configuration. */
	#isQuoting = false;
	/** Set once a record has come between its lines. With no box, what follows may then be that record's. */
	#isInDoubt = false;

	constructor(context: Context, head: {line: number; isError: boolean; summary: string}, isBoxed: boolean) {
		this.#context = context;
		this.diagnostic = addDiagnostic(context, {...head, origin: 'console'});
		this.isBoxed = isBoxed;
		this.#runsCommand = head.summary.includes(commandFailure);
		this.#shareNext = context.share?.messageLines();
		this.sharedSummary = this.#shareNext?.(head.summary);
	}

	get level(): number {
		return this.diagnostic.isError ? Level.error : Level.warn;
	}

	get hasDetail(): boolean {
		return this.#detail !== '';
	}

	/** Whether its latest line may be a provisioner's output. */
	get isInOutput(): boolean {
		return this.#runsCommand && !(this.#lastLine || this.diagnostic.summary).endsWith('Output:');
	}

	onRecord(): void {
		this.#isInDoubt = !this.isBoxed;
	}

	/** Takes a line without its margin. Returns what may be shared of it, while a copy is being made. */
	extend(text: string, isIndented: boolean): string | undefined {
		const {diagnostic} = this;
		if (text === '') {
			this.#isQuoting = false;
			return this.#shareNext?.(text);
		}
		// A summary may run over several lines, but only the address and the place are indented under it.
		const mayName = !diagnostic.node && !diagnostic.place && (isIndented || !this.hasDetail);
		const address = mayName ? addressLine.exec(text)?.[1] : undefined;
		if (address) {
			amendDiagnostic(this.#context, diagnostic, {address});
			return text;
		}
		const place = placeLine.exec(text);
		if (place) return this.#onPlace(place);
		const mark = diagnostic.place || isIndented ? quotation.exec(text)?.[1] : undefined;
		if (mark && (this.#isQuoting || !this.hasDetail)) return `${mark.trimEnd()} ${withheld}`;
		this.#append(text);
		const shared = this.#shareNext?.(text);
		// A line that a terminal wrapped has lost the number that marks it as a quotation.
		const mayQuote = mark !== undefined || (this.#isQuoting && this.isBoxed);
		return mayQuote || this.#isInDoubt ? undefined : shared;
	}

	/** Brings the stored diagnostic up to date. */
	flush(): void {
		if (!this.#isStored) amendDiagnostic(this.#context, this.diagnostic, {detail: this.#detail});
		this.#isStored = true;
		const {place, summary, detail} = this.diagnostic;
		this.#context.run.console.isRecognised ||= place !== undefined || namesTerraform.test(`${summary} ${detail}`);
	}

	#onPlace([whole, file = '', line, keyword = '', first, second]: RegExpExecArray): string {
		this.#isQuoting = true;
		this.#isInDoubt = false;
		if (!this.diagnostic.place) {
			const place = {file: detached(file), line: Number(line)};
			amendDiagnostic(this.#context, this.diagnostic, {place, block: blockNamed(keyword, first, second)});
		}
		return `${whole}:`;
	}

	#append(text: string): void {
		if (this.hasDetail) this.#detail += wasWrapped(this.#lastLine, text) ? ' ' : '\n';
		this.#detail += text;
		if (this.#detail.length > longestDraft) this.#detail = keptWhole(this.#detail);
		this.#runsCommand ||= text.startsWith(commandFailure);
		this.#lastLine = text;
		this.#isStored = false;
	}
}
