import {checkHeapNowAndThen} from '../log/heap.ts';
import {isPreparing} from '../query/graph/resources.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Node} from '../store/node.ts';
import type {Line, Span, Tone} from '../terminal/cells.ts';
import {partsOf, portableAddress} from '../terraform/address.ts';

export {cutName} from './short-name.ts';

/** Where a row leads, in the explorer. */
export type Link = {line?: number; node?: Node; step?: Step; run?: Run};

/** One line of an answer. Its text is raw until it has passed the guard. */
export type Row = Link & {spans: Line};

export type Part = string | Span | Line | false | undefined;

export function spans(...parts: Part[]): Line {
	checkHeapNowAndThen();
	// A large graph has 100,000 rows, and `flatMap` is much slower than a loop.
	const line: Span[] = [];
	for (const part of parts) {
		if (!part) continue;
		if (typeof part === 'string') line.push({text: part});
		else if ('text' in part) line.push(part);
		else for (const span of part) line.push(span);
	}
	return line;
}

export const row = (...parts: Part[]): Row => ({spans: spans(...parts)});
export const linked = (link: Link, ...parts: Part[]): Row => ({...link, spans: spans(...parts)});
export const blank: Row = {spans: []};

const toned = (tone: Tone) => (text: string) => ({text, tone});
export const dim = toned('dim');
export const bold = toned('bold');
export const accent = toned('accent');
export const good = toned('good');
export const bad = toned('bad');
export const warn = toned('warn');

/** The line behind a claim. */
export const lineNote = (line: number) => dim(` · line ${line}`);

/** A node's name, with the part that the user chose standing out. */
export function nameSpans(name: string, tone?: Tone): Line {
	const [module, own, suffix] = partsOf(name);
	return spans(module && dim(module), {text: own, tone}, suffix && dim(suffix));
}

/** A name as people say it: a provider is `provider aws.prod`. */
export function labelOf(name: string): string {
	return name.includes('provider') ? portableAddress(name).replace(/^((?:module\.[^.]+\.)*provider)\./, '$1 ') : name;
}

/** A node as people say it, without the suffix of a twin that only prepares it. */
export function labelSpans(node: Node, tone?: Tone): Line {
	return nameSpans(labelOf(isPreparing(node) ? node.address.instance : node.name), tone);
}

export function indented(rows: readonly Row[], by = '  '): Row[] {
	return rows.map(each => (each.spans.length === 0 ? each : {...each, spans: spans(by, each.spans)}));
}

/** The first few items as rows, and a count of the rest. */
export function capped<Item>(items: readonly Item[], most: number, rowOf: (item: Item) => Row | Row[]): Row[] {
	const shown = items.length > most + 1 ? items.slice(0, most) : items;
	const rest = items.length - shown.length;
	return [...shown.flatMap(rowOf), ...(rest > 0 ? [row(dim(`… and ${rest} more`))] : [])];
}
