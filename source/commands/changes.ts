import {changesAnswer} from '../present/changes/changes.ts';
import {defineCommand} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';

export const changes = defineCommand({
	operands: '',
	does: 'What the plan changes, and what causes each change',
	about: `Each change stands under the change that causes it, and the most destructive
root comes first. The Markdown holds no value, so it is fit for a pull request.`,
	flags: {run: runFlag, flat: {help: 'Every instance, by action, with nothing folded'}},
	examples: ['tftrace changes trace.log', 'tftrace changes trace.log --format markdown'],
	async run({read, flags, guard}) {
		const trace = await read();
		return {answer: changesAnswer(trace, selectRuns(trace, flags), flags.flat ?? false, guard)};
	},
});
