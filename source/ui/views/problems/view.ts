import {clamp, currentRun, stacked, type View} from '../../view.ts';
import {evidencePane, findingsPane} from './panes.ts';
import {problemsIn, reportOn, selectedProblem} from './problems.ts';

export const problemsView: View = {
	name: 'Problems',
	panes: {findings: findingsPane, evidence: evidencePane},
	layout: (room, _, {trace}) =>
		stacked(room, 'findings', 'evidence', clamp(problemsIn(trace).length + 2, 4, room.rows * 0.4)),
	keys: [],
	hints: {y: 'copy report', o: 'log line', enter: 'go to it', tab: 'evidence'},
	subject(state, world) {
		const run = selectedProblem(state, world)?.run ?? currentRun(state, world);
		return run && reportOn(run, world);
	},
	run: (state, world) => selectedProblem(state, world)?.run,
};
