import {chainAnswer} from '../present/chain.ts';
import {type Command, graphFlags} from './command.ts';
import {selectorOf} from './select-graph.ts';
import {selectNodes} from './select-node.ts';

export const deps: Command = {
	operands: 'NODE',
	does: 'All that a node depends on, or that depends on it',
	flags: [...graphFlags, 'reverse', 'raw'],
	async run({read, flags, guard, operands}) {
		const trace = await read();
		const {step, nodes} = selectNodes(trace, selectorOf(flags), operands);
		return {
			answer: chainAnswer(
				trace,
				{step, start: nodes[0]!, direction: flags.reverse ? 'dependents' : 'dependencies', isRaw: flags.raw},
				guard,
			),
		};
	},
};
