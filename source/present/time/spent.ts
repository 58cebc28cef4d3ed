import {noticeableQueue} from '../../query/time/clock.ts';
import {type Bar, barFor, type Timeline, timelineOf} from '../../query/time/timeline.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {bold, lineNote, linked, type Row} from '../row.ts';
import {duration} from '../words.ts';
import {spentWords, startWords, workLabel} from './words.ts';

/** Where the time of a story's nodes went in a walk. Of many instances, it gives the worst. */
export function spentRow(trace: Trace, walk: Walk, nodes: readonly Node[]): Row | undefined {
	const timeline = timelineOf(trace, walk);
	const own = nodes.flatMap(node => barFor(trace, walk, node) ?? []);
	// A node that expands speaks for its instances.
	const instances = own.flatMap(({children}) => children.filter(child => child.visit.isInstance));
	const bars = own.length === 1 && instances.length > 0 ? instances : own;
	const [first] = bars.toSorted((a, b) => a.start - b.start);
	if (!first) return undefined;
	const {line} = first.visit;
	const words = bars.length > 1 ? spreadWords(bars, first, timeline) : spentWords(first, timeline);
	return linked({node: first.node, line}, bold('Time: '), words, lineNote(line));
}

function spreadWords(bars: readonly Bar[], first: Bar, timeline: Timeline): string {
	const time = (milliseconds: number) => duration(milliseconds, timeline);
	const most = (measure: (bar: Bar) => number) =>
		bars.reduce((best, bar) => (measure(bar) > measure(best) ? bar : best));
	const [longest, queuer] = [most(({work}) => work), most(({queued}) => queued)];
	const parts = [startWords(first, timeline)];
	if (queuer.queued >= noticeableQueue(timeline)) parts.push(`queued up to ${time(queuer.queued)}`);
	if (longest.precision !== 'unknown') {
		const isOneInstance = bars.every(({node}) => node.address.instance === first.node.address.instance);
		const isSummed = isOneInstance && bars.every(({precision}) => precision === 'logged');
		const total = bars.reduce((sum, {work}) => sum + work, 0);
		parts.push(isSummed ? `worked ${time(total)}` : `the longest worked ${workLabel(longest, timeline)}`);
	}
	if (bars.some(({isCritical}) => isCritical)) parts.push('critical');
	return parts.join(' · ');
}
