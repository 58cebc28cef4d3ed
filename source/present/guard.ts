import {stripVTControlCharacters} from 'node:util';
import {harmless, harmlessLines} from '../secrets/mask/harmless.ts';
import {Gatherer} from '../secrets/mask/known/gatherer.ts';
import {KnownValues} from '../secrets/mask/known/known-values.ts';
import {maskArguments, maskName, maskText} from '../secrets/mask/masker.ts';
import {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {type Line, textOf} from '../terminal/cells.ts';
import type {Row} from './row.ts';

export {harmless, harmlessLines};

const mostRemembered = 4000;
const longestRemembered = 500;

/** The one way out for log text: it masks secrets and disarms control characters, before anything is wrapped or cut. */
export class Guard {
	readonly isRevealing: boolean;
	readonly #known = new KnownValues();
	#remembered = new Map<string, string>();
	#knownWhenRemembered = 0;
	#gatherer: Gatherer | undefined;

	constructor(isRevealing: boolean) {
		this.isRevealing = isRevealing;
	}

	/** The values to mask wherever they appear, with those of whatever the pass has read by now. */
	get known(): KnownValues {
		this.#gatherer?.credentials();
		return this.#known;
	}

	/** From now on, masks the values of this log's command lines and credential headers wherever they appear. */
	watch(trace: Trace): void {
		if (!this.isRevealing && this.#gatherer?.trace !== trace) this.#gatherer = new Gatherer(trace, this.#known);
	}

	/** Reads some blocks of the log, or else all of it, for secret values to mask wherever they appear. */
	gather(trace: Trace, firstBlock = 0, lastBlock = trace.text.blocks.count - 1): void {
		this.watch(trace);
		this.#gatherer?.blocks(firstBlock, lastBlock);
	}

	text(text: string): string {
		const {known} = this;
		// A map that is cleared stays in the old generation, and takes each later text there.
		if (known.count !== this.#knownWhenRemembered || this.#remembered.size === mostRemembered)
			this.#remembered = new Map();
		this.#knownWhenRemembered = known.count;
		let safe = this.#remembered.get(text);
		if (safe === undefined) {
			const plain = text.includes('\x1B') ? stripVTControlCharacters(text) : text;
			safe = harmless((this.isRevealing ? plain : maskText(plain, known)).replaceAll('\r\n', '\n'));
			if (text.length < longestRemembered) this.#remembered.set(text, safe);
		}
		return safe;
	}

	/** Distinct names stay distinct. */
	name(name: string): string {
		return harmless(this.isRevealing ? name : maskName(name, this.known)).replaceAll('\n', '\\n');
	}

	args(args: readonly string[]): string[] {
		return (this.isRevealing ? args : maskArguments(args, this.known)).map(harmless);
	}

	/** For a line that has to stay one line. */
	spans(line: Line): Line {
		return line.map(({text, tone}) => ({text: this.text(text).replace(/[\n\t]/g, ' '), tone}));
	}

	/** A span of several lines becomes several rows, each indented as the first. */
	rows(rows: readonly Row[]): Row[] {
		return rows.flatMap(row => this.#linesOf(row).map(spans => ({...row, spans})));
	}

	plain(rows: readonly Row[]): string {
		const texts: string[] = [];
		for (const row of rows) for (const line of this.#linesOf(row)) texts.push(textOf(line).trimEnd());
		return texts.length === 0 ? '' : `${texts.join('\n')}\n`;
	}

	#linesOf(row: Row): Line[] {
		const first: Line = [];
		const lines = [first];
		let line = first;
		for (const {text, tone} of row.spans) {
			const safe = this.text(text);
			const pieces = /[\t\n]/.test(safe) ? safe.replaceAll('\t', '  ').split('\n') : [safe];
			for (const [index, piece] of pieces.entries()) {
				if (index > 0) {
					line = [{text: /^ */.exec(textOf(first))?.[0] ?? ''}];
					lines.push(line);
				}
				line.push({text: piece, tone});
			}
		}
		return lines;
	}

	/** Nodes become their names, any iterable becomes an array, and what is undefined becomes null. */
	json(value: unknown): string {
		const names = new Map<Node, string>();
		const replace = (_: string, item: unknown) => {
			if (typeof item === 'string') return this.text(item);
			if (!(item instanceof Node)) return isLazyList(item) ? [...item] : (item ?? null);
			if (!names.has(item)) names.set(item, this.name(item.name));
			return names.get(item);
		};
		return `${JSON.stringify(value, replace, 2)}\n`;
	}
}

function isLazyList(item: unknown): item is Iterable<unknown> {
	return typeof item === 'object' && item !== null && !Array.isArray(item) && Symbol.iterator in item;
}
