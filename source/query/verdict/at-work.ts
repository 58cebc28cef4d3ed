import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Visit, Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {reachable} from '../graph/reach.ts';
import {resourcesAfter} from '../graph/resources.ts';
import {openVisits, walkedGraph, walksOf} from '../story/walked.ts';
import {type Begun, begunIn} from '../time/begun.ts';
import {workStartOf} from '../time/slots.ts';
import type {Failure} from './failures/failure.ts';
import {nodesOf, walkAt} from './finding.ts';

export type Running = {
	node: Node;
	/** Undefined where the log lacks the start. */
	milliseconds: number | undefined;
	lastLine: number;
	/** It had not yet got a parallelism slot. */
	isQueued: boolean;
	/** How many resources wait on it; undefined without a graph. */
	waiting: number | undefined;
};

export type AtWork = {
	walk: Walk | undefined;
	running: Running[];
	/** `inferred`: no visit is logged, but other lines show it. `possible`: they began, and the log records no ends. */
	certainty: 'logged' | 'inferred' | 'possible';
};

type Sighting = Omit<Running, 'waiting'>;
type Sightings = {sightings: Sighting[]; certainty: AtWork['certainty']};

/** Counting what waits on a node is a search of the graph, so only the longest-running get one. */
const mostCounted = 30;
/** A node that waits for another says so every five seconds. */
const waitReportInterval = 5500;

/** The innermost nodes at work at a moment. `failures` betray those that a stop cut short. */
export function atWork(trace: Trace, run: Run, at: Moment, failures: readonly Failure[]): AtWork {
	const walk = walkAt(walksOf(run), at);
	if (!walk) return {walk, running: [], certainty: 'logged'};
	const graph = walkedGraph(trace, walk);
	const {sightings, certainty} = visiting(trace, walk, at) ?? begunBy(trace, run, walk, at, failures);
	const configuring = sightings.length > 0 ? [] : providersCutShort(at, failures);
	const running = (sightings.length > 0 ? sightings : configuring)
		.sort((a, b) => Number(a.isQueued) - Number(b.isQueued) || (b.milliseconds ?? 0) - (a.milliseconds ?? 0))
		.map((sighting, index) => ({
			...sighting,
			waiting: graph && index < mostCounted ? resourcesAfter(graph, [sighting.node]).length : undefined,
		}));
	return {walk, running, certainty: configuring.length > 0 ? 'inferred' : certainty};
}

function visiting(trace: Trace, walk: Walk, at: Moment): Sightings | undefined {
	const open = openVisits(walk, at.line + 0.5);
	const innermost = open.filter(({expandLine}) => expandLine === 0 || expandLine > at.line);
	const sight = (visit: Visit): Sighting => {
		const start = workStartOf(trace, walk, visit);
		const hasBegun = typeof start === 'object' && start.line <= at.line;
		const milliseconds = Math.max(0, at.time - (hasBegun ? start : visit).time);
		return {node: visit.node, milliseconds, lastLine: visit.lastLine, isQueued: !hasBegun && start !== 'unknown'};
	};
	const awaited = awaitedIn(walk);
	const sightings = [...(innermost.length > 0 ? innermost : open).map(sight), ...awaited];
	return sightings.length === 0 ? undefined : {sightings, certainty: awaited.length > 0 ? 'inferred' : 'logged'};
}

/** Below trace level, and on the console alone: the changes that began and did not visibly end. */
function begunBy(trace: Trace, run: Run, walk: Walk, at: Moment, failures: readonly Failure[]): Sightings {
	const begun = begunIn(trace, walk).filter(({start}) => start.line <= at.line);
	const failedAt = new Map(failures.map(({node, line}) => [node?.address.instance, line]));
	const failureOf = ({node}: Begun) => failedAt.get(node.address.instance) ?? 0;
	const sight = ({node, start, latest}: Begun): Sighting => ({
		node,
		milliseconds: Math.max(0, at.time - start.time, (latest?.time ?? 0) - start.time),
		lastLine: latest?.line ?? start.line,
		isQueued: false,
	});
	const open = begun.filter(each => (each.end?.line ?? Number.POSITIVE_INFINITY) > at.line);
	if (run.records === 0) {
		const working = open.filter(each => failureOf(each) === 0 || failureOf(each) > at.line);
		return {sightings: working.map(sight), certainty: 'logged'};
	}
	const cutShort = begun.filter(each => failureOf(each) > at.line);
	if (cutShort.length > 0) return {sightings: cutShort.map(sight), certainty: 'inferred'};
	// Whatever a begun change depends on has ended.
	const graph = walkedGraph(trace, walk);
	const needed = graph ? nodesOf(begun).flatMap(graph.dependencies) : [];
	const ended = new Set(graph && [...needed, ...reachable(needed, graph.dependencies)]);
	const possible = open.filter(each => !ended.has(each.node) && failureOf(each) === 0);
	const certainty = run.console.progress.length > 0 ? 'inferred' : 'possible';
	return {sightings: possible.map(sight), certainty: possible.length > 0 ? certainty : 'logged'};
}

/** No line below trace level shows a provider being configured, but one that fails after the stop was. */
function providersCutShort(at: Moment, failures: readonly Failure[]): Sighting[] {
	const late = failures.filter(({node, line}) => line > at.line && node?.address.kind === 'provider');
	return nodesOf(late).map(node => ({
		node,
		milliseconds: undefined,
		lastLine: late.find(failure => failure.node === node)?.line ?? at.line,
		isQueued: false,
	}));
}

/** In a log with no start: nodes that others were last seen waiting for, and that wait for nothing themselves. */
function awaitedIn({waits, visits}: Walk): Sighting[] {
	if (!waits) return [];
	const visited = new Set(nodesOf(visits));
	const latest = [...waits.values()].reduce((time, wait) => Math.max(time, wait.time), 0);
	const isCurrent = (waiter: Node, time: number) => time > latest - waitReportInterval && !visited.has(waiter);
	const current = new Map([...waits].filter(([waiter, {time}]) => isCurrent(waiter, time)));
	const lines = new Map(Array.from(current.values(), ({on, line}) => [on, line]));
	return [...lines]
		.filter(([on]) => !current.has(on) && !visited.has(on))
		.map(([node, lastLine]) => ({node, lastLine, milliseconds: undefined, isQueued: false}));
}
