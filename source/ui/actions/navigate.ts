import {sortSteps} from '../../present/graph/steps.ts';
import type {Link} from '../../present/row.ts';
import {buildTitle} from '../../present/words.ts';
import {defaultRun, defaultStep, standIn, stepWith} from '../../query/graph/choose.ts';
import {graphOf, hasGraph} from '../../query/graph/graphs.ts';
import {distinctResources} from '../../query/graph/resources.ts';
import {isProblem, verdictOf} from '../../query/verdict/verdict.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Node} from '../../store/node.ts';
import {shortStepName} from '../../terraform/transformers.ts';
import {panesByView} from '../layout.ts';
import {withCursor} from '../pane.ts';
import {foldHead} from '../panes/log.ts';
import {linkOf, problemsIn} from '../panes/problems.ts';
import {keysAbove} from '../panes/step-rows.ts';
import {moduleKey, topKey} from '../panes/tree-rows.ts';
import {initialState, type State, say, unfilteredLog, type View, type World} from '../state.ts';
import {showHistory} from './reports.ts';

const longestTrail = 50;

export function showView(state: State, view: View): State {
	return {...state, view, focus: panesByView[view][0]!, modal: undefined, isZoomed: false, detailOf: 'node'};
}

/** Marks the place that a jump leaves. */
export function remembering(state: State): State {
	const left = {
		...state,
		back: [],
		modal: state.modal?.kind === 'report' ? state.modal : undefined,
		lastCopy: undefined,
	};
	return {...state, back: [...state.back.slice(1 - longestTrail), left]};
}

export function goBack(state: State): State {
	const left = state.back.at(-1);
	const {isRevealing, lastCopy, pinned} = state;
	return left
		? {...left, back: state.back.slice(0, -1), isRevealing, lastCopy, pinned}
		: say(state, 'There is no jump to go back from.');
}

export function withStep(state: State, step: Step): State {
	const closed = keysAbove(step).filter(key => !state.openSteps.has(key));
	const openSteps = closed.length > 0 ? new Set([...state.openSteps, ...closed]) : state.openSteps;
	return {...state, step, stepRow: undefined, openSteps, cursors: {...state.cursors, detail: 0}};
}

/** Selects a node at the top of the tree, opened one level. */
export function withNode(state: State, node: Node, {trace}: World): State {
	const graph = graphOf(trace, state.step);
	const shown = (graph && standIn(graph, node)) ?? node;
	const key = topKey(shown, state.tree.isGrouped);
	const open = new Set([...state.tree.open, key, moduleKey(shown.address.module)]);
	const hidesPlumbing = state.tree.hidesPlumbing && shown.address.isResource;
	return {
		...state,
		node,
		detailOf: 'node',
		tree: {...state.tree, open, selected: key, hidesPlumbing},
		cursors: {...state.cursors, detail: 0},
	};
}

/** Stays in `preferred` if that graph has the node, and otherwise moves to a finished one that does. */
export function jumpToNode(state: State, node: Node, world: World, preferred = state.step): State {
	const graph = graphOf(world.trace, preferred);
	const step = graph && standIn(graph, node) ? preferred : stepWith(world.trace, node, preferred?.build.run);
	if (!step) return say(showHistory(state, node, world), 'No graph has this node; this is its history.');
	const moved = withNode(withStep(showView(remembering(state), 'graph'), step), node, world);
	if (step === preferred) return moved;
	const isFinal = step === step.build.steps.at(-1);
	return say(
		moved,
		isFinal
			? `Moved to the ${buildTitle(step.build)}; b goes back.`
			: `Last seen after ${shortStepName(step.name)}; H tells why it went, b goes back.`,
	);
}

export function jumpToLine(state: State, line: number, {trace}: World): State {
	const head = foldHead(trace, line);
	const opens = head !== line || foldHead(trace, line + 1) === line;
	const unfolded = opens ? new Set([...state.log.unfolded, head]) : state.log.unfolded;
	return {
		...showView(remembering(state), 'log'),
		log: {...state.log, ...unfilteredLog, line, cited: line, unfolded, seeking: undefined},
	};
}

/** To the link's node, or else its step, or else its line. */
export function follow(state: State, {node, step, line}: Link, world: World): State {
	if (node) return jumpToNode(state, node, world, step ?? state.step);
	if (step && state.view === 'time')
		return {...withStep(showView(remembering(state), 'graph'), step), focus: 'steps', detailOf: 'step'};
	return line && state.view !== 'log' ? jumpToLine(state, line, world) : state;
}

/** To the neighbouring step that changed something, across the run's top-level builds. */
export function moveStep(state: State, direction: 1 | -1, {trace}: World): State {
	const {step} = state;
	if (!step) return state;
	const builds = step.build.run.builds.filter(({parent}) => parent === step.build.parent);
	for (let index = builds.indexOf(step.build); builds[index]; index += direction) {
		const {steps} = builds[index]!;
		const isBeyond = (other: Step) =>
			other.build !== step.build || (steps.indexOf(other) - steps.indexOf(step)) * direction > 0;
		const beyond = sortSteps(trace, builds[index]!).shown.filter(other => hasGraph(other) && isBeyond(other));
		if (beyond.length > 0) return withStep(state, beyond.at(direction === 1 ? 0 : -1)!);
	}
	return say(state, `This is the ${direction === 1 ? 'last' : 'first'} step.`);
}

/** Visits each culprit of each finding in turn. */
export function moveProblem(state: State, direction: 1 | -1, world: World): State {
	const stops = problemsIn(world.trace).flatMap(({finding}, index) => {
		const link = linkOf(finding);
		return (finding.nodes.length > 0 && finding.kind !== 'cycle' ? finding.nodes : [link.node]).map(node => ({
			...link,
			node,
			index,
		}));
	});
	if (stops.length === 0) return say(state, 'No failure in this log.');
	const current = stops.findIndex(
		({node, index}) => index === (state.cursors.findings ?? 0) && (!node || node === state.node),
	);
	const at = current === -1 ? 0 : (current + direction + stops.length) % stops.length;
	const stop = stops[at]!;
	const moved = stop.node ? jumpToNode(state, stop.node, world, stop.step) : showView(remembering(state), 'problems');
	return say(withCursor(moved, 'findings', stop.index, 'finding'), `Problem ${at + 1} of ${stops.length}`);
}

/** Where the explorer opens: on the default graph, at the culprit if there is one. */
export function openingState({isRevealing}: State, world: World): State {
	const {trace} = world;
	const run = defaultRun(trace);
	const step = defaultStep(trace);
	const lead = run && verdictOf(trace, run).findings.find(isProblem);
	const state = {...initialState, isRevealing, log: {...initialState.log, line: lead?.line ?? 1, cited: lead?.line}};
	if (!step) return run && world.loading === undefined && !trace.isLive ? showView(state, 'problems') : state;
	const graph = graphOf(trace, step)!;
	const culprit = lead?.nodes.find(each => standIn(graph, each));
	// Beside a finding, any other selected node would look like its culprit.
	const node = lead && !trace.isLive ? culprit : (culprit ?? distinctResources(graph.nodes)[0] ?? graph.nodes[0]);
	return node ? withNode(withStep(state, step), node, world) : withStep(state, step);
}
