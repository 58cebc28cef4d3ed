import {type Change, reasonOf} from '../../query/changes/change.ts';
import type {Forest} from '../../query/changes/forest.ts';
import {stepsOf} from '../../query/changes/instances.ts';
import {deepestIndent, type Fold} from '../../query/changes/outline.ts';
import {type Applied, type Fate, fates} from '../../query/changes/progress.ts';
import {type Line, lineWidth, padLine, textOf} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {cutName, dim, linked, type Row, spans} from '../row.ts';
import {number} from '../words.ts';
import {actionSpan, actionWidth, fateMarks, isUntold, whyWords} from './words.ts';

/** A fold's row in three columns, so that the explorer can fit each to its width. The name is guarded. */
export type FoldParts = {start: Line; name: Line; why: Line};

/** Names longer than this do not push the other rows' reasons to the right. */
const widestAligned = 72;

/** One address for several, with `[*]` where their keys differ: its module path, and the rest. */
function commonAddress([first = '', ...rest]: readonly string[]): Line {
	const others = rest.map(stepsOf);
	const parts = stepsOf(first).map(({key, keyStart}, index, steps) => {
		const name = first.slice((steps[index - 1]?.end ?? -1) + 1, keyStart);
		return name + (others.every(other => other[index]?.key === key) ? key : '[*]');
	});
	const path = parts.slice(0, -1).map(part => `${part}.`);
	return spans(path.length > 0 && dim(path.join('')), parts.at(-1));
}

function branchOf({trail, depth, isLast}: Fold, isInferred: boolean): string {
	if (depth === 0) return '';
	const above = trail.map(continues => (continues ? '│  ' : '   ')).join('');
	const level = depth > deepestIndent ? `${depth} ` : '';
	return `${above}${isLast ? '└' : '├'}${isInferred ? '╌' : '─'} ${level}`;
}

/** How many of the changes met each fate, the worst first. */
export function fateCounts(changes: readonly Change[], applied: Map<Change, Applied>): [Fate, number][] {
	return fates
		.map((fate): [Fate, number] => [fate, changes.filter(change => applied.get(change)?.fate === fate).length])
		.filter(([, size]) => size > 0);
}

export function foldParts(forest: Forest, fold: Fold, applied: Map<Change, Applied>, guard: Guard): FoldParts {
	const {changes} = fold;
	const [first] = changes;
	const cause = forest.causeOf(first);
	const met = fateCounts(changes, applied);
	const [worst] = met[0] ?? [];
	const olds = changes.flatMap(({movedFrom}) => (movedFrom ? guard.name(movedFrom) : []));
	// A row has no room for the resource that a reason names; the story has.
	const brief = {...first, reasons: first.reasons.map(reason => ({...reason, other: undefined}))};
	const why = [
		...(met.length > 1 ? [met.map(([fate, size]) => `${number(size)} ${fate}`).join(', ')] : []),
		...(isUntold(first) && !cause && !first.attributes ? ['reason not logged'] : []),
		// A destroy would repeat its one reason on every row.
		...(reasonOf(first, 'destroy') ? [] : whyWords(brief, olds.length > 0 ? textOf(commonAddress(olds)) : undefined)),
		...(first.isInferred ? ['action inferred'] : []),
	];
	return {
		start: spans(
			applied.size > 0 && padLine(spans(worst && fateMarks[worst]), 2),
			padLine([actionSpan(first)], actionWidth + 2),
			dim(branchOf(fold, cause?.isInferred ?? false)),
		),
		name: spans(
			commonAddress(changes.map(({node}) => guard.name(node.name))),
			changes.length > 1 && {text: ` ×${number(changes.length)}`, tone: 'accent'},
		),
		why: spans(why.length > 0 && dim(why.join('; '))),
	};
}

/** The column at which the reasons start. */
export function reasonColumn(parts: readonly FoldParts[], most = widestAligned): number {
	const widths = parts.map(({start, name, why}) => (why.length > 0 ? lineWidth(start) + lineWidth(name) : 0));
	return widths.reduce((widest, width) => (width <= most ? Math.max(widest, width) : widest), 0);
}

export function joined({start, name, why}: FoldParts, column: number): Line {
	const gap = Math.max(0, column - lineWidth(start) - lineWidth(name)) + 2;
	return spans(start, name, why.length > 0 && ' '.repeat(gap), why);
}

type Fitting = {
	/** If the rows outgrow it, each reason goes under its name. Only for folds with no rails to break. */
	width?: number;
	/** Set in a pane, where a name that is still too long is cut, and a reason has no room to be indented far. */
	isOnScreen?: boolean;
	/** Whether the reader already has a change's reasons. */
	isTold?: (change: Change) => boolean;
};

export function foldRows(
	forest: Forest,
	folds: readonly Fold[],
	applied: Map<Change, Applied>,
	guard: Guard,
	{width, isOnScreen, isTold}: Fitting = {},
): Row[] {
	const rows = folds.map(fold => {
		const [change] = fold.changes;
		return {...foldParts(forest, fold, applied, guard), ...(isTold?.(change) && {why: []}), change};
	});
	const column = reasonColumn(rows);
	const isStacked = width !== undefined && rows.some(parts => lineWidth(joined(parts, column)) > width);
	return rows.flatMap(parts => {
		const {change, start, name, why} = parts;
		const link = {node: change.node, line: change.line};
		if (!isStacked) return linked(link, joined(parts, column));
		const room = isOnScreen ? width - lineWidth(start) : Number.POSITIVE_INFINITY;
		const indent = lineWidth(why) + 2 <= room ? lineWidth(start) + 2 : 2;
		return [
			linked(link, start, cutName(name, room)),
			...(why.length > 0 ? [linked(link, ' '.repeat(indent), why)] : []),
		];
	});
}
