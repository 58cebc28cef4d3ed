import {barFor, timelineOf} from '../../query/time/timeline.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {bold, dim, linked, type Row} from '../row.ts';
import {count, duration} from '../words.ts';
import {spentWords} from './words.ts';

/** Where a node's time went in a walk, for its story. A node that expands speaks for its instances. */
export function spentRow(trace: Trace, walk: Walk, node: Node): Row | undefined {
	const bar = barFor(trace, walk, node);
	if (!bar) return undefined;
	const timeline = timelineOf(trace, walk);
	const instances = bar.children.filter(child => child.visit.isInstance);
	const {line} = bar.visit;
	const place = dim(` · line ${line}`);
	if (instances.length < 2) return linked({node, line}, bold('Time: '), spentWords(instances[0] ?? bar, timeline), place);
	const time = (milliseconds: number) => duration(milliseconds, timeline);
	const longest = instances.reduce((most, {work}) => Math.max(most, work), 0);
	const all = `${count(instances.length, 'instance')} took ${time(bar.end - bar.start)}`;
	return linked({node, line}, bold('Time: '), `waited ${time(bar.start)} · ${all}, the longest ${time(longest)}`, place);
}
