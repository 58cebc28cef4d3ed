import {type OpenValue, OVER} from './continuations.ts';
import type {Message} from './message.ts';
import type {Span} from './span.ts';

/** Terraform wraps a diagnostic at 78 columns, less its box, or at the width of its terminal. */
const NARROWEST = 70;
const WIDEST = 250;
const MOST_LINES = 4;
const BLANK_OR_ITEM = /^(?:$|[-+~] )/;

export function mayBeWrapped({text, logger, bars}: Message): boolean {
	return logger === undefined && bars === 0 && text.length <= WIDEST;
}

/** Reads the next lines of a paragraph joined to its first, since a line break may part a secret from its name. */
export function wrappedParagraph(first: string, find: (text: string) => Span[]): OpenValue {
	const lines = [first];
	return {
		kind: undefined,
		read({text, logger, indent}, opening) {
			const [word = ''] = text.split(' ', 1);
			const didNotFit = indent + `${lines.at(-1)} ${word}`.length >= NARROWEST;
			if (!didNotFit || BLANK_OR_ITEM.test(text) || logger !== undefined || indent !== opening.indent) return OVER;
			const lineStart = lines.join(' ').length + 1;
			lines.push(text);
			const joined = lines.join(' ');
			// Of a value that began above, only a quoted one is known to go on.
			const reachesLine = ({start, end}: Span) =>
				start >= lineStart || (end > lineStart && /["']/.test(joined.charAt(start - 1)));
			const parts = find(joined)
				.filter(reachesLine)
				.map(span => ({...span, start: Math.max(0, span.start - lineStart), end: span.end - lineStart}));
			return {parts, isLast: lines.length === MOST_LINES};
		},
	};
}
