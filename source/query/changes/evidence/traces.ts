import type {Planned} from '../../../store/facts/plans.ts';
import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {type NodeRole, partsOf} from '../../../terraform/address.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isApplyGraph, isApplying} from '../../../terraform/graph-kinds.ts';
import {claimsOf} from '../../graph/graphs.ts';
import type {Sighted, Sightings} from '../change.ts';

type Twin = {node: Node; line: number};

/** What the lines of a run show of one instance, where none names its action. */
type Clues = {
	node: Node;
	/** Its nodes in the apply graph. */
	twins: readonly Twin[];
	starts: readonly Planned[];
	/** The line that finds no object for it in the state. */
	newLine: number | undefined;
	/** Through 0.11: the listed changes that have its name, in any module. */
	namesakes: Run['plan']['listedLocally'];
};

/** The starts of changes, from the log or else from the console. */
function startsIn({plan, console}: Run): Planned[] {
	if (plan.begun.length > 0) return plan.begun;
	return console.progress.flatMap(({node, operation: action, start, latest}) =>
		action === 'create' || action === 'update' || action === 'delete'
			? {node, action, line: (start ?? latest).line}
			: [],
	);
}

/** Each resource node of an apply graph stands for a change. The line about its provider is logged at debug level. */
function twinsIn(trace: Trace, {builds}: Run): Twin[] {
	const build = builds.findLast(({kind, parent}) => !parent && (isApplyGraph(kind) || kind === 'destroy'));
	return [...(build ? claimsOf(trace, build).values() : [])]
		.filter(({cause, from: {address}}) => cause === 'provider' && address.isResource)
		.map(({from, line}) => ({node: from, line}));
}

/** `unsure` where its nodes fit more than one action. */
function deduce(
	{node, twins, starts, newLine, namesakes}: Clues,
	run: Run,
	isDestroy: boolean,
): Sighted | 'unsure' | undefined {
	const lineAs = (role: NodeRole) => twins.find(twin => twin.node.address.role === role)?.line;
	const removal = starts.find(({action}) => action === 'delete');
	const edit = starts.find(({action}) => action !== 'delete');
	const deletes = removal?.line ?? lineAs('destroy') ?? lineAs('deposed');
	const edits = edit?.line ?? newLine ?? lineAs('plain');
	const line = edits ?? deletes ?? lineAs('forget');
	const [listed] = namesakes.every(({action}) => action === namesakes[0]?.action) ? namesakes : [];
	if (line === undefined) return undefined;
	if (lineAs('forget') !== undefined) return {node, line, action: 'forget', isInferred: true};
	// Old versions give a destroy's graph a plain twin too, which does nothing.
	if (isDestroy && deletes !== undefined)
		return {node, line: deletes, action: 'delete', isInferred: !removal && !listed};
	if (edits === undefined) return {node, line, action: 'delete', isInferred: !removal && !listed};
	if (node.address.kind === 'data source') return {node, line, action: 'read', isInferred: true};
	if (listed) return {node, line, action: listed.action, attributes: namesakes.length === 1 ? listed.attributes : []};
	if (edit?.action === 'update') return {node, line, action: 'update'};
	if (deletes === undefined) return edit || newLine ? {node, line, action: 'create'} : 'unsure';
	if (!edit && lineAs('deposed') === undefined && capabilitiesOf(run).graphsDestroysTwice)
		return hasAppliedAll(run) ? {node, line: deletes, action: 'delete'} : 'unsure';
	const createsFirst = lineAs('deposed') !== undefined || edits < (removal?.line ?? 0);
	const order = createsFirst && (edit || !removal) ? 'create first' : 'delete first';
	return {node, line, action: 'replace', order, isInferred: !edit || !removal};
}

/** Whether an apply went through to its end, so that what it never began needed no change. */
function hasAppliedAll({walks, plan, errors, diagnostics, stop, lifecycle}: Run): boolean {
	const lastStart = plan.begun.at(-1)?.line;
	const isWell = !stop && errors.length === 0 && !diagnostics.some(({isError}) => isError);
	const isOver =
		lastStart !== undefined && (lifecycle.pluginExitLine ?? 0) > lastStart && lifecycle.livePlugins.size === 0;
	return isWell && isOver && walks.some(({kind}) => isApplying(kind));
}

/** What a log below trace level, or one of Terraform 0.11, leaves of a plan. */
export function fromTraces(trace: Trace, run: Run, isDestroy: boolean): Sightings | undefined {
	const {plan, lifecycle, builds, args} = run;
	const twins = groupBy(twinsIn(trace, run), ({node}) => node.address.instance);
	const starts = groupBy(startsIn(run), ({node}) => node.name);
	const listed = groupBy(plan.listedLocally, ({address}) => address);
	const newLines = new Map(
		[...(isDestroy ? [] : plan.reasons)].flatMap(([{name, address}, reasons]) =>
			reasons.filter(({kind}) => kind === 'new' && address.kind === 'resource').map(({line}) => [name, line] as const),
		),
	);
	const isAccepted = lifecycle.planAcceptedLine !== undefined || builds.some(({kind}) => kind === 'apply-check');
	const isGraphed = isAccepted && capabilitiesOf(run).graphsEachPlan;
	const isExcerpt = run.records > 0 && run.version === undefined;
	// A plan that refreshes names every new instance, so the others are updated.
	const namesNew = isGraphed && !isExcerpt && !args.includes('-refresh=false');
	const isAllBegun = hasAppliedAll(run);
	const all: Sighted[] = [];
	const unsure: Node[] = [];
	for (const address of new Set([...twins.keys(), ...starts.keys(), ...newLines.keys()])) {
		const node = trace.store.nodes.find(address);
		if (!node) continue;
		const own = twins.get(address) ?? [];
		const namesakes = listed.get(partsOf(address)[1]) ?? [];
		const clues = {node, twins: own, starts: starts.get(address) ?? [], newLine: newLines.get(address), namesakes};
		const sighted = deduce(clues, run, isDestroy);
		if (sighted !== 'unsure') all.push(...(sighted ? [sighted] : []));
		else if (isAllBegun) continue;
		else if (namesNew) all.push({node, line: own[0]?.line ?? run.start.line, action: 'update', isInferred: true});
		else unsure.push(node);
	}
	if (all.length === 0 && !isGraphed) return undefined;
	const isPartial = isExcerpt || (twins.size === 0 && all.length > 0 && !run.console.success);
	return {source: 'traces', all, isPartial, unsure};
}
