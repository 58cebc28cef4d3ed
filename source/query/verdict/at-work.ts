import {Level} from '../../log/entry.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Graph} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {callersOf} from '../calls/callers.ts';
import {type Call, hasFailed, isHttp} from '../calls/calls.ts';
import {reachable} from '../graph/reach.ts';
import {resourcesAfter} from '../graph/resources.ts';
import {logsSlots, openVisits, walkedGraph} from '../story/walked.ts';
import {type Failure, type Running, walkAt} from './finding.ts';

export type AtWork = {
	walk: Walk | undefined;
	running: Running[];
	/** `inferred`: no visit is logged, but other lines show it. `possible`: they began, and the log records no ends. */
	certainty: 'logged' | 'inferred' | 'possible';
};

type Sighting = Pick<Running, 'node' | 'lastLine' | 'isQueued'> & {time: number | undefined};

/** Counting what waits on a node is a search of the graph, so only the longest-running get one. */
const mostCounted = 30;

/** The innermost nodes at work at a moment. `failures` betray those that a stop cut short. */
export function atWork(trace: Trace, run: Run, at: Moment, failures: readonly Failure[]): AtWork {
	const walk = walkAt(run.walks, at);
	if (!walk) return {walk, running: [], certainty: 'logged'};
	const graph = walkedGraph(trace, walk);
	const {sightings, certainty} = sight(run, walk, graph, at.line + 0.5, failures);
	const lastCalls = new Map<Node, Call>();
	for (const [call, node] of sightings.length > 0 ? callersOf(trace, run) : []) {
		if (call.line < walk.line || call.line > at.line) continue;
		// A failed request is what a node waits on while it backs off.
		const isAwaited =
			(call.answer?.line ?? Number.POSITIVE_INFINITY) > at.line ||
			(isHttp(call) && hasFailed(call) && call.status !== 404);
		if (isAwaited) lastCalls.set(node, call);
		else if (!isHttp(call) || isHttp(lastCalls.get(node) ?? call)) lastCalls.delete(node);
	}
	const running = sightings
		.sort((a, b) => Number(a.isQueued) - Number(b.isQueued) || (a.time ?? 0) - (b.time ?? 0))
		.map(({node, time, lastLine, isQueued}, index) => ({
			node,
			lastLine,
			isQueued,
			milliseconds: time === undefined ? undefined : Math.max(0, at.time - time),
			waiting: graph && index < mostCounted ? resourcesAfter(graph, [node]).length : undefined,
			call: lastCalls.get(node),
		}));
	return {walk, running, certainty};
}

function sight(
	run: Run,
	walk: Walk,
	graph: Graph | undefined,
	line: number,
	failures: readonly Failure[],
): {sightings: Sighting[]; certainty: AtWork['certainty']} {
	const open = openVisits(walk, line);
	const innermost = open.filter(({expandLine}) => expandLine === 0 || expandLine > line);
	const showsQueues = run.level === Level.trace && capabilitiesOf(run).logsSlots && logsSlots(walk);
	const logged = (innermost.length > 0 ? innermost : open).map(({node, time, work, lastLine, isInstance}) => {
		const hasSlot = work !== undefined && work.line < line;
		return {
			node,
			time: hasSlot ? work.time : time,
			lastLine,
			isQueued: showsQueues && isInstance && !hasSlot,
		};
	});
	const awaited = awaitedIn(walk);
	if (logged.length > 0 || awaited.length > 0)
		return {sightings: [...logged, ...awaited], certainty: awaited.length > 0 ? 'inferred' : 'logged'};
	const begun = [...walk.applies].filter(([, apply]) => apply.line < line && (apply.doneLine ?? line) >= line);
	const asSighting = ([node, {time, line: lastLine}]: (typeof begun)[number]) => ({
		node,
		time,
		lastLine,
		isQueued: false,
	});
	const failedAt = new Map(failures.map(failure => [failure.node?.address.instance, failure.line]));
	const cutShort = begun.filter(([node]) => (failedAt.get(node.name) ?? 0) > line);
	if (cutShort.length > 0) return {sightings: cutShort.map(asSighting), certainty: 'inferred'};
	// Whatever a begun change depends on has ended.
	const needed = graph ? [...walk.applies.keys()].flatMap(graph.dependencies) : [];
	const ended = new Set(graph && [...needed, ...reachable(needed, graph.dependencies)]);
	const possible = begun.filter(([node]) => !ended.has(node) && !failedAt.has(node.name));
	return {sightings: possible.map(asSighting), certainty: run.hasConsole ? 'inferred' : 'possible'};
}

/** In a log with no start: nodes that others were last seen waiting for, and that wait for nothing themselves. */
function awaitedIn({waits, visits}: Walk): Sighting[] {
	if (!waits) return [];
	const visited = new Set(visits.map(visit => visit.node));
	const latest = [...waits.values()].reduce((time, wait) => Math.max(time, wait.time), 0);
	// Each waiter reports every five seconds.
	const current = new Map([...waits].filter(([waiter, {time}]) => time > latest - 5500 && !visited.has(waiter)));
	const lines = new Map(Array.from(current.values(), ({on, line}) => [on, line]));
	return [...lines]
		.filter(([on]) => !current.has(on) && !visited.has(on))
		.map(([node, lastLine]) => ({node, lastLine, time: undefined, isQueued: false}));
}
