import {timelineAnswer} from '../present/time/time.ts';
import {defaultRun} from '../query/graph/choose.ts';
import {longestWalk, timelineOf} from '../query/time/timeline.ts';
import {type Command, UsageError} from './command.ts';
import {selectBuild, selectorOf, selectRun} from './select-graph.ts';

export const timeline: Command = {
	operands: '',
	does: 'Where the time went: phases, visits and the critical path',
	flags: ['run', 'build'],
	async run({read, flags, guard}) {
		const trace = await read();
		const build = selectBuild(trace, selectorOf(flags));
		if (build && !build.walk)
			throw new UsageError(`Build ${build.id} has no walk of its own in this log; choose another with --build.`);
		const run = build?.run ?? selectRun(trace, selectorOf(flags)) ?? defaultRun(trace)!;
		const walk = build?.walk ?? longestWalk(run);
		return {answer: timelineAnswer(trace, run, walk && timelineOf(trace, walk), build?.walk, guard)};
	},
};
