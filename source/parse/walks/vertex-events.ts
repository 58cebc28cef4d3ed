import {Bytes} from '../../log/bytes.ts';
import {backslash} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {closingQuote} from '../../log/quotes.ts';
import type {Node, NodeTable} from '../../store/node.ts';
import {NameSpan} from './name-span.ts';

/** What a line `vertex "NAME"…` says after the name. The rest, such as "belongs to", tell nothing new. */
const wordings = {
	start: '": starting visit',
	end: '": visit complete',
	expand: '": expanding dynamic subgraph',
	'failed child': '": dynamic subgraph encountered errors',
	error: '" error: ',
	panic: '" panicked',
};

export type VertexEvent = keyof typeof wordings;

/** No two wordings have the same byte here. */
const tellingByte = 3;
const byTellingByte = new Map<number | undefined, {event: VertexEvent; text: Bytes}>(
	Object.entries(wordings).map(([event, text]) => [
		text.charCodeAt(tellingByte),
		{event: event as VertexEvent, text: Bytes.of(text)},
	]),
);
const rootName = Bytes.of('root"');

/** One `vertex "NAME"…` line at a time. It is reused, since these are the commonest lines of a walk. */
export class VertexLine {
	/** Where the text after the event's own words starts. */
	rest = 0;
	#nameStart = 0;
	#nameEnd = 0;
	#hasEscapes = false;
	readonly #span = new NameSpan();

	read({bytes, end}: Entry, nameStart: number): VertexEvent | undefined {
		const firstQuote = bytes.indexOf('"', nameStart);
		// Only a quoted key holds escapes.
		this.#hasEscapes = bytes.codes[firstQuote - 1] === backslash;
		const quote = this.#hasEscapes ? closingQuote(bytes, nameStart - 1, end) : firstQuote;
		if (quote === -1 || quote + tellingByte >= end) return undefined;
		const wording = byTellingByte.get(bytes.codes[quote + tellingByte]);
		if (!wording || quote + wording.text.length > end || !bytes.has(quote, wording.text)) return undefined;
		this.rest = quote + wording.text.length;
		this.#nameStart = nameStart;
		this.#nameEnd = quote;
		return wording.event;
	}

	isRoot({bytes}: Entry): boolean {
		return bytes.has(this.#nameStart, rootName);
	}

	name({bytes}: Entry): string {
		return this.#span.select(bytes, this.#nameStart, this.#nameEnd).unquote().text;
	}

	node(entry: Entry, nodes: NodeTable): Node {
		const name = this.#span.select(entry.bytes, this.#nameStart, this.#nameEnd);
		if (this.#hasEscapes) name.unquote();
		return nodes.internAt(name.bytes, name.start, name.end);
	}
}
