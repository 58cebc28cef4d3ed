import {type Drawing, type DrawingRequest, drawingOf} from '../../query/drawing/drawing.ts';
import type {Item} from '../../query/drawing/sketch.ts';
import {linkName} from '../../query/graph/chain.ts';
import type {Trace} from '../../store/trace.ts';
import {type Line, textOf} from '../../terminal/cells.ts';
import {blank, dim, linked, nameSpans, type Row, row, spans} from '../row.ts';
import {count} from '../words.ts';
import {emphasesOf, glyphs, laneSpans} from './lanes.ts';

export type DrawnRow = {
	item: Item;
	lanes: Line;
	/** Names the edges that have no lane. */
	note: Line;
	emphasis: ReturnType<Drawing['emphasisOf']>;
	trouble: ReturnType<Drawing['troubleOf']>;
};

/** Its rows are made as they are asked for, since a screen shows few of them. */
export type Drawn = {items: Item[]; rowAt(index: number): DrawnRow | undefined};

/** Past this, the eye loses a lane on its way down. */
export const readableLanes = 12;
const mostNamed = 2;

export function drawn(trace: Trace, request: DrawingRequest, isAscii: boolean): Drawn {
	const drawing = drawingOf(trace, request);
	const {layout, items, crossings, emphasisOf, troubleOf} = drawing;
	const emphases = emphasesOf(drawing);
	const relation = request.direction === 'dependencies' ? 'needed by' : 'needs';

	function noteOn(item: number, lead: string, others: readonly number[] = []): string[] {
		if (others.length === 0) return [];
		const names = others.slice(0, mostNamed).map(other => (other === item ? 'itself' : items[other]?.address));
		const rest = others.length > mostNamed ? ` and ${count(others.length - mostNamed, 'other')}` : '';
		return [`${lead} ${names.join(', ')}${rest}`];
	}

	return {
		items: layout.order.map(item => items[item] ?? request.start),
		rowAt(index) {
			const laid = layout.rowsTo(index)[index];
			const item = laid && items[laid.item];
			if (!laid || !item) return undefined;
			const lanes = laneSpans(laid, layout.columns(), emphases, isAscii);
			const notes = [
				...noteOn(laid.item, relation, laid.foldedFrom),
				...noteOn(laid.item, `in part ${relation}`, crossings.get(laid.item)),
			];
			const note = spans(notes.length > 0 && dim(`  (${notes.join('; ')})`));
			return {item, lanes, note, emphasis: emphasisOf(laid.item), trouble: troubleOf(laid.item)};
		},
	};
}

/** Each mark, its ASCII form and its meaning. They stand in for colour, which a copy loses. */
const marks = {
	failed: ['✖', 'x', 'failed'],
	cycle: ['↻', '@', 'on a cycle'],
	failure: ['…', '~', 'waits for that'],
	critical: ['★', '!', 'on the critical path'],
} as const;

const glyphMeanings = [
	[[glyphs.source], 'a lane starts here'],
	[[glyphs.item], 'none does'],
	[[glyphs.feedsLeft, glyphs.feedsRight], 'it joins that lane'],
	[glyphs.starting, 'a loop returns'],
] as const;

/** Explains the glyphs that the rows use. */
function glyphLegend(rows: readonly DrawnRow[], isAscii: boolean): string {
	const picture = rows.map(({lanes}) => textOf(lanes)).join('');
	const entries = glyphMeanings.flatMap(([forms, meaning]) => {
		const used = forms.map(form => form.charAt(Number(isAscii))).filter(glyph => picture.includes(glyph));
		return used.length > 0 ? `${[...new Set(used)].join(' ')} ${meaning}` : [];
	});
	return entries.join('   ');
}

/** The whole drawing as text, above a legend. */
export function drawingRows(trace: Trace, request: DrawingRequest, isAscii: boolean): Row[] {
	const {items, rowAt} = drawn(trace, request, isAscii);
	// The last row comes first, so that all rows have the lanes' full width.
	rowAt(items.length - 1);
	const rows = items.flatMap((_, index) => rowAt(index) ?? []);
	const markOf = (emphasis: keyof typeof marks) => marks[emphasis][isAscii ? 1 : 0];
	const used = new Set(rows.flatMap(({emphasis, trouble}) => trouble ?? emphasis ?? []));
	const kinds = (Object.keys(marks) as (keyof typeof marks)[]).filter(kind => used.has(kind));
	const relation = request.direction === 'dependencies' ? 'waits for' : 'is needed by';
	const howToRead = [`Each ${relation} the rows that its lane leads to.`, glyphLegend(rows, isAscii)];
	const alone = `It ${relation} no ${request.isRaw ? 'node' : 'resource'}.`;
	const legend = [
		...(rows.length > 1 || rows[0]?.note.length ? howToRead : [alone]),
		...(used.size > 0 ? [kinds.map(each => `${markOf(each)} ${marks[each][2]}`).join('   ')] : []),
	];
	return [
		...rows.map(({item, lanes, emphasis, trouble, note}) => {
			const kind = trouble ?? emphasis;
			const mark = used.size > 0 && `${kind ? markOf(kind) : ' '} `;
			return linked({node: item.nodes[0], step: request.step}, lanes, mark, nameSpans(linkName(item)), note);
		}),
		blank,
		...legend.map(words => row(dim(words))),
	];
}
