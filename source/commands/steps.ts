import {InputError} from '../log/input-error.ts';
import {stepsAnswer} from '../present/graph/steps.ts';
import {noGraphWords} from '../present/words.ts';
import {defineCommand} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';

export const steps = defineCommand({
	operands: '',
	does: 'Each graph build and what its steps changed',
	flags: {run: runFlag, all: {help: 'Unfold unchanged steps and sub-graph builds'}},
	examples: ['tftrace steps trace.log --all'],
	async run({read, flags}) {
		const trace = await read();
		if (flags.format !== 'json' && !trace.store.runs.some(run => run.builds.some(build => build.steps.length > 0)))
			throw new InputError(noGraphWords(trace));
		return {answer: stepsAnswer(trace, selectRuns(trace, flags), flags.all ?? false)};
	},
});
