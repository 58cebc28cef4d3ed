import {historyAnswer} from '../present/story/history.ts';
import {historyOf} from '../query/story/history.ts';
import type {Command} from './command.ts';
import {nodesInLog, resolveName} from './select-node.ts';

export const history: Command = {
	operands: 'NODE',
	does: 'Which steps added, changed and removed a node, and its visits',
	flags: [],
	async run({read, operands}) {
		const trace = await read();
		const name = resolveName(trace, operands[0]!);
		return {answer: historyAnswer(name, historyOf(trace, nodesInLog(trace, name)))};
	},
};
