import {Level} from '../../log/entry.ts';
import type {Diagnostic} from '../../store/facts/errors.ts';
import type {Context} from '../context.ts';
import {ciLineOf} from './ci-lines.ts';
import {type ConsoleLine, isBoxEdge, type LineReading} from './console-line.ts';
import {DiagnosticReader} from './diagnostic-reader.ts';

const opening = /^(Error|Warning): (\S.*)/;
const oldOpening = /^(?:Error [a-z]+ing[a-z ]{0,40}:.{0,1000}|\d+ error(?:\(s\)|s)? occurred:)$/;
const errorCount = /\d+ error(?:\(s\)|s)? occurred:$/;
/** With no box, nothing marks a diagnostic's end. These lines come from a page, a shell or a CI job. */
const aftermath = new RegExp(
	[
		'^```',
		String.raw`^(?:terraform|tofu|terragrunt)(?:\.exe)? :(?: |$)`,
		'^Terraform does not automatically rollback',
		String.raw`^(?:\S+@\S+ ?.{0,200}?|PS .{1,200}>)?[$%] |^PS [A-Z]:\\|^Script done`,
		String.raw`^##\[|^::[a-z-]+[: ]|^\[Pipeline\] |^section_(?:start|end):|^make(?:\[\d+\])?: `,
		String.raw`^\[command\]|^Finishing: |^Run (?:cd |terraform|tofu|terragrunt|[\w-]+/\S+@)`,
	].join('|'),
);
/** A shell's echo of its next command, or another program's log. A provisioner's output may have these too. */
const nextCommand = /^\+{1,3} [\w./]|^time=\d/;

/** Whether a line opens a diagnostic, in any version's form. */
export function opensDiagnostic(text: string): boolean {
	return (opening.test(text) || oldOpening.test(text)) && !ciLineOf(text);
}

/** Finds where the console's errors and warnings begin and end. */
export class Diagnostics {
	readonly #context: Context;
	#open: DiagnosticReader | undefined;
	#blanksAbove = 0;
	/** Some ways of pasting drop them. */
	#keepsBlankLines = false;
	/** Through 0.11, a heading is followed by a bullet for each error. */
	#heading: Diagnostic | undefined;

	constructor(context: Context) {
		this.#context = context;
	}

	get isOpen(): boolean {
		return this.#open !== undefined;
	}

	/** Takes a line that opens a diagnostic, or that stands in the box of one. */
	claim(line: ConsoleLine): LineReading | undefined {
		const {text, isBoxed} = line;
		const open = this.#open;
		const isEdge = isBoxEdge(text);
		// A CI system may strip the bar from a box's first lines. Its edge still ends it, unless a program printed that.
		const isOver = open?.isBoxed ? !isBoxed && text !== '' : isEdge && !open?.isInOutput;
		if (isOver) this.close();
		const told = isEdge ? {level: Level.none, shared: text} : this.#claim(line);
		this.#blanksAbove = text === '' ? this.#blanksAbove + 1 : 0;
		this.#keepsBlankLines ||= text === '';
		return told;
	}

	/** Takes a line that nothing else explains as part of the open diagnostic, if there is one. */
	extend({text, isIndented}: ConsoleLine): LineReading | undefined {
		const open = this.#open;
		if (!open) return undefined;
		const mayEnd = !open.isBoxed && !isIndented;
		if (mayEnd && (aftermath.test(text) || (!open.isInOutput && nextCommand.test(text)))) {
			this.close();
			return undefined;
		}
		const words = text.trim();
		const margin = text.slice(0, text.indexOf(words));
		const shared = open.extend(words, isIndented || margin !== '');
		return {level: open.level, shared: shared && margin + shared};
	}

	/** A record ends a diagnostic whose own end is not marked. */
	onRecord(): void {
		this.#blanksAbove = Number.POSITIVE_INFINITY;
		const open = this.#open;
		if (!open) return;
		open.onRecord();
		// A bullet's summary is its message, so whatever follows a record is other text, such as the page around a paste.
		const isBullet = this.#heading !== undefined && open.diagnostic !== this.#heading;
		if (!open.isBoxed && (open.hasDetail || isBullet)) this.close();
	}

	/** Forgets those that began after `line`. */
	retract(line: number): void {
		const {diagnostics} = this.#context.run;
		const last = diagnostics.findLastIndex(each => each.origin !== 'console' || each.line <= line);
		diagnostics.length = last + 1;
		this.close();
		this.#heading = undefined;
	}

	flush(): void {
		this.#open?.flush();
	}

	close(): void {
		this.flush();
		this.#open = undefined;
	}

	#claim(line: ConsoleLine): LineReading | undefined {
		const {text, isBoxed, isIndented} = line;
		const open = this.#open;
		if (isIndented && !open && !this.#heading) return undefined;
		// A detail may quote a program's own "Error:". A new diagnostic has a box of its own, or a blank line above it;
		// a provisioner's output ends in a newline, which makes two.
		const continuesParagraph = this.#keepsBlankLines && this.#blanksAbove < (open?.isInOutput ? 2 : 1);
		const mayQuote = open !== undefined && (!this.#heading || open.isInOutput);
		const isInDetail = mayQuote && (open.isBoxed || continuesParagraph);
		const [, severity, summary] = (isIndented || isInDetail ? null : opening.exec(text)) ?? [];
		if (summary && !errorCount.test(text)) return this.#begin(line, severity === 'Error', summary);
		const old = open?.isBoxed ? undefined : this.#claimOld(line, summary);
		return old ?? (isBoxed ? this.extend(line) : undefined);
	}

	#claimOld(line: ConsoleLine, summary: string | undefined): LineReading | undefined {
		const {text, isIndented} = line;
		const open = this.#open;
		// In 0.11 the count may stand on a line of its own, under "Error: Error applying plan:".
		if (open && !open.hasDetail && open.diagnostic.summary.endsWith(':') && errorCount.test(text))
			this.#heading ??= open.diagnostic;
		const mayHead = !isIndented && (!open || (this.#heading !== undefined && !open.isInOutput));
		const isHeading = summary !== undefined || (mayHead && oldOpening.test(text));
		const isBullet = this.#heading !== undefined && text.startsWith('* ');
		if (isHeading && !this.#heading) {
			const told = this.#begin(line, true, summary ?? text);
			this.#heading = this.#open?.diagnostic;
			return told;
		}
		if (isHeading || (isBullet && errorCount.test(text)))
			return {level: Level.error, shared: this.#context.share?.message(text)};
		if (!isBullet) return undefined;
		const {diagnostics} = this.#context.run;
		if (diagnostics.at(-1) === this.#heading) diagnostics.pop();
		return this.#begin(line, true, text.slice('* '.length));
	}

	#begin({line, text, isBoxed}: ConsoleLine, isError: boolean, summary: string): LineReading {
		this.close();
		const open = new DiagnosticReader(this.#context, {line, isError, summary}, isBoxed);
		this.#open = open;
		this.#context.run.console.lastLine = line;
		if (isBoxed) this.#context.run.console.isRecognised = true;
		const label = text.slice(0, text.length - summary.length);
		return {level: open.level, shared: open.sharedSummary && label + open.sharedSummary};
	}
}
