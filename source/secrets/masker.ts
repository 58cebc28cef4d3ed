import {maskAssignments} from './arguments.ts';
import {LONGEST_VALUE_LINES, Scanner, scanName} from './scanner.ts';
import {replaceSpans} from './span.ts';

/** How many preceding lines to feed a new Masker so that it masks a line as a pass over the whole log would. */
export const CONTEXT_LINES: number = LONGEST_VALUE_LINES;

/** Masks the lines of a log, given in order and without their newlines. */
export class Masker {
	readonly #scanner = new Scanner();
	readonly #counts = new Map<string, number>();

	/** How many values of each kind have been masked. A value on several lines counts once. */
	readonly counts: ReadonlyMap<string, number> = this.#counts;

	line(text: string): string {
		const spans = this.#scanner.next(text);
		if (spans.length === 0) return text;
		for (const {kind} of spans) if (kind) this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + 1);
		return replaceSpans(text, spans);
	}
}

/** Masks a text that stands alone, of any number of lines. */
export function maskText(text: string): string {
	const masker = new Masker();
	return text
		.split('\n')
		.map(line => masker.line(line))
		.join('\n');
}

/** Masks only token-shaped secrets, each with its own stand-in, so that distinct nodes keep distinct names. */
export function maskName(name: string): string {
	return replaceSpans(name, scanName(name));
}

/** Masks the values of `-var` and `-backend-config`, and any secret in another argument. */
export function maskArguments(args: readonly string[]): string[] {
	return maskAssignments(args).map(maskText);
}
