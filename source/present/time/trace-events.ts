import {phasesOf} from '../../query/time/phases.ts';
import type {Timeline} from '../../query/time/timeline.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {kindTitle} from '../words.ts';

const microseconds = 1000;

/** Chrome's trace event format. Events on one thread may not overlap, so visits are packed into lanes. */
export function traceEvents(trace: Trace, run: Run, timeline: Timeline | undefined) {
	const event = (name: unknown, cat: string, tid: number, start: number, length: number, args: object) => ({
		name,
		cat,
		ph: 'X',
		pid: 1,
		tid,
		ts: start * microseconds,
		dur: length * microseconds,
		args,
	});
	const thread = (tid: number, name: string) => ({name: 'thread_name', ph: 'M', pid: 1, tid, args: {name}});
	const phases = phasesOf(trace, run).map(({kind, build, walk, start, length, line}) =>
		event(`${kindTitle((build ?? walk)?.kind ?? '')} ${kind}`.trim(), 'phase', 0, start, length, {line}),
	);
	const offset = timeline ? Math.max(0, timeline.walk.time - run.start.time) : 0;
	const laneEnds: number[] = [];
	const visits = (timeline?.bars ?? []).flatMap(({node, start, queued, work, isOpen, isCritical, visit}) => {
		const free = laneEnds.findIndex(end => end <= start);
		const lane = free === -1 ? laneEnds.length : free;
		laneEnds[lane] = start + queued + work;
		const args = {line: visit.line, open: isOpen, critical: isCritical};
		const waiting = queued > 0 ? [event('queued', 'queued', lane + 1, offset + start, queued, {...args, node})] : [];
		return [...waiting, event(node, 'work', lane + 1, offset + start + queued, work, args)];
	});
	return {
		traceEvents: [
			thread(0, 'phases'),
			...laneEnds.map((_, lane) => thread(lane + 1, `visits ${lane + 1}`)),
			...phases,
			...visits,
		],
		displayTimeUnit: 'ms',
	};
}
