import {graphAnswer} from '../present/graph/graph.ts';
import {defineCommand, graphFormats} from './command.ts';
import {graphFlags, selectGraphs, selectorOf} from './select-graph.ts';

export const graph = defineCommand({
	operands: '',
	does: "One graph's nodes and edges",
	flags: graphFlags,
	formats: graphFormats,
	examples: ['tftrace graph trace.log --build plan --format dot'],
	async run({read, flags, guard}) {
		const trace = await read();
		return {answer: graphAnswer(trace, selectGraphs(trace, selectorOf(flags))[0], guard)};
	},
});
