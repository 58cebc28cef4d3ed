import {timelineAnswer} from '../present/time/time.ts';
import {defaultRun} from '../query/graph/choose.ts';
import {longestWalk, timelineOf} from '../query/time/timeline.ts';
import {defineCommand, graphFormats, UsageError} from './command.ts';
import {runFlag, selectBuild, selectorOf, selectRun} from './select-graph.ts';

export const timeline = defineCommand({
	operands: '',
	does: 'Where the time went: phases, visits and the critical path',
	flags: {run: runFlag, build: {value: 'ID|KIND', help: "That build's walk, and not the longest"}},
	formats: [...graphFormats, 'trace'],
	examples: ['tftrace timeline trace.log --build plan', 'tftrace timeline trace.log --format trace > events.json'],
	async run({read, flags, guard}) {
		const trace = await read();
		const build = selectBuild(trace, selectorOf(flags));
		if (build && !build.walk)
			throw new UsageError(`Build ${build.id} has no walk of its own in this log; choose another with --build.`);
		const run = build?.run ?? selectRun(trace, selectorOf(flags)) ?? defaultRun(trace);
		if (!run) throw new UsageError(`${trace.name} holds no run.`);
		const walk = build?.walk ?? longestWalk(run);
		return {answer: timelineAnswer(trace, run, walk && timelineOf(trace, walk), build?.walk, guard)};
	},
});
