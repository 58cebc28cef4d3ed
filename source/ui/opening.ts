import {forestOf, mostConsequential} from '../query/changes/forest.ts';
import {planOf} from '../query/changes/plan.ts';
import {defaultRun, graphsByPreference, standIn} from '../query/graph/choose.ts';
import {graphOf, lastGraphStep} from '../query/graph/graphs.ts';
import {isPreparing} from '../query/graph/resources.ts';
import {unitsOf} from '../query/terragrunt/units.ts';
import {longestWork, timelineOf} from '../query/time/timeline.ts';
import type {Finding} from '../query/verdict/finding.ts';
import {overviewOf} from '../query/verdict/overview.ts';
import {isProblem, verdictOf} from '../query/verdict/verdict.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {isApplying} from '../terraform/graph-kinds.ts';
import {withCursor} from './pane.ts';
import {initialState, type State, showView, type World} from './state.ts';
import {walkAt} from './views/graph/selection.ts';
import {outlineIn, withNode, withStep} from './views/graph/state.ts';
import {withLog} from './views/log/state.ts';
import {problemsIn} from './views/problems/problems.ts';
import {hasTerragruntFailed} from './views/problems/units.ts';

/** Where the explorer opens: on the run that tells how the file stands. */
export function openingState({isRevealing}: State, world: World): State {
	const {trace} = world;
	const state = {...initialState, isRevealing};
	if (world.loading !== undefined) return withLatestGraph(state, world);
	const run = leadingRun(trace);
	const opened = run ? withRun(state, run, world) : state;
	if (hasTerragruntFailed(trace) && !(run && leadOf(trace, run))) return showView(opened, 'Problems');
	// With no graph yet, no run is chosen either, so that the first graph shows when it comes.
	return opened.step || !trace.isLive ? opened : {...opened, run: undefined};
}

/** Asks for no verdict, which would be made again for every part of the file that is read. */
function withLatestGraph(state: State, world: World): State {
	const builds = world.trace.store.runs.flatMap(run => run.builds.filter(({parent}) => !parent));
	const build = builds.findLast(({walk}) => walk) ?? builds.at(-1);
	const step = build && lastGraphStep(build);
	if (!step) return state;
	const stepped = withStep(state, step);
	const [first] = outlineIn(stepped, world)?.tops ?? [];
	return first ? withNode(stepped, first, world) : stepped;
}

const leadOf = (trace: Trace, run: Run) => verdictOf(trace, run).findings.find(isProblem);

/** Where all of Terragrunt's units went well, none leads, and the last is as good as any. */
export function leadingRun(trace: Trace): Run | undefined {
	return overviewOf(trace).leading[0]?.run ?? unitsOf(trace).findLast(({run}) => run)?.run ?? defaultRun(trace);
}

/** Puts every view on what matters most in a run: its culprit, its most consequential change, or its longest work. */
export function withRun(state: State, run: Run, world: World): State {
	const {trace} = world;
	const lead = leadOf(trace, run);
	const problem = problemsIn(trace).findIndex(each => each.run === run);
	const cleared = {...state, run, step: undefined, node: undefined, cursors: {}, scroll: {}};
	const cited = withLog(cleared, {line: lead?.line ?? run.start.line, cited: lead?.line});
	const placed = withCursor(cited, 'findings', Math.max(0, problem));
	const step = openingStep(trace, run);
	const isTelling = graphOf(trace, step)?.nodes.some(node => node.address.isResource || lead?.nodes.includes(node));
	const fallback = isTelling || trace.isLive || state.view !== 'Graph' ? undefined : viewWithoutGraph(trace, run);
	const viewed = fallback ? showView(placed, fallback) : placed;
	if (!step) return viewed;
	const stepped = withStep(viewed, step);
	const node = firstNode(stepped, step, lead, world);
	return node ? withNode(stepped, node, world) : stepped;
}

/** An apply graph has the times that matter, but only what changed. With no failure it opens where that is all. */
export function openingStep(trace: Trace, run: Run): Step | undefined {
	const lead = leadOf(trace, run);
	// Only the graph that was refused has the loop.
	if (lead?.kind === 'cycle') return lead.step;
	const steps = graphsByPreference(trace, run);
	const [first] = steps;
	const applied = steps.find(({build}) => isApplying(build.kind) && build.walk);
	if (!applied || lead) return first;
	const resourcesOf = (step?: Step) =>
		graphOf(trace, step)?.nodes.filter(node => node.address.kind === 'resource') ?? [];
	const changed = new Set(resourcesOf(applied).flatMap(node => (isPreparing(node) ? [] : node.address.config)));
	return resourcesOf(first).every(node => changed.has(node.address.config)) ? applied : first;
}

function firstNode(state: State, step: Step, lead: Finding | undefined, world: World): Node | undefined {
	const {trace} = world;
	const outline = outlineIn(state, world);
	if (!outline) return undefined;
	const culprit = lead?.nodes.find(node => standIn(outline.scene.graph, node));
	if (trace.isLive) return culprit ?? outline.tops[0];
	// Beside a finding, any other selected node would look like its culprit.
	if (lead) return culprit;
	const candidates = [consequentialIn(trace, step.build.run), slowestIn(trace, step)];
	return candidates.find(node => node && outline.placeOf(node)) ?? outline.tops[0];
}

/** Where an apply only created things, no change stands out. */
function consequentialIn(trace: Trace, run: Run): Node | undefined {
	const plan = planOf(trace, run);
	if (!plan) return undefined;
	const isApplied = run.walks.some(({kind}) => isApplying(kind));
	if (isApplied && plan.counts.create + plan.counts.read === plan.changes.length) return undefined;
	return mostConsequential(forestOf(trace, plan))?.node;
}

function slowestIn(trace: Trace, step: Step): Node | undefined {
	const walk = walkAt(step);
	const bars = walk ? timelineOf(trace, walk).bars.filter(({node}) => node.address.isResource) : [];
	return longestWork(bars, 1)[0]?.node;
}

/** The first view that has something to say, such as for console output alone. */
function viewWithoutGraph(trace: Trace, run: Run): string {
	if (verdictOf(trace, run).findings.length > 0) return 'Problems';
	if (planOf(trace, run)?.changes.length) return 'Changes';
	if (run.calls.requests.length > 0) return 'Calls';
	if (run.console.progress.length > 0) return 'Time';
	// There it says what the log lacks, and how to record one that has it.
	return verdictOf(trace, run).outcome === 'completed' ? 'Log' : 'Problems';
}
