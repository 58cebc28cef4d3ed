import type {Change} from '../../query/changes/change.ts';
import {notableDifferences} from '../../query/changes/culprits.ts';
import {differencesAt} from '../../query/changes/evidence/reasons.ts';
import {chainTo, type Forest, forestOf} from '../../query/changes/forest.ts';
import {type Fold, foldOf, foldsOf} from '../../query/changes/outline.ts';
import {changesAt, countsOf, movedAway, planOf} from '../../query/changes/plan.ts';
import {type Applied, appliedIn} from '../../query/changes/progress.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {lineWidth} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {
	bold,
	capped,
	cutName,
	dim,
	indented,
	lineNote,
	linked,
	nameSpans,
	type Part,
	type Row,
	row,
	spans,
} from '../row.ts';
import {count, number} from '../words.ts';
import {foldRows} from './fold-rows.ts';
import {
	actionSpan,
	countSpans,
	editWords,
	fateMarks,
	fateWords,
	isUntold,
	nameList,
	orderWords,
	reasonWords,
	untold,
	whyWords,
} from './words.ts';

const mostListed = 8;
const mostInstances = 100;
const mostAttributes = 12;

const cited = (line: number | undefined, ...parts: Part[]) =>
	linked({line}, ...parts, line !== undefined && lineNote(line));

/** How a story is told: in how many columns, and whether the rows before these have said how the node ended. */
export type StoryOptions = {guard: Guard; width?: number; hasEnding?: boolean};

const usualWidth = 80;
const indent = 2;

const fittingOf = ({width}: StoryOptions) => ({width: (width ?? usualWidth) - indent, isOnScreen: width !== undefined});

/** What a run planned for a node, why, and what came of it. Empty where the log says nothing of that. */
export function plannedRows(trace: Trace, run: Run, node: Node, telling: StoryOptions): Row[] {
	const plan = planOf(trace, run);
	const changes = changesAt(trace, run, node);
	const [first] = changes;
	const moved = capped(movedAway(trace, run, node.address.instance), mostListed, change =>
		linked({node: change.node, line: change.line}, 'Moved to ', nameSpans(change.node.name)),
	);
	if (!plan || !first) return [...moved, ...differenceRows(trace, run, node, changes)];
	const forest = forestOf(trace, plan);
	if (changes.length === 1) return [...moved, ...changeDetail(trace, forest, first, telling)];
	return [
		...moved,
		row(bold('Planned: '), countSpans(countsOf(changes))),
		...indented([...instanceRows(trace, forest, changes, telling), ...differenceRows(trace, run, node, changes)]),
		...chainRows(forest, first, telling),
	];
}

/** The first of a fold's changes in full, and then all of them, with names cut to `width`. */
export function foldDetail(trace: Trace, forest: Forest, {changes}: Fold, guard: Guard, width: number): Row[] {
	const [first] = changes;
	const applied = appliedIn(trace, forest.plan);
	const instanceRow = (change: Change) => {
		const {node, line} = change;
		const fate = applied.get(change)?.fate;
		const start = spans('  ', fate && [fateMarks[fate], {text: ' '}]);
		return linked({node, line}, start, cutName(nameSpans(guard.name(node.name)), width - lineWidth(start)));
	};
	const others = [row(bold(count(changes.length, 'instance'))), ...capped(changes, mostInstances, instanceRow)];
	return [
		linked({node: first.node, line: first.line}, cutName(nameSpans(guard.name(first.node.name), 'bold'), width)),
		...changeDetail(trace, forest, first, {guard, width}),
		...(changes.length > 1 ? others : []),
	];
}

/** Like instances as one row. A story lists them with their states anyway, so there a row must have more to say. */
function instanceRows(trace: Trace, forest: Forest, changes: readonly Change[], telling: StoryOptions): Row[] {
	const {guard, hasEnding} = telling;
	const folds = foldsOf(forest, changes);
	if (hasEnding && folds.length === 1 && folds.every(({changes: [first]}) => whyWords(first).length === 0)) return [];
	const applied = hasEnding ? new Map() : appliedIn(trace, forest.plan);
	const hidden = folds.slice(mostListed).reduce((sum, fold) => sum + fold.changes.length, 0);
	return [
		...foldRows(forest, folds.slice(0, mostListed), applied, guard, fittingOf(telling)),
		...(hidden > 0 ? [row(dim(`… and ${number(hidden)} more`))] : []),
	];
}

