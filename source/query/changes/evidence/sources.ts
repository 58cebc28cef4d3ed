import type {Planned} from '../../../store/facts/plans.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {isPlanning} from '../../../terraform/graph-kinds.ts';
import {objectKey, type Sightings} from '../change.ts';
import {fromTraces} from './traces.ts';

export const isDestroy = ({command, args, walks}: Run) =>
	command === 'destroy' ||
	args.some(arg => /^--?destroy(?:=true)?$/.test(arg)) ||
	walks.findLast(({kind}) => isPlanning(kind) || kind === 'destroy')?.kind.endsWith('destroy') === true;

/** The actions of a run's last plan, from the best source that it has. */
export function sightingsOf(trace: Trace, run: Run): Sightings | undefined {
	return fromWalk(run) ?? fromListing(run) ?? fromConsole(run) ?? fromTraces(trace, run, isDestroy(run));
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
	const isVisited = walk !== undefined && walk.visits.length + walk.lastRootLine > 0;
	if (!isVisited || !capabilitiesOf(run).logsSlots) return undefined;
	const end = run.walks[run.walks.indexOf(walk) + 1]?.line ?? Number.POSITIVE_INFINITY;
	const recorded = run.plan.recorded.filter(({line}) => line > walk.line && line < end);
	if (recorded.length === 0 && walk.kind === 'graph') return undefined;
	// Some changes are only in the list, such as a data source that Terraform 0.12 put off while it refreshed.
	const listed = run.plan.listed.filter(({line}) => line > walk.line);
	const latest = new Map<string, Planned>();
	for (const each of listed.concat(recorded)) latest.set(objectKey(each), each);
	const all = [...latest.values()];
	return {source: 'plan walk', all, isPartial: listed.length === 0 && isCutShort(run, walk), unsure: []};
}

function fromListing({plan: {listed}}: Run): Sightings | undefined {
	return listed.length > 0 ? {source: 'saved plan', all: listed, isPartial: false, unsure: []} : undefined;
}

function fromConsole({plan, console}: Run): Sightings | undefined {
	// A paste may have the plan's totals without all its entries.
	const lacksEntries = !console.plan || plan.shown.length < console.plan.fewestChanges;
	if (plan.shown.length === 0 && lacksEntries) return undefined;
	const isPartial = lacksEntries || console.planFailedLine !== undefined;
	return {source: 'console', all: plan.shown, isPartial, unsure: []};
}
