import {historyAnswer} from '../present/story/history.ts';
import {historyOf} from '../query/story/history.ts';
import {defineCommand} from './command.ts';
import {nodesInLog, resolveName} from './select-node.ts';

export const history = defineCommand({
	operands: 'NODE',
	does: 'What happened to a node, across the log',
	about: `A node is an address, or words that fit one address clearly best.`,
	flags: {},
	examples: ['tftrace history trace.log migration'],
	async run({read, operands: [query]}) {
		const trace = await read();
		const name = resolveName(trace, query);
		return {answer: historyAnswer(name, historyOf(trace, nodesInLog(trace, name)))};
	},
});