/** One change in full: its action, its reasons, its fate, its chain of causes and what follows from it. */
function changeDetail(trace: Trace, forest: Forest, change: Change, telling: StoryOptions): Row[] {
	const {line, order, reasons, movedFrom, imported, isInferred} = change;
	const applied = appliedIn(trace, forest.plan).get(change);
	const edit = editWords(change, mostAttributes);
	const {size} = forest.weightOf(change);
	const facts = [
		...(edit ? [cited(change.shownLine, edit)] : []),
		...(isUntold(change) ? [row(dim(untold))] : []),
		...reasons.map(reason => cited(reason.line, reasonWords(reason, change, mostAttributes))),
		...(movedFrom ? [row('moved from ', nameSpans(movedFrom))] : []),
		...(imported
			? [cited(imported.line, imported.id === undefined ? 'imported' : `imported from "${imported.id}"`)]
			: []),
		...(applied && isNews(change, applied, telling)
			? [cited(applied.line, fateMarks[applied.fate], ` ${fateWords(change, applied)}`)]
			: []),
		...differenceRows(trace, forest.plan.run, change.node, [change]),
		...(size > 1 ? [row(`${number(size - 1)} more ${size === 2 ? 'change follows' : 'changes follow'} from it`)] : []),
	];
	return [
		cited(
			line,
			bold('Planned: '),
			actionSpan(change),
			order && `; ${orderWords[order]}`,
			isInferred && dim(' (inferred)'),
		),
		...indented(facts),
		...chainRows(forest, change, telling),
	];
}

/** What is left of a replacement that stopped is worth telling, even to a reader who knows that it stopped. */
function isNews(change: Change, applied: Applied, {hasEnding}: StoryOptions): boolean {
	if (applied.fate === 'done') return false;
	return !hasEnding || (applied.fate !== 'begun' && fateWords(change, applied) !== applied.fate);
}

function chainRows(forest: Forest, change: Change, telling: StoryOptions): Row[] {
	const cause = forest.causeOf(change);
	if (!cause) return [];
	const chain = chainTo(forest, change);
	const isInferred = chain.some(link => forest.causeOf(link)?.isInferred);
	// A long chain keeps its root and its last steps.
	const skipped = Math.max(0, chain.length - mostListed);
	const folds = chain.toSpliced(1, skipped).map((link, depth) => foldOf(forest, link, depth));
	// Its own reasons stand above.
	const isTold = (each: Change) => each === change;
	const rows = foldRows(forest, folds, new Map(), telling.guard, {...fittingOf(telling), isTold});
	const afterRoot = rows.findIndex(({node}) => node !== chain[0]?.node);
	const gap = skipped > 0 ? [row(dim(`… ${count(skipped, 'step')}`))] : [];
	const alike = `${number(cause.among)} instances of ${cause.change.node.address.config} change`;
	const doubt = cause.among > 1 ? [row(dim(`${alike}, and the log does not tell which it refers to.`))] : [];
	return [
		cited(cause.line, bold('Because of'), isInferred && dim(' (inferred from references)')),
		...indented([...rows.toSpliced(afterRoot, 0, ...gap), ...doubt]),
	];
}

/** Attributes that the provider returned changed. Those that a change gives as its reason are told with it. */
function differenceRows(trace: Trace, run: Run, node: Node, changes: readonly Change[]): Row[] {
	const told = new Set(changes.length === 1 ? changes.flatMap(({reasons}) => reasons.map(({line}) => line)) : []);
	const differences = notableDifferences(trace, run, node).filter(({line}) => !told.has(line));
	return capped(differences, mostListed, ({node: own, line, attributes, when}) =>
		cited(
			line,
			own.name !== node.address.instance && [...nameSpans(own.name), {text: ': '}],
			nameList(attributes, mostAttributes),
			when === 'refresh' ? ' came back from the refresh unlike the state' : ' came back from the apply unlike the plan',
		),
	);
}

/** The same facts as JSON. */
export function plannedJson(trace: Trace, run: Run, node: Node) {
	const plan = planOf(trace, run);
	const forest = plan && forestOf(trace, plan);
	return {
		changes: changesAt(trace, run, node).map(change => ({
			address: change.node,
			action: change.action,
			line: change.line,
			cause: forest?.causeOf(change)?.change.node,
		})),
		movedTo: movedAway(trace, run, node.address.instance).map(change => change.node),
		differences: differencesAt(trace, run, node).map(({node: address, ...rest}) => ({address, ...rest})),
	};
}
