import type {Drawing, Emphasis} from '../../query/drawing/drawing.ts';
import type {Lane, LaneRow, Touch} from '../../query/drawing/lanes.ts';
import type {Line, Span, Tone} from '../../terminal/cells.ts';

/** Each glyph, then its ASCII form. None is also the mark of a state, which stands right beside them. */
export const glyphs = {
	/** A lane starts at it. */
	source: '◆#',
	item: '◇=',
	vertical: '│|',
	horizontal: '─-',
	feedsLeft: '◀<',
	feedsRight: '▶>',
	// Where a lane meets the row's line: at the line's left end, within it, and at its right end.
	passing: ['├+', '┼+', '┤+'],
	ending: ['╰`', "┴'", "╯'"],
	starting: ['╭.', '┬.', '╮.'],
} as const;

const tones: Record<Emphasis, Tone> = {failure: 'bad', critical: 'accent'};

type Emphases = Pick<Drawing, 'emphasisOf'> & {
	/** The emphasis of a lane that comes into a row. */
	ofLane(lane: Lane, row: LaneRow): Emphasis | undefined;
};

/** The rows between which a lane has an emphasis. */
type Stretch = {emphasis: Emphasis; from: number; to: number};

/** A lane stands out from its first feeder on a path down to the last row on the same path that comes off it. */
export function emphasesOf({layout, emphasisOf}: Pick<Drawing, 'layout' | 'emphasisOf'>): Emphases {
	const indexes = new Int32Array(layout.order.length);
	layout.order.forEach((item, index) => {
		indexes[item] = index;
	});
	const stretches = new Map<Lane, Stretch>();
	let rowsSeen = 0;

	function startStretches({index, item, own, touches}: LaneRow): void {
		const emphasis = emphasisOf(item);
		if (!emphasis) return;
		for (const lane of [own, ...touches.filter(({kind}) => kind === 'feed').map(({lane}) => lane)]) {
			if (!lane || stretches.has(lane)) continue;
			const onPath = lane.targets.filter(target => emphasisOf(target) === emphasis);
			const to = onPath.reduce((last, target) => Math.max(last, indexes[target] ?? last), -1);
			stretches.set(lane, {emphasis, from: index, to});
		}
	}

	return {
		emphasisOf,
		ofLane(lane, {index}) {
			if (lane.isLoop) return 'failure';
			for (const row of layout.rowsTo(index).slice(rowsSeen, index + 1)) startStretches(row);
			rowsSeen = Math.max(rowsSeen, index + 1);
			const stretch = stretches.get(lane);
			return stretch && index >= stretch.from && index <= stretch.to ? stretch.emphasis : undefined;
		},
	};
}

/** A row's lanes, two cells to a column. A lane that the row's line only crosses stays a plain vertical. */
export function laneSpans(row: LaneRow, columns: number, {emphasisOf, ofLane}: Emphases, isAscii: boolean): Line {
	const {item, column: own, above, touches} = row;
	const touchAt = new Map(touches.map(touch => [touch.lane.column, touch]));
	const [left, right] = [Math.min(own, ...touchAt.keys()), Math.max(own, ...touchAt.keys())];
	const emphasis = emphasisOf(item);
	const line: Span[] = [];

	function put(glyph: string, stress: Emphasis | undefined, plain: Tone = 'dim'): void {
		const [text, tone] = [glyph.charAt(Number(isAscii)), stress ? tones[stress] : plain];
		const last = line.at(-1);
		if (last && (last.tone === tone || text === ' ')) last.text += text;
		else line.push({text, tone});
	}

	/** That of the touches which the row's line leads on to, from the gap after a column. */
	function lineEmphasis(column: number): Emphasis | undefined {
		const further = touches.filter(({lane}) => (column < own ? lane.column <= column : lane.column > column));
		return further
			.map(({lane}) => ofLane(lane, row))
			.find(each => each && (each === emphasis || further[0]?.lane.isLoop));
	}

	for (let column = 0; column < columns; column++) {
		const [touch, lane] = [touchAt.get(column), above[column]];
		const isOnLine = column >= left && column < right;
		if (column === own) put(row.own ? glyphs.source : glyphs.item, emphasis, 'plain');
		else if (touch) put(junctionOf(touch, column === left, column === right), ofLane(touch.lane, row));
		else if (lane) put(glyphs.vertical, ofLane(lane, row));
		else put(isOnLine ? glyphs.horizontal : '  ', isOnLine ? lineEmphasis(column) : undefined);

		if (!isOnLine) put('  ', undefined);
		else if (column < own && touch?.kind === 'feed') put(glyphs.feedsLeft, lineEmphasis(column));
		else if (column >= own && touchAt.get(column + 1)?.kind === 'feed') put(glyphs.feedsRight, lineEmphasis(column));
		else put(glyphs.horizontal, lineEmphasis(column));
	}
	return line;
}

function junctionOf({kind, isLast}: Touch, isLeftEnd: boolean, isRightEnd: boolean): string {
	const passingOrEnding = isLast ? glyphs.ending : glyphs.passing;
	const [atLeft, within, atRight] = kind === 'top' ? glyphs.starting : passingOrEnding;
	if (isLeftEnd) return atLeft;
	return isRightEnd ? atRight : within;
}
