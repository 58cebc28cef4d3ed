import {callsAnswer} from '../present/calls/calls.ts';
import {defineCommand} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';

export const calls = defineCommand({
	operands: '',
	does: "Providers' RPCs and HTTP requests, with retries",
	flags: {run: runFlag, all: {help: 'List each call too'}},
	examples: ['tftrace calls trace.log', 'tftrace calls trace.log --json'],
	async run({read, flags, guard}) {
		const trace = await read();
		return {answer: callsAnswer(trace, selectRuns(trace, flags), flags.all ?? false, guard)};
	},
});
