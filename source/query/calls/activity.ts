import {onlyReads, stateIn} from '../../providers/answers.ts';
import type {HttpRequest, Plugin} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {LineRole, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {walkAt} from '../verdict/finding.ts';
import {callsOf, isServedBy} from './callers.ts';
import {type Call, hasFailed, isHttp} from './calls.ts';

/** What a node's provider was doing for it at some line. */
export type Activity =
	/** Asking the same thing again and again: `poll` reads, and `retry` is refused. */
	| {
			kind: 'poll' | 'retry';
			requests: HttpRequest[];
			/** The latest of them. */
			call: HttpRequest;
			milliseconds: number;
			/** The latest with an answer that is certainly its own. */
			answered: HttpRequest | undefined;
			state: string | undefined;
	  }
	| {kind: 'open'; call: Call}
	/** `isOwn` is false where the line does not say which resource it is about. */
	| {kind: 'words'; call: Call | undefined; plugin: Plugin; line: number; words: string; isOwn: boolean};

/** How many of a provider's records are read in search of its last words. */
const mostRecordsRead = 400;

export function activityOf(trace: Trace, run: Run, node: Node, line: number): Activity | undefined {
	const walk = walkAt(run.walks, {line});
	const start = walk ? startOf(walk, node) : run.start.line;
	const calls = callsOf(trace, run, [node]).filter(call => call.line > start && call.line <= line);
	const requests = calls.filter(isHttp);
	const repeated = repeatedAtEnd(trace, requests, line);
	if (repeated) return repeated;
	const isOpen = (call: Call) => (call.answer?.line ?? Number.POSITIVE_INFINITY) > line;
	const request = requests.at(-1);
	if (request && request.kind.form !== 'notice' && isOpen(request)) return {kind: 'open', call: request};
	const rpc = calls.findLast(call => !isHttp(call) && isOpen(call));
	const words = lastWords(trace, run, node, calls.at(-1), start, line);
	return words ? {...words, call: rpc} : rpc && {kind: 'open', call: rpc};
}

function startOf(walk: Walk, node: Node): number {
	return walk.applies.get(node)?.line ?? walk.visits.findLast(visit => visit.node === node)?.line ?? walk.line;
}

/** A waiter may ask two or three things in turn, and a provider may look once more after it gives up. */
const longestCycle = 3;

function repeatedAtEnd(trace: Trace, all: HttpRequest[], line: number): Activity | undefined {
	const reads = ({plugin, method, operation}: HttpRequest) => onlyReads(plugin.name, method, operation);
	const sinceChange = all.slice(
		all.findLastIndex(request => !reads(request) && request.status && !hasFailed(request)) + 1,
	);
	const alike = (one: HttpRequest) =>
		sinceChange.filter(
			({method, operation, target}) => method === one.method && operation === one.operation && target === one.target,
		);
	const [requests = []] = sinceChange
		.slice(-longestCycle)
		.map(alike)
		.sort((a, b) => b.length - a.length);
	const [first, request] = [requests[0], requests.at(-1)];
	if (!first || !request || first === request) return undefined;
	const answered = requests.findLast(each => each.answerLine !== 0 && each.answerLine <= line && !each.isPairedByOrder);
	const isRefused = answered && hasFailed(answered) && answered.status !== 404;
	return {
		kind: reads(request) && !isRefused ? 'poll' : 'retry',
		requests,
		call: request,
		milliseconds: request.time - first.time,
		answered,
		state:
			answered && !hasFailed(answered) ? stateIn(answered.plugin.name, trace.readResponse(answered).body) : undefined,
	};
}

function lastWords(trace: Trace, run: Run, node: Node, call: Call | undefined, start: number, end: number) {
	const plugin = call?.plugin ?? [...run.plugins.values()].find(({name}) => isServedBy(node.address, name));
	if (!plugin || plugin.source === 0) return undefined;
	const rpc = call && isHttp(call) ? call.rpc : call;
	const ownId = rpc && trace.readRpcId(rpc);
	for (let line = Math.floor(end), read = 0; line > start && read < mostRecordsRead; line--) {
		const mark = trace.store.marks.get(line);
		if (sourceOf(mark) !== plugin.source || roleOf(mark) !== LineRole.record) continue;
		read++;
		const said = trace.readOwnWords(line);
		if (said && (said.rpcId === undefined || ownId === undefined || said.rpcId === ownId))
			return {kind: 'words' as const, plugin, line, words: said.words, isOwn: Boolean(ownId) && said.rpcId === ownId};
	}
	return undefined;
}
