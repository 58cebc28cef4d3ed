import {Graphviz} from '@hpcc-js/wasm-graphviz';
import {JSDOM} from 'jsdom';
import mermaid from 'mermaid';
import {describe, expect, it} from 'vitest';
import {text} from '../helpers/cli.ts';
import {fixturePath} from '../helpers/logs.ts';
import {present} from '../helpers/present.ts';
import {graphLog} from './synthetic.ts';

type Drawing = {labels: string[]; edges: string[][]};

const {window} = new JSDOM('');
const graphviz = await Graphviz.load();

function drawnByGraphviz(source: string): Drawing {
	const svg = new window.DOMParser().parseFromString(graphviz.dot(source), 'image/svg+xml');
	const textIn = (element: Element, selector: string) => present(present(element.querySelector(selector)).textContent);
	const labels = new Map(
		Array.from(svg.querySelectorAll('.node'), node => [textIn(node, 'title'), textIn(node, 'text')]),
	);
	const ends = Array.from(svg.querySelectorAll('.edge'), edge => textIn(edge, 'title').split('->'));
	return {labels: [...labels.values()], edges: ends.map(ids => ids.map(id => present(labels.get(id))))};
}

async function drawnByMermaid(source: string): Promise<Drawing> {
	const svg = JSDOM.fragment((await mermaid.render('chart', source)).svg);
	const idsIn = (element: Element) => present(present(element.getAttribute('data-id')).match(/n\d+/g));
	// A long label is wrapped at its spaces.
	const labelOf = (node: Element) =>
		Array.from(present(node.querySelector('text')).childNodes, row => row.textContent).join(' ');
	const labels = new Map(Array.from(svg.querySelectorAll('.node'), node => [idsIn(node)[0], labelOf(node)]));
	const edges = Array.from(svg.querySelectorAll('.edge'), edge => idsIn(edge).map(id => present(labels.get(id))));
	return {labels: [...labels.values()], edges};
}

const keys = [
	String.raw`say \"hi\" [a - b]`,
	String.raw`C:\\dir\\N\n\\`,
	'#35; # &amp; &',
	'%% %%{init: {}}%%',
	'<b>bold</b> <br>',
	'a --> b; end | {c}',
	'`code` **bold** _it_ $$x$$',
	'größe 日本',
];
const names = keys.map(key => `t.x["${key}"]`);

describe.each([
	['dot', drawnByGraphviz],
	['mermaid', drawnByMermaid],
])('%s', (format, read) => {
	it('keeps every name as text', async () => {
		const {labels, edges} = await read(text('graph', graphLog({'t.top': names}), '--format', format));
		expect(labels.sort()).toEqual(['t.top', ...names].sort());
		expect(edges.sort()).toEqual(names.map(name => ['t.top', name]).sort());
	});

	it.each(names)('keeps %s out of the syntax of a title', async name => {
		const {edges} = await read(text('why', graphLog({[name]: ['t.base']}), name, 't.base', '--format', format));
		expect(edges).toEqual([[name, 't.base']]);
	});

	it('draws a chain', async () => {
		const {edges} = await read(
			text('deps', fixturePath('stack-1.5.7'), 'terraform_data.nameserver', '--format', format),
		);
		expect(edges).toEqual([
			['terraform_data.nameserver', 'terraform_data.zone'],
			['terraform_data.zone', 'data.terraform_remote_state.shared'],
		]);
	});

	it('draws a cycle as a closed loop', async () => {
		const {labels, edges} = await read(text('summary', fixturePath('cycle-locals-0.13.7'), '--format', format));
		expect(labels).toHaveLength(5);
		expect(edges.map(([from]) => from).sort()).toEqual(edges.map(([, to]) => to).sort());
	});
});
