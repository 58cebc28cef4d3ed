import type {Stretch} from '../../../present/time/gantt.ts';
import {isTelling} from '../../../present/time/time.ts';
import {scoreTerm} from '../../../query/search/fuzzy.ts';
import type {Bar, Timeline} from '../../../query/time/timeline.ts';
import {groupBy} from '../../../store/groups.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {TimeState} from './state.ts';

/** A visit, or the heading of a group of them. */
export type GanttRow = {stretch: Stretch; slack: number; group: string | undefined} & (
	| {bar: Bar}
	| {bar: undefined; size: number; work: number}
);

const orders: Record<TimeState['sort'], (row: GanttRow) => number> = {
	start: ({stretch}) => stretch.start + stretch.queued,
	work: row => -(row.bar ? row.bar.work : row.work),
	queue: ({stretch}) => -stretch.queued,
	slack: ({slack}) => slack,
};

export const ganttRowsOf = lastOnly(
	(
		_,
		timeline: Timeline,
		sort: TimeState['sort'],
		group: TimeState['group'],
		open: ReadonlySet<string>,
		filter: string,
		showsAll: boolean,
	): GanttRow[] => {
		const terms = filter
			.toLowerCase()
			.split(' ')
			.filter(Boolean)
			.map(text => ({text, corrections: []}));
		const fits = ({node}: Bar) => terms.every(term => scoreTerm(node.name.toLowerCase(), term, true) > 0);
		const telling =
			showsAll || terms.length > 0 ? timeline.bars : timeline.bars.filter(bar => isTelling(bar, timeline));
		const bars = (telling.length > 0 ? telling : timeline.bars).filter(fits);
		const sorted = (rows: GanttRow[]) => rows.sort((a, b) => orders[sort](a) - orders[sort](b));
		const rowOf =
			(name: string | undefined) =>
			(bar: Bar): GanttRow => ({bar, stretch: bar, slack: bar.slack ?? 0, group: name});
		if (group === 'nothing') return sorted(bars.map(rowOf(undefined)));
		const groups = groupBy(bars, ({node: {address}}) =>
			group === 'module' ? address.module || '(root module)' : address.type || address.kind,
		);
		return sorted(Array.from(groups, ([name, own]) => heading(name, own))).flatMap(row => [
			row,
			...(open.has(row.group!) ? sorted(groups.get(row.group!)!.map(rowOf(row.group))) : []),
		]);
	},
);

function heading(group: string, bars: Bar[]): GanttRow {
	const least = (valueIn: (bar: Bar) => number) =>
		bars.reduce((low, bar) => Math.min(low, valueIn(bar)), Number.POSITIVE_INFINITY);
	const start = least(bar => bar.start);
	const workStart = least(bar => bar.start + bar.queued);
	const end = -least(bar => -bar.end);
	const stretch = {
		start,
		queued: workStart - start,
		work: end - workStart,
		end,
		isOpen: bars.some(bar => bar.isOpen),
		isCritical: bars.some(bar => bar.isCritical),
	};
	return {
		bar: undefined,
		group,
		stretch,
		slack: least(bar => bar.slack ?? 0),
		size: bars.length,
		work: bars.reduce((sum, bar) => sum + bar.work, 0),
	};
}
