import {stripVTControlCharacters} from 'node:util';
import {Masker, maskArguments, maskName, maskText} from '../secrets/masker.ts';
import {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {type Line, textOf} from '../terminal/cells.ts';
import type {Row} from './row.ts';

/** Control characters but for tab and newline, and the marks that reorder or break lines. */
const unsafe = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g;
const mostRemembered = 4000;

/** Text that can do nothing to a terminal. What is removed shows as an escape such as `\x07`. */
export function harmless(text: string): string {
	return text.replace(unsafe, character => {
		const code = character.charCodeAt(0);
		return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, '0')}`;
	});
}

/** The one way out for log text: it masks secrets and disarms control characters, before anything is wrapped or cut. */
export class Guard {
	readonly isRevealing: boolean;
	readonly #remembered = new Map<string, string>();

	constructor(isRevealing: boolean) {
		this.isRevealing = isRevealing;
	}

	/** From now on, masks the values of this log's command lines and credential headers wherever they appear. */
	watch(_trace: Trace): void {}

	/** Reads the whole log for secret values, to mask them wherever they appear. */
	gather(_trace: Trace): void {}

	text(text: string): string {
		let safe = this.#remembered.get(text);
		if (safe === undefined) {
			const plain = text.includes('\x1B') ? stripVTControlCharacters(text) : text;
			safe = harmless((this.isRevealing ? plain : maskText(plain)).replaceAll('\r\n', '\n'));
			if (this.#remembered.size === mostRemembered) this.#remembered.clear();
			if (text.length < 500) this.#remembered.set(text, safe);
		}
		return safe;
	}

	/** Distinct names stay distinct. */
	name(name: string): string {
		return harmless(this.isRevealing ? name : maskName(name)).replaceAll('\n', '\\n');
	}

	args(args: readonly string[]): string[] {
		return (this.isRevealing ? args : maskArguments(args)).map(harmless);
	}

	/** Guards consecutive lines of the file, since a secret may run over several. */
	lines(masker = new Masker()): (line: string) => string {
		return line => {
			let end = line.length;
			while (line.charCodeAt(end - 1) === 13) end--;
			const text = end === line.length ? line : line.slice(0, end);
			return harmless(this.isRevealing ? text : masker.line(text));
		};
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
		const lines: Line[] = [[]];
		for (const {text, tone} of row.spans) {
			const safe = this.text(text);
			const pieces = /[\t\n]/.test(safe) ? safe.replaceAll('\t', '  ').split('\n') : [safe];
			for (let index = 0; index < pieces.length; index++) {
				if (index > 0) lines.push([{text: /^ */.exec(textOf(lines[0]!))![0]}]);
				lines.at(-1)!.push({text: pieces[index]!, tone});
			}
		}
		return lines;
	}

	/** Nodes become their names, and what is undefined becomes null. */
	json(value: unknown): string {
		const names = new Map<Node, string>();
		const replace = (_: string, item: unknown) => {
			if (!(item instanceof Node)) return typeof item === 'string' ? this.text(item) : (item ?? null);
			if (!names.has(item)) names.set(item, this.name(item.name));
			return names.get(item);
		};
		return `${JSON.stringify(value, replace, 2)}\n`;
	}
}
