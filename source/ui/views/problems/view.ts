import {lineWidth} from '../../../terminal/cells.ts';
import type {Size} from '../../../terminal/frame-diff.ts';
import {paneMargins} from '../../pane.ts';
import type {State, World} from '../../state.ts';
import {alone, clamp, currentRun, type Layout, stacked, type View} from '../../view.ts';
import {evidencePane, findingsPane} from './panes.ts';
import {problemRowsIn, reportOn, selectedProblem} from './problems.ts';

const borderRows = 2;

function layout(room: Size, state: State, world: World): Layout {
	const rows = problemRowsIn(world.trace);
	if (rows.length === 0 && evidencePane(state, world, room.columns - paneMargins).count === 0)
		return alone(room, 'findings');
	// What an error is owed to takes a sentence, which may wrap.
	const wrapped = rows.filter(({blame}) => blame && lineWidth(blame.spans) > room.columns - 2 * paneMargins);
	return stacked(room, 'findings', 'evidence', clamp(rows.length + wrapped.length + borderRows, 4, room.rows * 0.4));
}

export const problemsView: View = {
	name: 'Problems',
	panes: {findings: findingsPane, evidence: evidencePane},
	layout,
	keys: [],
	hints: {y: 'copy report', o: 'log line', enter: 'go to it', tab: 'evidence'},
	hintsIfEmpty: (_, {trace}) => (problemRowsIn(trace).length > 0 ? undefined : {y: 'copy report'}),
	subject(state, world) {
		const run = selectedProblem(state, world)?.run ?? currentRun(state, world);
		return run && reportOn(run, world);
	},
	run: (state, world) => selectedProblem(state, world)?.run,
};
