/** The bar down a diagnostic's side, also as a wrong code page garbles it. */
const gutter = /^(?:│|Γöé|â”‚|â\x94\x82)(?: |$)/;
const boxEdge = /^(?:[╷╵]|Γò[╖╡]|â[•\x95][·µ])$/;
/** A CI system's mark on standard error. Its own messages have one too, so only a diagnostic's is taken off. */
const annotation = /^##\[(?:error|warning)\](?=[╷│╵]|(?:Error|Warning): )/;
/** Colour codes that lost their escape character. */
const colourRemains = /(?:\^\[|[←\uFFFD])?\[\d{1,2}(?:;\d{1,3}){0,4}m(?!\d+s )/g;

export type ConsoleLine = {
	line: number;
	/** Without its indentation, its colours and its `bar`. */
	text: string;
	bar: string;
	isBoxed: boolean;
	isIndented: boolean;
};

/** What a reader made of a line: the level that it counts as, and what of its text may go in a copy for others. */
export type LineReading = {level: number; shared: string | undefined};

export const isBoxEdge = (text: string) => boxEdge.test(text);

export function consoleLineOf(content: string, line: number, isIndented: boolean): ConsoleLine {
	const plain = content.includes('[') ? content.replace(colourRemains, '').replace(annotation, '') : content;
	// With no box, an indented bar stands before a quoted value.
	const bar = isIndented ? '' : (gutter.exec(plain)?.[0] ?? '');
	return {line, text: plain.slice(bar.length), bar, isBoxed: bar !== '', isIndented};
}
