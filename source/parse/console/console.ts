import {Level} from '../../log/entry.ts';
import type {Diagnostic} from '../../store/facts/errors.ts';
import type {Run} from '../../store/facts/run.ts';
import {fromOldId} from '../../terraform/address.ts';
import {kept} from '../context.ts';

/** The bar down a diagnostic's side, also as a wrong code page garbles it, and colour codes that lost their escape. */
const gutter = /^(?:│|Γöé|â”‚|â\x94\x82)(?: |$)/;
const colourRemains = /(?:\^\[|[←\uFFFD])?\[\d{1,2}(?:;\d{1,3}){0,4}m/g;
const opening = /^(Error|Warning): (\S.*)/;
const oldOpening = /^(?:Error [a-z]+ing[a-z ]{0,40}:.*|\d+ error(?:\(s\)|s)? occurred:)$/;
const errorCount = /\d error(?:\(s\)|s)? occurred:$/;
const fromCi = /^(?:Process completed with exit code|(?:Terraform|OpenTofu) exited with code)/;
const success =
	/^(?:(?:Apply|Destroy) complete! |Success! (?:The configuration is valid|\d+ passed)|Import successful!|(?:Terraform|OpenTofu) has been successfully initialized)/;
const planSuccess = /^(?:Plan: \d+ to |No changes\. )/;
const progress =
	/^(\S.{0,1000}?)(?: \([\w-]+\))?: (?:Still \w+ing\.\.\.|Provisioning with |Executing: |(\w+) complete after )/;
const location = /^on (.{1,1000}?) line (\d+)(?:, in (resource|data|output|variable|module) "([^"]*)"(?: "([^"]*)")?)?/;
const snippet = /^(?:\d+:(?: |$)|[├│|]|\(source code not available\))/;
const blockPrefix: Record<string, string> = {
	resource: '',
	data: 'data.',
	output: 'output.',
	variable: 'var.',
	module: 'module.',
};
const longestDetail = 4000;

/** Terraform wraps a detail at 78 columns, less its margin, when it does not write to a terminal. */
function wasWrapped(previous: string, next: string): boolean {
	return (
		previous.length >= 45 &&
		previous.length <= 78 &&
		previous.includes(' ') &&
		previous.length + next.split(' ', 1)[0]!.length >= 75
	);
}

type Progress = (address: string, line: number, isDone: boolean) => void;

/** Reads console output that was merged into the log: diagnostics, progress and the closing line. */
export class ConsoleParser {
	readonly #run: Run;
	readonly #onProgress: Progress;
	#open: Diagnostic | undefined;
	#isBoxed = false;
	#lastDetail = '';
	#followsBlank = false;
	/** Some ways of pasting drop them. */
	#keepsBlankLines = false;
	/** Through 0.11, a heading is followed by a bullet for each error. */
	#heading: Diagnostic | undefined;

	constructor(run: Run, onProgress: Progress) {
		this.#run = run;
		this.#onProgress = onProgress;
	}

	/** The level that the line counts as, or undefined if it is not known to be console text. */
	line(content: string, isIndented: boolean, line: number): number | undefined {
		if (isIndented && !this.#open && !this.#heading) return undefined;
		const plain = content.includes('m') && content.includes('[') ? content.replace(colourRemains, '') : content;
		const bar = gutter.exec(plain)?.[0];
		const text = plain.slice(bar?.length);
		if (this.#isBoxed && !bar) this.#open = undefined;
		const level =
			this.#read(text, bar !== undefined, isIndented, line) ?? (/^[╷╵]$/.test(text) ? Level.none : undefined);
		this.#followsBlank = text === '';
		this.#keepsBlankLines ||= text === '';
		if (level !== undefined) this.#run.hasConsole = true;
		return level;
	}

	/** A record ends a diagnostic whose own end is not marked. */
	onRecord(): void {
		// A bullet's summary is its message, so whatever follows a record is other text, such as the page around a pasted log.
		if ((this.#open?.detail || (this.#heading && this.#open !== this.#heading)) && !this.#isBoxed)
			this.#open = undefined;
		this.#followsBlank = true;
	}

	/** Forgets what was read after `line`, which turned out to be the inside of a record. */
	retract(line: number): void {
		const {diagnostics} = this.#run;
		while (diagnostics.at(-1)?.origin === 'console' && diagnostics.at(-1)!.line > line) diagnostics.pop();
		this.#open = this.#heading = undefined;
	}

	/** A line of `-json` output. */
	onEvent(json: string, line: number): void {
		this.#run.hasConsole = true;
		if (!json.includes('"diagnostic":')) return;
		try {
			const {severity, summary, detail = '', address, range} = JSON.parse(json).diagnostic;
			const diagnostic = this.#add(line, severity === 'error', String(summary));
			diagnostic.detail = kept(String(detail));
			if (address) diagnostic.address = String(address);
			if (range) diagnostic.location = `${range.filename}:${range.start.line}`;
		} catch {
			// A damaged event says nothing.
		}
	}

	#read(text: string, isBoxed: boolean, isIndented: boolean, line: number): number | undefined {
		// A detail may quote a program's own "Error:". A new diagnostic has a box of its own, or a blank line above it.
		const isInDetail =
			this.#open !== undefined &&
			!this.#heading &&
			(this.#isBoxed ? isBoxed : this.#keepsBlankLines && !this.#followsBlank);
		const opens = isIndented || isInDetail ? null : opening.exec(text);
		if (opens && fromCi.test(opens[2]!)) return undefined;
		if (opens && !errorCount.test(text)) return this.#begin(line, opens[1] === 'Error', opens[2]!, isBoxed);
		// In 0.11 the count may stand on a line of its own, under "Error: Error applying plan:".
		if (!this.#isBoxed && !this.#open?.detail && this.#open?.summary.endsWith(':') && errorCount.test(text))
			this.#heading ??= this.#open;
		if (opens || (!isIndented && (!this.#open || this.#heading) && text.length < 1000 && oldOpening.test(text))) {
			if (!this.#heading) this.#begin(line, true, opens?.[2] ?? text, false);
			this.#heading ??= this.#open;
			return Level.error;
		}
		if (this.#heading && text.startsWith('* ')) return this.#onBullet(text, line);
		if (!isBoxed && !isIndented && this.#readStatus(text, line)) return Level.none;
		const open = this.#open;
		if (!open) return undefined;
		this.#extend(open, text.trim());
		return open.isError ? Level.error : Level.warn;
	}

	#readStatus(text: string, line: number): boolean {
		const isSuccess = success.test(text);
		const isPlan = planSuccess.test(text);
		const report = isSuccess || isPlan ? null : progress.exec(text);
		if (isSuccess || (isPlan && this.#run.command === 'plan')) this.#run.successLine = line;
		if (report) this.#onProgress(fromOldId(report[1]!), line, report[2] !== undefined);
		if (isSuccess || isPlan || report) this.#open = undefined;
		return isSuccess || isPlan || report !== null;
	}

	#onBullet(text: string, line: number): number {
		if (errorCount.test(text)) return Level.error;
		const {diagnostics} = this.#run;
		if (diagnostics.at(-1) === this.#heading) diagnostics.pop();
		return this.#begin(line, true, text.slice(2), false);
	}

	#begin(line: number, isError: boolean, summary: string, isBoxed: boolean): number {
		this.#open = this.#add(line, isError, summary);
		this.#isBoxed = isBoxed;
		return isError ? Level.error : Level.warn;
	}

	#add(line: number, isError: boolean, summary: string): Diagnostic {
		const diagnostic: Diagnostic = {line, origin: 'console', isError, summary: kept(summary), detail: ''};
		this.#run.diagnostics.push(diagnostic);
		return diagnostic;
	}

	#extend(diagnostic: Diagnostic, text: string): void {
		const place = diagnostic.location ? null : location.exec(text);
		if (!diagnostic.address && /^with \S.*,$/.test(text)) {
			diagnostic.address = kept(text.slice(5, -1));
		} else if (place) {
			const [, file, line, block, first, second] = place;
			diagnostic.location = kept(`${file}:${line}`);
			if (block) diagnostic.block = kept(blockPrefix[block] + [first, second].filter(Boolean).join('.'));
		} else if (text.startsWith('```') || text.startsWith('Terraform does not automatically rollback')) {
			this.#open = undefined;
		} else if (text && !(diagnostic.location && snippet.test(text)) && diagnostic.detail.length < longestDetail) {
			diagnostic.detail += (diagnostic.detail && (wasWrapped(this.#lastDetail, text) ? ' ' : '\n')) + kept(text);
			this.#lastDetail = text;
		}
	}
}
