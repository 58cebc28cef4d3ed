import {summaryAnswer} from '../present/verdict/summary.ts';
import type {Command} from './command.ts';
import {selectRuns} from './select-graph.ts';

export const summary: Command = {
	operands: '',
	does: 'What went wrong, and the line that proves it',
	flags: ['run'],
	async run({read, flags, guard}) {
		const trace = await read();
		return {answer: summaryAnswer(trace, selectRuns(trace, flags), guard)};
	},
};
