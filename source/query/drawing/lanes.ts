import {addTo} from '../../store/groups.ts';
import {inDependencyOrder, type Split} from './order.ts';

/**
 * A vertical line. It starts at an item and leads to each row that branches off it, as in a tree. A later item that
 * leads to just the same rows feeds into it, so that many items with one dependency share a lane.
 */
export type Lane = {
	column: number;
	/** The item that it starts at. A loop's lane leads up to that item, from the rows that feed it. */
	owner: number;
	isLoop: boolean;
	/** The items that it meets on its way down. */
	targets: readonly number[];
	/** Those that it has yet to meet. */
	awaited: Set<number>;
};

export type Touch = {
	lane: Lane;
	/** `branch`: the row's item comes off it. `feed`: the item leads into it. `top`: a loop comes back to the item. */
	kind: 'branch' | 'feed' | 'top';
	/** Whether the lane ends on this row. */
	isLast: boolean;
};

export type LaneRow = {
	index: number;
	item: number;
	column: number;
	/** The lanes that come down into the row, by column. One in the item's own column ends at it. */
	above: readonly (Lane | undefined)[];
	touches: Touch[];
	/** The lane that starts at the item. */
	own: Lane | undefined;
	/** Items whose edge to this one has no lane, since the drawing would be too wide to read. */
	foldedFrom: number[];
};

/** A row depends only on those above it, so rows are laid out as far down as they are asked for. */
export type Layout = {
	/** The item on each row. */
	order: readonly number[];
	/** The rows from the top to at least this one. */
	rowsTo(index: number): readonly LaneRow[];
	/** How many columns the lanes take in the rows so far. */
	columns(): number;
};

/** Rows are laid out this many at a time, so that the lanes seldom widen under the reader. */
const batchSize = 500;

/** Lays edges out in at most `mostLanes` columns, and one more for items that find no room. */
export function layOut({forward, back}: Split, mostLanes: number): Layout {
	const order = inDependencyOrder(forward);
	const rows: LaneRow[] = [];
	let widest = 1;
	const columns: (Lane | undefined)[] = [];
	// Spares most rows a look at every lane.
	const isAwaited = new Uint8Array(forward.length);
	const folded = new Map<number, number[]>();
	const loopsTo = new Map<number, number[]>();
	for (const [from, targets] of back) for (const target of targets) addTo(loopsTo, target, from);

	function freeColumn(after = -1, taken = -1): number | undefined {
		for (let step = 1; step <= mostLanes; step++) {
			const column = (after + step) % mostLanes;
			if (!columns[column] && column !== taken) return column;
		}
		return undefined;
	}

	/** Lanes that between them lead to exactly the targets. */
	function lanesToFeed(targets: readonly number[], touched: readonly Touch[]): Lane[] | undefined {
		if (targets.length === 0) return [];
		const [first = 0] = targets;
		if (!isAwaited[first]) return undefined;
		const wanted = new Set(targets);
		const lanes: Lane[] = [];
		for (const lane of columns) {
			if (!lane || lane.isLoop || lane.awaited.size > wanted.size || touched.some(touch => touch.lane === lane))
				continue;
			if (!isSubset(lane.awaited, wanted)) continue;
			lanes.push(lane);
			for (const target of lane.awaited) wanted.delete(target);
		}
		return wanted.size === 0 ? lanes : undefined;
	}

	function rowOf(item: number, index: number): LaneRow {
		const above = columns.slice();
		const touches: Touch[] = [];
		for (const lane of columns) {
			if (!lane?.awaited.delete(item)) continue;
			touches.push({lane, kind: lane.isLoop ? 'feed' : 'branch', isLast: lane.awaited.size === 0});
		}
		const ending = touches.find(({kind, isLast}) => kind === 'branch' && isLast);
		const column = ending?.lane.column ?? freeColumn(touches[0]?.lane.column) ?? mostLanes;
		const targets = forward[item] ?? [];
		const fed = lanesToFeed(targets, touches);
		for (const lane of fed ?? []) touches.push({lane, kind: 'feed', isLast: false});
		const own = fed || column === mostLanes ? undefined : laneFrom(column, item, targets, false);
		if (own) for (const target of targets) isAwaited[target] = 1;
		if (!fed && !own) for (const target of targets) addTo(folded, target, item);

		const foldedFrom = folded.get(item) ?? [];
		if (column < mostLanes) columns[column] = own;
		if (ending) touches.splice(touches.indexOf(ending), 1);
		const row = {index, item, column, above, touches, own, foldedFrom};
		const sources = loopsTo.get(item);
		if (sources) addLoop(row, sources);
		for (const {lane, isLast} of touches) if (isLast) columns[lane.column] = undefined;
		return row;
	}

	function addLoop({item, column, touches, foldedFrom}: LaneRow, sources: readonly number[]): void {
		if (sources.includes(item)) foldedFrom.push(item);
		const below = sources.filter(source => source !== item);
		// The item's own column is taken even where no lane starts there.
		const loopColumn = below.length > 0 ? freeColumn(column, column) : undefined;
		if (loopColumn === undefined) for (const source of below) foldedFrom.push(source);
		else {
			const lane = laneFrom(loopColumn, item, below, true);
			columns[loopColumn] = lane;
			touches.push({lane, kind: 'top', isLast: false});
		}
	}

	function rowsTo(index: number): LaneRow[] {
		const end = (Math.floor(index / batchSize) + 1) * batchSize;
		for (const item of order.slice(rows.length, end)) {
			const row = rowOf(item, rows.length);
			rows.push(row);
			widest = Math.max(widest, row.column + 1, row.above.length);
		}
		return rows;
	}

	return {order, rowsTo, columns: () => widest};
}

function laneFrom(column: number, owner: number, targets: readonly number[], isLoop: boolean): Lane {
	return {column, owner, isLoop, targets, awaited: new Set(targets)};
}

function isSubset(part: ReadonlySet<number>, whole: ReadonlySet<number>): boolean {
	for (const item of part) if (!whole.has(item)) return false;
	return true;
}
