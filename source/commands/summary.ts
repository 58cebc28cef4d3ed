import {summaryAnswer} from '../present/verdict/summary.ts';
import {verdictOf} from '../query/verdict/verdict.ts';
import {defineCommand, exitStatus} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';

export const summary = defineCommand({
	operands: '',
	does: 'What went wrong, and the line that proves it',
	flags: {run: runFlag, exitCode: {help: 'Exit with 3 unless the outcome is completed'}},
	examples: ['tftrace summary trace.log --format markdown', 'tftrace summary trace.log --json'],
	async run({read, flags, guard}) {
		const trace = await read();
		const runs = selectRuns(trace, flags);
		const last = runs.at(-1);
		const fails = flags.exitCode && !(last && verdictOf(trace, last).outcome === 'completed');
		return {answer: summaryAnswer(trace, runs, guard), status: fails ? exitStatus.notCompleted : 0};
	},
});
