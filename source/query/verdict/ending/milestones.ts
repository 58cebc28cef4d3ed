import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {isDestroying} from '../../../terraform/address.ts';
import {isApplying, isPlanning} from '../../../terraform/graph-kinds.ts';
import {walkedGraph} from '../../story/walked.ts';

/** The line, if there is one and it comes after the other. */
export const after = (line: number | undefined, other: number | undefined) =>
	line !== undefined && line > (other ?? 0) ? line : undefined;

/** The start of the last piece of work. */
export const latestStart = ({walks, applyStart = 0, lifecycle}: Run) =>
	Math.max(walks.at(-1)?.line ?? 0, applyStart, lifecycle.operationLine ?? 0);

/** The line that shows the run to have ended in good order, well or badly. */
export const orderlyEnd = (run: Run) =>
	after(run.lifecycle.shutdownLine, latestStart(run)) ?? after(run.lifecycle.planReturnedLine, latestStart(run));

/** With TF_LOG_PROVIDER alone, core logs only the starts and exits of plugins. */
export const isProvidersOnly = ({version, builds, walks, errors, plugins}: Run) =>
	version === undefined && plugins.size > 0 && builds.length + walks.length + errors.length === 0;

/** The last walk, if the command ends with one of its kind. */
export function finalWalk({command, walks, args, applyStart}: Run): Walk | undefined {
	const walk = walks.at(-1);
	if (!walk || walk.line < (applyStart ?? 0)) return undefined;
	const {kind} = walk;
	if (command === 'validate') return kind === 'validate' ? walk : undefined;
	if (command === 'refresh') return kind === 'refresh' || kind === 'plan' ? walk : undefined;
	// A destroy plan follows an ordinary one that only refreshes.
	if (command === 'plan') return kind === (args.includes('-destroy') ? 'plan-destroy' : 'plan') ? walk : undefined;
	if (command === undefined && isPlanning(kind)) return walk;
	// At info level a walk is not announced, and is known only by its changes.
	return isApplying(kind) || (kind === 'graph' && walk.applies.size > 0) ? walk : undefined;
}

/** The line that only a plan with no error leads to. */
export function acceptanceOf({lifecycle, builds, walks}: Run): number | undefined {
	const check = builds.findLast(({kind}) => kind === 'apply-check');
	const lastPlan = walks.findLast(({kind}) => isPlanning(kind));
	return after(lifecycle.planAcceptedLine ?? check?.line, lastPlan?.line);
}

/** The changes of an apply walk, and those of them that no line shows to have begun. */
export function plannedChanges(trace: Trace, run: Run, walk: Walk): {planned: Node[]; unbegun: Node[]} | undefined {
	const graph = isApplying(walk.kind) ? walkedGraph(trace, walk) : undefined;
	if (!graph || !walk.build) return undefined;
	// Below trace level the graph is made from references, which deletions lack. Each still asks for its provider.
	const deletions = trace.readNotes(walk.build).claims.flatMap(({from}) => (isDeletion(from) ? from : []));
	const planned = [...new Set([...graph.nodes, ...deletions])].filter(
		({address}) => address.kind === 'resource' && address.role !== 'expand',
	);
	const applied = run.plan.begun.filter(({line}) => line > walk.line).map(({node}) => node);
	const begun = new Set([...walk.applies.keys(), ...applied].map(({address}) => address.instance));
	return {planned, unbegun: planned.filter(({address}) => !begun.has(address.instance))};
}

export const isDeletion = ({address}: Node) => isDestroying(address.role);

/** The built-in provider is no plugin, so no exit shows that its work is done. */
export const isBuiltIn = ({address}: Node) => address.type.startsWith('terraform_');

/** Whether a later run of the same writer shows that this one is over. */
export function isFollowed({store}: Trace, run: Run): boolean {
	return run !== store.runs.findLast(({unit}) => unit === run.unit);
}
