import type {LogText} from '../../log/log-text.ts';
import {abridged} from './crowded.ts';
import {hasCue, hasRawBinary, nextCue} from './cues.ts';
import {KnownValues} from './known/known-values.ts';
import {LineCursor} from './line-cursor.ts';
import {maskAssignments} from './rules/arguments.ts';
import {type Learner, Scanner, scanName} from './scanner.ts';
import {mergeSpans, replaceSpans} from './span.ts';

/** Masks the lines of a log, given in order. Without `log`, they are taken to have no prefixes. */
export class Masker {
	readonly #scanner = new Scanner();
	readonly #known: KnownValues;
	readonly #log: LogText | undefined;
	readonly #counts = new Map<string, number>();

	/** How many values of each kind have been masked. A value on several lines counts once. */
	readonly counts: ReadonlyMap<string, number> = this.#counts;

	constructor(known: KnownValues, log?: LogText) {
		this.#known = known;
		this.#log = log;
	}

	/** Masks whole lines, the first of which has the number `firstLine` in the log. */
	lines(text: string, firstLine = 1): string {
		const cursor = new LineCursor(text, firstLine);
		const readsEveryLine = hasRawBinary(text);
		let result = '';
		let copied = 0;
		for (let cue = -1, known = -1; ; ) {
			const from = cursor.nextStart;
			const readsNext = readsEveryLine || this.#scanner.isInValue;
			if (!readsNext && cue < from) cue = nextCue(text, from);
			if (known < from) known = this.#known.next(text, from);
			if (!cursor.moveTo(readsNext ? from : Math.min(cue, known))) return result + text.slice(copied);

			const {line, entry} = cursor.read(this.#log, abridged);
			const found = this.#scanner.next(line, entry);
			const repeated = known <= cursor.end ? this.#known.spansIn(line) : [];
			if (found.length + repeated.length === 0) continue;
			const spans = mergeSpans([...found, ...repeated]);
			for (const {kind} of spans) if (kind) this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + 1);
			result += text.slice(copied, cursor.start) + replaceSpans(line, spans);
			copied = cursor.end;
		}
	}
}

/** Tells `learn` the secret values of a text that stands alone. */
export function scanAlone(text: string, learn: Learner): void {
	const scanner = new Scanner(learn);
	const cursor = new LineCursor(text, 1);
	while (cursor.moveTo(scanner.isInValue ? cursor.nextStart : nextCue(text, cursor.nextStart))) {
		const {line, entry} = cursor.read(undefined, abridged);
		scanner.next(line, entry);
	}
}

/** Masks a text that stands alone, of any number of lines. Its own secret values are added to `known`. */
export function maskText(text: string, known = new KnownValues()): string {
	if (!hasCue(text)) return maskKnown(text, known);
	scanAlone(text, known.learn);
	return new Masker(known).lines(text);
}

export function maskKnown(text: string, known: KnownValues): string {
	return replaceSpans(text, mergeSpans(known.spansIn(text)));
}

/** Masks only tokens and known values, each with its own stand-in, so that distinct nodes keep distinct names. */
export function maskName(name: string, known = new KnownValues()): string {
	return replaceSpans(name, mergeSpans([...scanName(name), ...known.spansIn(name)]));
}

/** Masks the values of `-var` and `-backend-config`, and any secret in another argument. */
export function maskArguments(args: readonly string[], known = new KnownValues()): string[] {
	return maskAssignments(args).map(argument => maskText(argument, known));
}
