import type {Edge} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';
import type {Guard} from '../guard.ts';

/** A graph to be drawn by another program. */
export type Figure = {title: string; nodes: string[]; edges: {from: string; to: string; label?: string}[]};

export function figureOf(title: string, nodes: readonly Node[], edges: readonly (Edge & {label?: string})[]): Figure {
	return {
		title,
		nodes: nodes.map(node => node.name),
		edges: edges.map(({from, to, label}) => ({from: from.name, to: to.name, label})),
	};
}

/** Names appear only inside labels, so no name can be read as syntax. */
function numbered({nodes, edges}: Figure): Map<string, string> {
	const names = new Set([...nodes, ...edges.flatMap(({from, to}) => [from, to])]);
	return new Map(Array.from(names, (name, index) => [name, `n${index}`]));
}

function asDot(figure: Figure, guard: Guard): string {
	// Graphviz reads backslash escapes and HTML entities in labels.
	const quoted = (text: string) => `"${guard.name(text).replaceAll('&', '&amp;').replace(/["\\]/g, '\\$&')}"`;
	const ids = numbered(figure);
	return [
		'digraph {',
		`  label=${quoted(figure.title)}`,
		'  rankdir=LR',
		'  node [shape=box]',
		...Array.from(ids, ([name, id]) => `  ${id} [label=${quoted(name)}]`),
		...figure.edges.map(
			({from, to, label}) => `  ${ids.get(from)} -> ${ids.get(to)}${label ? ` [label=${quoted(label)}]` : ''}`,
		),
		'}\n',
	].join('\n');
}

function asMermaid(figure: Figure, guard: Guard): string {
	// Mermaid reads Markdown, HTML and directives in labels, so all but plain characters become entity codes.
	const escaped = (text: string) =>
		guard
			.name(text)
			.replace(/[^\w .,/()-]|(?<![^\W_])_|_(?![^\W_])|^[-\d]/gu, character => `#${character.codePointAt(0)};`);
	const ids = numbered(figure);
	return [
		'flowchart LR',
		`  %% ${guard.name(figure.title).replace(/[^\w .,:()-]/g, '?')}`,
		...Array.from(ids, ([name, id]) => `  ${id}["${escaped(name)}"]`),
		...figure.edges.map(
			({from, to, label}) => `  ${ids.get(from)} -->${label ? `|"${escaped(label)}"|` : ''} ${ids.get(to)}`,
		),
		'',
	].join('\n');
}

export function figureFormats(figure: () => Figure, guard: Guard) {
	return {dot: () => asDot(figure(), guard), mermaid: () => asMermaid(figure(), guard)};
}
