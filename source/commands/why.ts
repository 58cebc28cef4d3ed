import {whyAnswer} from '../present/graph/why.ts';
import {why as findWhy} from '../query/graph/why.ts';
import {defineCommand, graphFormats} from './command.ts';
import {graphFlags, selectorOf} from './select-graph.ts';
import {selectNodes} from './select-node.ts';

export const why = defineCommand({
	operands: 'A B',
	does: 'Why A waits for B: a shortest path, with reasons',
	about: `A node is an address, or words that fit one address clearly best.`,
	flags: graphFlags,
	formats: graphFormats,
	examples: ['tftrace why trace.log autoscaling vpc'],
	async run({read, flags, guard, operands}) {
		const trace = await read();
		const {
			step,
			nodes: [from = [], to = []],
		} = selectNodes(trace, selectorOf(flags), operands);
		const found = findWhy(trace, step, from, to);
		const problem = {
			forward: undefined,
			reverse: 'There is only a path the other way round.',
			none: 'There is no path either way.',
		}[found.direction];
		return {answer: whyAnswer(trace, found, guard), problem};
	},
});
