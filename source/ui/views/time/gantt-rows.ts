import {isTelling, type Stretch} from '../../../present/time/gantt.ts';
import {scoreTerm} from '../../../query/search/fuzzy.ts';
import type {Bar} from '../../../query/time/bars.ts';
import {type Timeline, whatMattered} from '../../../query/time/timeline.ts';
import {groupBy} from '../../../store/groups.ts';
import {lastOnly} from '../../../store/memo.ts';
import type {TimeState} from './state.ts';

type Figures = Pick<Bar, 'work' | 'precision'> & {stretch: Stretch; slack: number};

/** A visit, or the heading of a group of them. */
export type GanttRow = Figures &
	({bar: Bar; group: string | undefined} | {bar: undefined; group: string; size: number});

/** As many as the smallest usual terminal shows at once. */
const leadingRows = 9;

const workStart = ({start, queued}: Stretch) => start + queued;

const orders: Record<TimeState['sort'], (row: GanttRow) => number> = {
	impact: ({work}) => -work,
	work: ({work}) => -work,
	queue: ({stretch}) => -stretch.queued,
	slack: ({slack}) => slack,
	start: ({stretch}) => workStart(stretch),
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
		const bars = shownBars(timeline, filter, showsAll);
		const sorted = (rows: GanttRow[]) => rows.sort((a, b) => orders[sort](a) - orders[sort](b));
		if (group === 'nothing') {
			const leading = new Set(sort === 'impact' ? whatMattered(timeline, bars, leadingRows) : []);
			return [...rowsOf([...leading]), ...sorted(rowsOf(bars.filter(bar => !leading.has(bar))))];
		}
		const groups = groupBy(bars, ({node: {address}}) =>
			group === 'module' ? address.module || '(root module)' : address.type || address.kind,
		);
		return sorted(Array.from(groups, ([name, own]) => heading(name, own))).flatMap(row => {
			const members = row.group !== undefined && open.has(row.group) ? groups.get(row.group) : undefined;
			return [row, ...sorted(rowsOf(members ?? [], row.group))];
		});
	},
);

function shownBars(timeline: Timeline, filter: string, showsAll: boolean): Bar[] {
	const words = filter.toLowerCase().split(' ').filter(Boolean);
	const terms = words.map(text => ({text, corrections: []}));
	if (terms.length > 0)
		return timeline.bars.filter(({node}) => terms.every(term => scoreTerm(node.name.toLowerCase(), term, true) > 0));
	const telling = showsAll ? [] : timeline.bars.filter(bar => isTelling(bar, timeline));
	return telling.length > 0 ? telling : timeline.bars;
}

function rowsOf(bars: readonly Bar[], group?: string): GanttRow[] {
	return bars.map(bar => ({bar, group, stretch: bar, work: bar.work, precision: bar.precision, slack: bar.slack ?? 0}));
}

function heading(group: string, bars: Bar[]): GanttRow {
	const least = (valueIn: (bar: Bar) => number) =>
		bars.reduce((low, bar) => Math.min(low, valueIn(bar)), Number.POSITIVE_INFINITY);
	const start = least(bar => bar.start);
	const firstWork = least(workStart);
	const end = -least(bar => -bar.end);
	const stretch = {
		start,
		queued: firstWork - start,
		work: end - firstWork,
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
		precision: bars.every(bar => bar.precision === 'logged') ? 'logged' : 'inferred',
	};
}
