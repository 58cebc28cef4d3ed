import {graphAnswer} from '../present/graph/graph.ts';
import {type Command, graphFlags} from './command.ts';
import {selectGraphs, selectorOf} from './select-graph.ts';

export const graph: Command = {
	operands: '',
	does: "One graph's nodes and edges",
	flags: graphFlags,
	async run({read, flags, guard}) {
		const trace = await read();
		return {answer: graphAnswer(trace, selectGraphs(trace, selectorOf(flags))[0]!, guard)};
	},
};
