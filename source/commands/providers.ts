import {providersAnswer} from '../present/calls/providers.ts';
import {defineCommand} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';

export const providers = defineCommand({
	operands: '',
	does: 'Each provider and the backend, and who it acted as',
	flags: {run: runFlag},
	examples: ['tftrace providers trace.log'],
	async run({read, flags}) {
		const trace = await read();
		return {answer: providersAnswer(trace, selectRuns(trace, flags))};
	},
});
