import {sidesAnswer, stepChangesAnswer} from '../../../present/graph/comparison.ts';
import {sortOfStep} from '../../../present/graph/steps.ts';
import {isReliable} from '../../../query/graph/diff.ts';
import {graphOf, hasGraph} from '../../../query/graph/graphs.ts';
import type {Step} from '../../../store/facts/builds.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {showHistory} from '../../navigate.ts';
import {openSearch} from '../../overlays/search.ts';
import {type State, say, showReport, type Transition, type World, withFocus} from '../../state.ts';
import {type Binding, bind} from '../../view.ts';
import {outlineIn, type TreeState, treeOf, withNode, withStep, withTree} from './state.ts';
import {needsPlumbing, type Outline} from './tree/outline.ts';
import {treeRowsIn} from './tree/pane.ts';
import {keysBelow} from './tree/rows.ts';

function onNode(act: (state: State, node: Node, world: World) => State): Transition {
	return (state, world) => (state.node ? act(state, state.node, world) : say(state, 'Select a node first.'));
}

/** Changes how the tree is drawn, and keeps the selected node in sight if the new tree has it. */
function reshapeTree(change: (tree: TreeState, outline: Outline) => Partial<TreeState>): Transition {
	return (state, world) => {
		const outline = outlineIn(state, world);
		if (!outline) return state;
		const changes = {
			...change(treeOf(state), outline),
			open: new Set<string>(),
			selected: undefined,
			drawnFrom: undefined,
		};
		const reshaped = withTree(withFocus(state, 'nodes'), changes);
		// A drawing that stays keeps its start, wherever the selection has moved.
		const node = (treeOf(reshaped).isDrawn ? treeOf(state).drawnFrom : undefined) ?? state.node;
		return node && outlineIn(reshaped, world)?.placeOf(node) ? withNode(reshaped, node, world) : reshaped;
	};
}

const flip = reshapeTree(({direction}) => ({direction: direction === 'dependencies' ? 'dependents' : 'dependencies'}));
const toggleModules = reshapeTree(({isGrouped}) => ({isGrouped: !isGrouped, isDrawn: false}));
const toggleDrawing = reshapeTree(({isDrawn}) => ({isDrawn: !isDrawn}));

/** Toggling back leaves the choice to each graph again. */
const togglePlumbing = reshapeTree((_, {scene, showsPlumbing}) => ({
	showsPlumbing: showsPlumbing === needsPlumbing(scene) ? !showsPlumbing : undefined,
}));

const draw: Transition = (state, world) =>
	state.node || treeOf(state).isDrawn ? toggleDrawing(state, world) : say(state, 'Select a node first.');

const openAllBelow: Transition = (state, world) => {
	const outline = outlineIn(state, world);
	if (!outline) return state;
	const {rows, cursor} = treeRowsIn(outline, state);
	const row = rows[cursor];
	return row ? withTree(state, {open: new Set([...treeOf(state).open, ...keysBelow(outline, row)])}) : state;
};

/** To the neighbouring step that changed something, across the run's top-level builds. */
function moveStep(direction: 1 | -1): Transition {
	return (state, {trace}) => {
		const {step} = state;
		if (!step) return state;
		const inOrder = <Item>(items: Item[]) => (direction === 1 ? items : items.toReversed());
		const builds = inOrder(step.build.run.builds.filter(({parent}) => parent === step.build.parent));
		const steps = inOrder(step.build.steps);
		const isBeyond = (other: Step) => other.build !== step.build || steps.indexOf(other) > steps.indexOf(step);
		const isShown = (other: Step) => hasGraph(other) && sortOfStep(trace, other) === 'shown';
		for (const build of builds.slice(builds.indexOf(step.build))) {
			const next = inOrder(build.steps).find(other => isBeyond(other) && isShown(other));
			if (next) return withStep(state, next);
		}
		return say(state, `This is the ${direction === 1 ? 'last' : 'first'} step.`);
	};
}

const askWhy = onNode((state, node) => openSearch(state, node));
const togglePin: Transition = state => ({...state, pinned: state.pinned === state.step ? undefined : state.step});

function differences(trace: Trace, step: Step, pinned: Step | undefined) {
	if (!pinned) return stepChangesAnswer(trace, step);
	const isComparable = isReliable(graphOf(trace, pinned)) && isReliable(graphOf(trace, step));
	return isComparable ? sidesAnswer({trace, step: pinned}, {trace, step}) : undefined;
}

const showDiff: Transition = (state, {trace}) => {
	const answer = state.step && differences(trace, state.step, state.pinned);
	if (!answer) return say(state, 'The log lacks a whole graph to compare with; P pins another.');
	return showReport(state, 'Diff', () => answer);
};

export const graphKeys: Binding[] = [
	bind('d', "Draw the node's dependencies or dependents, with their edges as lanes; again for the tree", draw),
	bind('w', 'Ask why the node waits for another', askWhy),
	bind('r', 'Flip between dependencies and dependents', flip),
	bind('[', 'Go to the previous step that changed something', moveStep(-1)),
	bind(']', 'Go to the next step that changed something', moveStep(1)),
	bind('H', "Show the node's history", onNode(showHistory)),
	bind('p', 'Show or hide plumbing: variables, providers and the rest that joins the resources', togglePlumbing),
	bind('m', 'Group by module', toggleModules),
	bind('*', 'Open everything below the node', openAllBelow),
	bind('P', 'Pin this graph, so that others are marked against it; again to unpin', togglePin),
	bind('D', 'List the differences from the pinned graph, or else what this step changed', showDiff),
];
