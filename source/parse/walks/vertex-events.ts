import {Bytes} from '../../log/bytes.ts';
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

const events = Object.entries(wordings).map(([event, text]) => ({event: event as VertexEvent, text: Bytes.of(text)}));
const rootName = Bytes.of('root"');

/** One `vertex "NAME"…` line at a time. It is reused, since these are the commonest lines of a walk. */
export class VertexLine {
	/** Where the text after the event's own words starts. */
	rest = 0;
	#nameStart = 0;
	#nameEnd = 0;
	readonly #span = new NameSpan();

	read({bytes, end}: Entry, nameStart: number): VertexEvent | undefined {
		const quote = closingQuote(bytes, nameStart - 1, end);
		if (quote === -1) return undefined;
		for (const {event, text} of events) {
			this.rest = quote + text.length;
			if (this.rest > end || !bytes.has(quote, text)) continue;
			this.#nameStart = nameStart;
			this.#nameEnd = quote;
			return event;
		}
		return undefined;
	}

	isRoot({bytes}: Entry): boolean {
		return bytes.has(this.#nameStart, rootName);
	}

	name({bytes}: Entry): string {
		return this.#span.select(bytes, this.#nameStart, this.#nameEnd).unquote().text;
	}

	node(entry: Entry, nodes: NodeTable): Node {
		const name = this.#span.select(entry.bytes, this.#nameStart, this.#nameEnd);
		// Only a quoted key holds escapes.
		if (entry.bytes.indexOf('"', name.start) < name.end) name.unquote();
		return nodes.internAt(name.bytes, name.start, name.end);
	}
}
