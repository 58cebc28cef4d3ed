import {legendOf} from '../../../present/changes/changes.ts';
import {foldParts, joined, reasonColumn} from '../../../present/changes/fold-rows.ts';
import {planSpans} from '../../../present/changes/headline.ts';
import {noPlanWords, planNotes} from '../../../present/changes/notes.ts';
import {foldDetail} from '../../../present/changes/story.ts';
import type {Guard} from '../../../present/guard.ts';
import {blank, cutName, dim, row, spans} from '../../../present/row.ts';
import type {Forest} from '../../../query/changes/forest.ts';
import type {Fold} from '../../../query/changes/outline.ts';
import {appliedIn} from '../../../query/changes/progress.ts';
import {lastOnly} from '../../../store/memo.ts';
import {cutEnd, type Line, lineWidth} from '../../../terminal/cells.ts';
import {cursorIn, emptyPane, listOf, type PaneMaker, prosePane, wrapRows} from '../../pane.ts';
import {withFocus} from '../../state.ts';
import {listingOf, selectedFold, shownFolds, shownForest, withFoldAt} from './state.ts';

/** The reasons line up by this many rows, so that a long list costs no more than a short one. */
const mostMeasured = 200;
/** With less room than this, a row leaves its reason to the pane below. */
const narrowestReason = 12;

const columnOf = lastOnly((trace, forest: Forest, folds: readonly Fold[], guard: Guard, width: number) => {
	const parts = folds.slice(0, mostMeasured).map(fold => foldParts(forest, fold, appliedIn(trace, forest.plan), guard));
	return reasonColumn(parts, width * 0.7);
});

const legendIn = lastOnly((_, forest: Forest, folds: readonly Fold[]) => legendOf(forest, folds));

export const changesPane: PaneMaker = (state, world, width) => {
	const {trace, guard} = world;
	const forest = shownForest(state, world);
	if (!forest) return emptyPane(state, 'Changes', noPlanWords(state.run ? [state.run] : trace.store.runs));
	const folds = shownFolds(state, world);
	const applied = appliedIn(trace, forest.plan);
	const cursor = cursorIn(state, 'changes', folds.length);
	const column = columnOf(trace, forest, folds, guard, width);
	const legend = legendIn(trace, forest, folds);

	const foldRow = (fold: Fold): Line => {
		const {start, name, why} = foldParts(forest, fold, applied, guard);
		const room = width - lineWidth(start);
		const reason = room - lineWidth(name) < narrowestReason ? [] : guard.spans(why);
		return cutEnd(joined({start, name: cutName(name, room), why: reason}, column), width);
	};

	function toCause() {
		const depth = folds[cursor]?.depth ?? 0;
		const parent = folds.findLastIndex((fold, index) => index < cursor && fold.depth < depth);
		return parent === -1 ? undefined : withFoldAt(state, parent);
	}

	return {
		...listOf(state, folds, {
			row: foldRow,
			select: (_, index) => withFoldAt(state, index),
			link: ({changes: [{node, line}]}) => ({node, line}),
		}),
		title: cutEnd(
			spans(listingOf(state).isFlat ? 'By action' : 'By cause', dim(' · '), planSpans(forest.plan)),
			width - 2,
		),
		cursor,
		caption: legend ? [dim(legend)] : undefined,
		fold: toCause,
		unfold: () => withFocus(state, 'change'),
		empty: forest.plan.isPartial ? 'The log shows no change so far.' : 'This plan changes no resource.',
	};
};

const detailRows = lastOnly((trace, forest: Forest, fold: Fold | undefined, guard: Guard, width: number) => {
	const notes = planNotes(forest).flatMap(note => [blank, row(dim(note))]);
	return wrapRows(fold ? [...foldDetail(trace, forest, fold, guard, width), ...notes] : notes.slice(1), guard, width);
});

export const changePane: PaneMaker = (state, world, width) => {
	const forest = shownForest(state, world);
	const rows = forest ? detailRows(world.trace, forest, selectedFold(state, world), world.guard, width) : [];
	return {...prosePane(state, 'change', [{text: 'Why'}], rows), fold: () => withFocus(state, 'changes')};
};
