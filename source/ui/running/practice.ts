// V8 compiles a loop well only once it has run, so a first search or drawing takes twice as long as a later one.
import {readableLanes} from '../../present/graph/drawing.ts';
import {drawingOf} from '../../query/drawing/drawing.ts';
import {graphOf} from '../../query/graph/graphs.ts';
import {searchIndexOf} from '../../query/search/search.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Trace} from '../../store/trace.ts';
import type {Chore} from './idle.ts';

/** With fewer nodes, even the first time is quick. */
const fewestNodes = 2000;
const lettersTyped = 3;

/** Searches for the last name in the log as people do: letter by letter, abbreviated, and misspelt. */
export function* practiseSearch(trace: Trace): Chore {
	const {all} = trace.store.nodes;
	if (all.length < fewestNodes) return;
	const words = all.findLast(({address}) => address.isResource)?.name.match(/[a-z]{3,}/g) ?? [];
	const starts = words.slice(-2).map(word => word.slice(0, lettersTyped));
	const phrase = starts.join(' ');
	const typed = Array.from(phrase, (_, at) => phrase.slice(0, at));
	const misspelt = words.slice(-2).map(word => word.replace(/(.)(.)$/, '$2$1'));
	for (const query of [...typed, starts.join(''), misspelt.join(' ')]) {
		yield;
		searchIndexOf(trace).search(query);
	}
}

/** Draws what needs the most needed node, which is as a rule a provider: with its plumbing, and without. */
export function* practiseDrawing(trace: Trace, step: Step | undefined): Chore {
	const graph = graphOf(trace, step);
	if (!step || !graph || graph.nodes.length < fewestNodes) return;
	yield;
	const sizes = graph.nodes.map(node => graph.dependents(node).length);
	const node = graph.nodes[sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size)))];
	if (!node) return;
	const start = {address: node.name, nodes: [node]};
	for (const isRaw of [false, true]) {
		yield;
		drawingOf(trace, {step, start, direction: 'dependents', isRaw, mostLanes: readableLanes}).layout.rowsTo(0);
	}
}
