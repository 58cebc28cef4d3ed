import type {Link} from '../present/row.ts';
import {historyAnswer} from '../present/story/history.ts';
import {buildTitle} from '../present/words.ts';
import {graphsByPreference, standIn, stepWith} from '../query/graph/choose.ts';
import {graphOf} from '../query/graph/graphs.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {twinName} from '../terraform/address.ts';
import {shortStepName} from '../terraform/transformers.ts';
import {type State, say, showReport, showView, type World, withFocus} from './state.ts';
import {twinsOf} from './story.ts';
import {statesAt} from './views/graph/selection.ts';
import {withNode, withStep} from './views/graph/state.ts';
import {withCitedLine} from './views/log/state.ts';

const longestTrail = 50;

/** Marks the place that a jump leaves. */
export function remembering(state: State): State {
	const overlay = state.overlay?.kind === 'report' ? state.overlay : undefined;
	const left = {...state, overlay, back: [], lastCopy: undefined};
	return {...state, back: [...state.back.slice(1 - longestTrail), left]};
}

export function goBack(state: State): State {
	const left = state.back.at(-1);
	if (!left) return say(state, 'There is no jump to go back from.');
	const {isRevealing, lastCopy, pinned} = state;
	return {...left, back: state.back.slice(0, -1), isRevealing, lastCopy, pinned};
}

export function showHistory(state: State, node: Node, {trace}: World): State {
	const {address, nodes} = twinsOf(trace, node);
	return showReport(state, 'History', guard => historyAnswer(trace, {subject: address, nodes, showsAll: true}, guard));
}

/** Whether a step's graph has an instance, or its walk expanded into it. */
function hasInstance(trace: Trace, step: Step, {address}: Node): boolean {
	const roles = ['plain', 'destroy', 'orphan'] as const;
	const twins = roles.flatMap(role => trace.store.nodes.find(twinName(address.instance, role)) ?? []);
	return twins.some(twin => graphOf(trace, step)?.has(twin) || statesAt(trace, step)?.of(twin)?.line !== undefined);
}

/** `preferred` if that graph has the node, or else a finished one that does. An instance is looked for as such. */
export function stepShowing(trace: Trace, node: Node, preferred: Step | undefined, run?: Run): Step | undefined {
	const {instance, config} = node.address;
	if (instance !== config) {
		const steps = [preferred, ...(run ? graphsByPreference(trace, run) : [])];
		const exact = steps.find(step => step && hasInstance(trace, step, node));
		if (exact) return exact;
	}
	const graph = graphOf(trace, preferred);
	return graph && standIn(graph, node) ? preferred : stepWith(trace, node, run);
}

export function jumpToNode(state: State, node: Node, world: World, preferred = state.step): State {
	const step = stepShowing(world.trace, node, preferred, preferred?.build.run ?? state.run);
	if (!step) return say(showHistory(state, node, world), 'No graph has this node; this is its history.');
	const moved = withNode(withStep(showView(remembering(state), 'Graph'), step), node, world);
	if (step === preferred) return moved;
	if (step === step.build.steps.at(-1)) return say(moved, `Moved to the ${buildTitle(step.build)}; b goes back.`);
	return say(moved, `Last seen after ${shortStepName(step.name)}; H tells why it went, b goes back.`);
}

export function jumpToStep(state: State, step: Step): State {
	return withFocus(withStep(showView(remembering(state), 'Graph'), step), 'steps');
}

export function jumpToLine(state: State, line: number, {trace}: World): State {
	return withCitedLine(showView(remembering(state), 'Log'), line, trace);
}

/** To the link's node, or else its line. */
export function follow(state: State, {node, step, line}: Link, world: World): State {
	if (node) return jumpToNode(state, node, world, step ?? state.step);
	return line ? jumpToLine(state, line, world) : state;
}
