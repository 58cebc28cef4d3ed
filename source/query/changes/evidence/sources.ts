import type {Build} from '../../../store/facts/builds.ts';
import type {Planned} from '../../../store/facts/plans.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {partsOf} from '../../../terraform/address.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isApplyGraph, isPlanning} from '../../../terraform/graph-kinds.ts';
import {claimsOf} from '../../graph/graphs.ts';
import {objectKey, type Sighted} from '../change.ts';

/** Where the actions come from. `traces` are what a log below trace level, or of Terraform 0.11, leaves of a plan. */
export type PlanSource = 'plan walk' | 'saved plan' | 'console' | 'traces';

export type Sightings = {
	source: PlanSource;
	/** With the instances that stay as they are, where the source has them. */
	all: Sighted[];
	/** Planning failed or was cut off, or only begun changes are logged. */
	isPartial: boolean;
	/** Instances that are created or updated; the log does not say which. */
	unsure: Node[];
};

export const isDestroy = ({command, args, walks}: Run) =>
	command === 'destroy' ||
	args.some(arg => /^--?destroy(?:=true)?$/.test(arg)) ||
	walks.findLast(({kind}) => isPlanning(kind) || kind === 'destroy')?.kind.endsWith('destroy') === true;

/** The actions of a run's last plan, from the best source that it has. */
export function sightingsOf(trace: Trace, run: Run): Sightings | undefined {
	return fromWalk(run) ?? fromListing(run) ?? fromConsole(run) ?? fromTraces(trace, run);
}

function planningWalk(run: Run): Walk | undefined {
	// A destroy first makes an ordinary plan, only to refresh. A fragment does not say what its walk is.
	const kinds = isDestroy(run) ? ['plan-destroy'] : ['plan', 'graph'];
	return run.walks.findLast(({kind}) => kinds.includes(kind));
}

const isCutShort = (run: Run, walk: Walk) =>
	walk.kind === 'graph' ||
	walk.skips.length > 0 ||
	walk.lastRootLine < (walk.visits.at(-1)?.line ?? 0) ||
	walk.visits.some(({endLine}) => endLine === 0) ||
	run.errors.some(error => error.walk === walk && error.weight === 'error');

function fromWalk(run: Run): Sightings | undefined {
	const walk = planningWalk(run);
	if (!walk || walk.visits.length === 0 || !capabilitiesOf(run).logsSlots) return undefined;
	const end = run.walks[run.walks.indexOf(walk) + 1]?.line ?? Number.POSITIVE_INFINITY;
	const recorded = run.plan.recorded.filter(({line}) => line > walk.line && line < end);
	if (recorded.length === 0 && walk.kind === 'graph') return undefined;
	// Some changes are only in the list, such as a data source that Terraform 0.12 put off while it refreshed.
	const listed = run.plan.listed.filter(({line}) => line > walk.line);
	const all = [...new Map([...listed, ...recorded].map(each => [objectKey(each), each])).values()];
	return {source: 'plan walk', all, isPartial: listed.length === 0 && isCutShort(run, walk), unsure: []};
}

function fromListing({plan: {listed}}: Run): Sightings | undefined {
	return listed.length > 0 ? {source: 'saved plan', all: listed, isPartial: false, unsure: []} : undefined;
}

function fromConsole({plan, console}: Run): Sightings | undefined {
	if (plan.shown.length === 0 && !console.plan) return undefined;
	const isPartial = !console.plan || console.planFailedLine !== undefined;
	return {source: 'console', all: plan.shown, isPartial, unsure: []};
}

/** The starts of changes, from the log or else from the console. */
function begunIn({plan, console}: Run): Planned[] {
	if (plan.begun.length > 0) return plan.begun;
	return console.progress.flatMap(({node, operation: action, start, latest}) =>
		action === 'create' || action === 'update' || action === 'delete'
			? {node, action, line: (start ?? latest).line}
			: [],
	);
}

/** Each resource node of an apply graph stands for a change, and its line about its provider is logged at debug level. */
function nodesOf(trace: Trace, build: Build | undefined): {node: Node; line: number}[] {
	const claims = build ? [...claimsOf(trace, build).values()] : [];
	return claims
		.filter(({cause, from: {address}}) => cause === 'provider' && address.isResource)
		.filter(({from: {address}}) => address.kind !== 'ephemeral resource')
		.map(({from, line}) => ({node: from, line}));
}

function fromTraces(trace: Trace, run: Run): Sightings | undefined {
	const {plan} = run;
	const build = run.builds.findLast(({kind, parent}) => !parent && (isApplyGraph(kind) || kind === 'destroy'));
	const twins = groupBy(nodesOf(trace, build), ({node}) => node.address.instance);
	const begun = groupBy(begunIn(run), ({node}) => node.name);
	const newAt = new Map(
		[...plan.reasons].flatMap(([node, reasons]) =>
			reasons.filter(({kind}) => kind === 'new' && !isDestroy(run)).map(({line}) => [node.name, line] as const),
		),
	);
	const local = groupBy(plan.listedLocally, ({address}) => address);
	// Only a plan that refreshes, made in this run, says which instances are new.
	const tellsNew = run.builds.some(({kind}) => kind === 'apply-check') && !run.args.includes('-refresh=false');
	const all: Sighted[] = [];
	const unsure: Node[] = [];

	for (const address of new Set([...twins.keys(), ...begun.keys(), ...newAt.keys()])) {
		const node = trace.store.nodes.find(address);
		const own = twins.get(address) ?? [];
		const lineAs = (role: string) => own.find(twin => twin.node.address.role === role)?.line;
		const starts = begun.get(address) ?? [];
		const removal = starts.find(({action}) => action === 'delete');
		const edit = starts.find(({action}) => action !== 'delete');
		const deletes = removal?.line ?? lineAs('destroy') ?? lineAs('deposed');
		const edits = edit?.line ?? newAt.get(address) ?? lineAs('plain');
		const forgets = lineAs('forget');
		const namesakes = local.get(partsOf(address)[1]) ?? [];
		const [listed] = namesakes.every(({action}) => action === namesakes[0]?.action) ? namesakes : [];
		const line = edits ?? deletes ?? forgets;
		const subject = node ?? own[0]?.node;
		if (!subject || line === undefined) continue;
		const sight = (action: Sighted['action'], isInferred: boolean, rest?: Partial<Sighted>) =>
			all.push({line, node: subject, action, isInferred, ...rest});

		if (forgets !== undefined) sight('forget', true);
		else if (edits === undefined) sight('delete', !removal && !listed);
		else if (subject.address.kind === 'data source') sight('read', true);
		else if (listed) sight(listed.action, false, {attributes: namesakes.length === 1 ? listed.attributes : undefined});
		else if (edit?.action === 'update') sight('update', false);
		else if (deletes !== undefined) {
			const createsFirst = lineAs('deposed') !== undefined || (edit !== undefined && edit.line < (removal?.line ?? 0));
			sight('replace', !edit || !removal, {order: createsFirst ? 'create first' : 'delete first'});
		} else if (edit || newAt.has(address)) sight('create', false);
		else if (tellsNew) sight('update', true);
		else unsure.push(subject);
	}
	if (all.length + unsure.length === 0) return undefined;
	return {source: 'traces', all, isPartial: twins.size === 0, unsure};
}
