import {whyAnswer} from '../present/graph/why.ts';
import {why as findWhy} from '../query/graph/why.ts';
import {type Command, graphFlags} from './command.ts';
import {selectorOf} from './select-graph.ts';
import {selectNodes} from './select-node.ts';

export const why: Command = {
	operands: 'A B',
	does: 'Why A waits for B: a shortest path, with reasons',
	flags: graphFlags,
	async run({read, flags, guard, operands}) {
		const trace = await read();
		const {step, nodes} = selectNodes(trace, selectorOf(flags), operands);
		const found = findWhy(trace, step, nodes[0]!, nodes[1]!);
		const problem = {
			forward: undefined,
			reverse: 'There is only a path the other way round.',
			none: 'There is no path either way.',
		}[found.direction];
		return {answer: whyAnswer(trace, found, guard), problem};
	},
};
