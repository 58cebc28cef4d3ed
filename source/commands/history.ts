import {historyAnswer} from '../present/story/history.ts';
import {defineCommand} from './command.ts';
import {nodesInLog, resolveName} from './select-node.ts';

export const history = defineCommand({
	operands: 'NODE',
	does: "A node's story: how it ended, its plan, its time and its calls",
	about: `A node is an address, or words that fit one address clearly best.`,
	flags: {all: {help: "Add the graph's bookkeeping, and tell every run in full"}},
	examples: ['tftrace history trace.log migration'],
	async run({read, flags, guard, operands: [query]}) {
		const trace = await read();
		const name = resolveName(trace, query);
		return {
			answer: historyAnswer(
				trace,
				{subject: name, nodes: nodesInLog(trace, name), showsAll: flags.all ?? false},
				guard,
			),
		};
	},
});
