import type {Bar} from '../../query/time/bars.ts';
import {type Resolution, runLength} from '../../query/time/clock.ts';
import type {Phase} from '../../query/time/phases.ts';
import type {Timeline} from '../../query/time/timeline.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Line, Span} from '../../terminal/cells.ts';
import {accent, dim, spans, warn} from '../row.ts';

/** The stretch of time that `width` cells show. */
export type Scale = {from: number; to: number; width: number};

/** A visit, or several taken together. */
export type Stretch = Pick<Bar, 'start' | 'queued' | 'work' | 'end' | 'isOpen' | 'isCritical'>;

export function legendOf({source}: Timeline): Line {
	if (source !== 'visits') return spans('▓', dim(' working  ▶ open  ~ inferred  ≥ at least  ≤ at most  ? not known'));
	return spans(
		dim('· waiting  '),
		warn('░'),
		dim(' queued  '),
		'▓',
		dim(' working  '),
		accent('█★'),
		dim(' critical  ─ its instances  ▶ open'),
	);
}

/** Whether a bar earns a row: resources do, and plumbing that took real time. */
export function isTelling({node: {address}, visit, parent, children, isOpen, work, queued}: Bar, timeline: Timeline) {
	if (children.length === 0) {
		const isWorker = address.isResource && (visit.isInstance || (!parent && address.role === 'plain'));
		if (isWorker || isOpen) return true;
	} else if (!children.some(child => child.visit.isInstance)) return false;
	return work + (visit.isInstance ? queued : 0) > timeline.length / 50;
}

export function barSpans(
	{start, queued, work, end, isOpen, isCritical}: Stretch,
	{from, to, width}: Scale,
	showsWaiting = true,
): Line {
	const cellAt = (time: number) => Math.max(0, Math.min(width, Math.round(((time - from) / (to - from || 1)) * width)));
	const waiting = showsWaiting ? '·' : ' ';
	if (end < from) return spans(' '.repeat(width));
	if (start > to) return [dim(waiting.repeat(width))];
	const last = Math.max(1, cellAt(end));
	const first = Math.min(cellAt(start), last - 1);
	const working = Math.max(first, Math.min(cellAt(start + queued), last));
	const worked = Math.max(working, Math.min(cellAt(start + queued + work), last));
	const tone = isCritical ? 'accent' : 'plain';
	const isSliver = cellAt(end) === cellAt(start);
	const body: Span[] = isSliver
		? [{text: '▏', tone}]
		: [
				warn('░'.repeat(working - first)),
				{text: (isCritical ? '█' : '▓').repeat(worked - working), tone},
				{text: '─'.repeat(last - worked), tone},
			];
	const tip = isOpen && end <= to ? body.findLast(span => span.text) : undefined;
	if (tip) tip.text = `${tip.text.slice(0, -1)}▶`;
	return spans(dim(waiting.repeat(first)), body, ' '.repeat(width - last));
}

export function phaseBar({start, length}: Phase, run: Run, width: number, isCritical: boolean): Line {
	const stretch = {start, queued: 0, work: length, end: start + length, isOpen: false, isCritical};
	return barSpans(stretch, {from: 0, to: runLength(run), width}, false);
}

const second = 1000;
const minute = 60 * second;
const hour = 60 * minute;
const roundSteps = [
	...[1, 2, 5, 10, 20, 50, 100, 200, 500],
	...[second, minute].flatMap(unit => [1, 2, 5, 10, 15, 30].map(count => count * unit)),
	...[1, 2, 3, 6, 12, 24].map(count => count * hour),
];
const leastTickCells = 7;
const mostTicks = 7;

/** Exact, with no part that is zero: `2m`, `1m30s`, `2.5s`. */
function tickLabel(time: number): string {
	if (time === 0) return '0';
	if (time < second) return `${time}ms`;
	const parts = {h: Math.floor(time / hour), m: Math.floor((time % hour) / minute), s: (time % minute) / second};
	return Object.entries(parts)
		.map(([unit, value]) => (value > 0 ? `${value}${unit}` : ''))
		.join('');
}

/** Ticks at round times, as many as have room for their labels. */
export function axisSpans({from, to, width}: Scale, {hasMilliseconds}: Resolution): Line {
	const cellsFor = (time: number) => (time / (to - from || 1)) * width;
	const firstTick = (step: number) => Math.ceil(from / step) * step;
	const hasRoom = (step: number) =>
		cellsFor(step) >= Math.max(leastTickCells, width / mostTicks, tickLabel(firstTick(step) + step).length + 3);
	const step = roundSteps.find(each => (hasMilliseconds || each >= second) && hasRoom(each));
	let axis = '';
	for (let time = firstTick(step ?? 1); time <= to; time += step ?? Number.POSITIVE_INFINITY) {
		const cell = Math.round(cellsFor(time - from));
		const tick = `${cell === 0 ? '┌' : '┬'}${tickLabel(time)}`;
		if (cell >= axis.length && cell + tick.length <= width) axis = axis.padEnd(cell, '─') + tick;
	}
	return [dim(axis.padEnd(width, '─'))];
}
