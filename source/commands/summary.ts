import {summaryAnswer} from '../present/verdict/summary.ts';
import {overviewOf} from '../query/verdict/overview.ts';
import {defineCommand, exitStatus, graphFormats} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';

export const summary = defineCommand({
	operands: '',
	does: 'What went wrong, and the line that proves it',
	flags: {
		run: runFlag,
		all: {help: 'Tell every finding and every run, whole'},
		exitCode: {help: 'Exit with 3 unless the outcome is completed'},
	},
	formats: graphFormats,
	examples: ['tftrace summary trace.log --format markdown', 'tftrace summary trace.log --json'],
	async run({read, flags, guard}) {
		const trace = await read();
		const runs = selectRuns(trace, flags);
		const fails = flags.exitCode && overviewOf(trace, runs).outcome !== 'completed';
		return {answer: summaryAnswer(trace, runs, guard, flags.all), status: fails ? exitStatus.notCompleted : 0};
	},
});
