import type {Bar} from '../../query/time/timeline.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Line, Span} from '../../terminal/cells.ts';
import {accent, dim, spans, warn} from '../row.ts';
import {duration} from '../words.ts';

/** The stretch of time that `width` cells show. */
export type Scale = {from: number; to: number; width: number};

/** A visit, or several taken together. */
export type Stretch = Pick<Bar, 'start' | 'queued' | 'work' | 'end' | 'isOpen' | 'isCritical'>;

export const legend = spans(
	dim('· waiting  '),
	warn('░'),
	dim(' queued  '),
	'▓',
	dim(' working  '),
	accent('█★'),
	dim(' critical  ─ its instances  ▶ open'),
);

export function barSpans(
	{start, queued, work, end, isOpen, isCritical}: Stretch,
	{from, to, width}: Scale,
	showsWaiting = true,
): Line {
	const cellAt = (time: number) => Math.max(0, Math.min(width, Math.round(((time - from) / (to - from || 1)) * width)));
	if (end < from || start > to) return [dim((start > to && showsWaiting ? '·' : ' ').repeat(width))];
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
	return spans(dim((showsWaiting ? '·' : ' ').repeat(first)), body, ' '.repeat(width - last));
}

export function axisSpans({from, to, width}: Scale, run: Run): Line {
	const ticks = Math.max(
		1,
		Math.min(Math.floor(width / 14), Math.floor((to - from) / (run.hasMilliseconds ? 1 : 1000))),
	);
	const label = (time: number) => (time === 0 ? '0' : duration(time, run));
	const last = `${label(to)}┐`;
	let axis = '';
	for (let tick = 0; tick < ticks; tick++) {
		const time = from + ((to - from) * tick) / ticks;
		const text = `${tick === 0 ? '┌' : '┬'}${label(time)}`;
		// Zoomed in, neighbouring ticks can round to one label.
		if (tick > 0 && (axis.endsWith(label(time)) || label(time) === label(to))) continue;
		const padded = axis.padEnd(Math.round((width * tick) / ticks), '─');
		if (padded.length + text.length + last.length < width) axis = padded + text;
	}
	return [dim(axis.padEnd(width - last.length, '─') + last)];
}
