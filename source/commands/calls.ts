import {callsAnswer} from '../present/calls/calls.ts';
import type {Command} from './command.ts';
import {selectRuns} from './select-graph.ts';

export const calls: Command = {
	operands: '',
	does: "Providers' RPCs and HTTP requests, with retries",
	flags: ['run', 'all'],
	async run({read, flags, guard}) {
		const trace = await read();
		return {answer: callsAnswer(trace, selectRuns(trace, flags), flags.all ?? false, guard)};
	},
};
