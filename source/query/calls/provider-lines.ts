import {linesOf} from '../../log/input/blocks.ts';
import type {Run} from '../../store/facts/run.ts';
import {addTo} from '../../store/groups.ts';
import {LineRole, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {callsOf} from './callers.ts';
import {isHttp} from './calls.ts';

/** The lines that providers wrote for these nodes, in order: their requests, and every record with the id of an RPC. */
export function providerLinesOf(trace: Trace, run: Run, nodes: Iterable<Node>): number[] {
	const {marks} = trace.store;
	const {blocks} = trace.text;
	const lines = new Set<number>();
	const goesOn = (line: number) => roleOf(marks.get(line)) === LineRole.continuation;
	function addRecord(within: number): void {
		let line = within;
		while (goesOn(line)) line--;
		do lines.add(line++);
		while (goesOn(line));
	}
	/** Other writers' lines can stand between those of a dump. */
	function addDump(first: number, last: number): void {
		for (let line = first; line <= last; line++)
			if (sourceOf(marks.get(line)) === sourceOf(marks.get(first))) lines.add(line);
	}

	const calls = callsOf(trace, run, nodes);
	for (const request of calls.filter(isHttp)) {
		addDump(request.line, request.lastLine);
		if (request.answer) addDump(request.answerLine, request.answerLastLine);
	}
	const idsByBlock = new Map<number, string[]>();
	for (const rpc of new Set(calls.flatMap(call => (isHttp(call) ? (call.rpc ?? []) : call)))) {
		const id = trace.readRpcId(rpc);
		if (!id) continue;
		// An RPC may have records before and after those that the pass noted, unless its start and end are logged.
		const first = Math.max(0, blocks.blockOf(rpc.line) - Number(rpc.isImplied));
		const end = rpc.isImplied ? blocks.blockOf(rpc.lastLine) + 1 : blocks.blockOf(rpc.answer?.line ?? run.end.line);
		for (let block = first; block <= Math.min(end, blocks.count - 1); block++) addTo(idsByBlock, block, id);
	}
	for (const [block, ids] of idsByBlock) {
		const text = blocks.textOf(block);
		const present = ids.filter(id => text.includes(id));
		for (const [index, line] of present.length > 0 ? linesOf(text).entries() : [])
			if (present.some(id => line.includes(id))) addRecord(blocks.firstLineOf(block) + index);
	}
	return [...lines].sort((a, b) => a - b);
}
