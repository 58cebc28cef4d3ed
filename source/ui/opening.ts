import {defaultRun, defaultStep, standIn} from '../query/graph/choose.ts';
import {graphOf} from '../query/graph/graphs.ts';
import {distinctResources} from '../query/graph/resources.ts';
import {isProblem, verdictOf} from '../query/verdict/verdict.ts';
import {initialState, type State, showView, type World} from './state.ts';
import {withNode, withStep} from './views/graph/state.ts';
import {withLog} from './views/log/state.ts';

/** Where the explorer opens: on the default graph, at the culprit if there is one. */
export function openingState({isRevealing}: State, world: World): State {
	const {trace} = world;
	const run = defaultRun(trace);
	const step = defaultStep(trace);
	const graph = graphOf(trace, step);
	const lead = run && verdictOf(trace, run).findings.find(isProblem);
	const state = withLog({...initialState, isRevealing}, {line: lead?.line ?? 1, cited: lead?.line});
	if (!step || !graph) return run && world.loading === undefined && !trace.isLive ? showView(state, 'Problems') : state;
	const culprit = lead?.nodes.find(each => standIn(graph, each));
	// Beside a finding, any other selected node would look like its culprit.
	const node = lead && !trace.isLive ? culprit : (culprit ?? distinctResources(graph.nodes)[0] ?? graph.nodes[0]);
	return node ? withNode(withStep(state, step), node, world) : withStep(state, step);
}
