import type {Change} from '../../query/changes/change.ts';
import {differencesAt} from '../../query/changes/evidence/reasons.ts';
import {chainTo, type Forest, forestOf} from '../../query/changes/forest.ts';
import {type Fold, foldOf} from '../../query/changes/outline.ts';
import {changesAt, movedAway, planOf} from '../../query/changes/plan.ts';
import {appliedIn} from '../../query/changes/progress.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {lineWidth} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {bold, capped, cutName, dim, indented, linked, nameSpans, type Part, type Row, row, spans} from '../row.ts';
import {count, number} from '../words.ts';
import {foldRows} from './fold-rows.ts';
import {
	actionSpan,
	editWords,
	fateMarks,
	fateWords,
	isUntold,
	nameList,
	orderWords,
	reasonWords,
	untold,
} from './words.ts';

const mostListed = 8;
const mostInstances = 100;
const mostAttributes = 12;

const cited = (line: number | undefined, ...parts: Part[]) =>
	linked({line}, ...parts, line !== undefined && dim(` · line ${line}`));

/** What a run planned for a node, why, and what came of it. Empty where the log says nothing of that. */
export function plannedRows(trace: Trace, run: Run, node: Node, guard: Guard): Row[] {
	const plan = planOf(trace, run);
	const changes = changesAt(trace, run, node);
	const [first] = changes;
	const moved = capped(movedAway(trace, run, node.address.instance), mostListed, change =>
		linked({node: change.node, line: change.line}, 'Moved to ', nameSpans(change.node.name)),
	);
	const differences = differenceRows(trace, run, node, changes);
	if (!plan || !first) return [...moved, ...differences];
	const forest = forestOf(trace, plan);
	if (changes.length === 1) return [...moved, ...changeDetail(trace, forest, first, guard), ...differences];
	return [
		...moved,
		row(bold('Planned: '), count(changes.length, 'change')),
		...instanceRows(trace, forest, changes, guard),
		...chainRows(forest, first, guard),
		...differences,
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
		...changeDetail(trace, forest, first, guard),
		...differenceRows(trace, forest.plan.run, first.node, [first]),
		...(changes.length > 1 ? others : []),
	];
}

function instanceRows(trace: Trace, forest: Forest, changes: readonly Change[], guard: Guard): Row[] {
	const folds = changes.slice(0, mostListed).map(change => foldOf(forest, change));
	const rest = changes.length > mostListed ? [row(dim(`… and ${number(changes.length - mostListed)} more`))] : [];
	return indented([...foldRows(forest, folds, appliedIn(trace, forest.plan), guard), ...rest]);
}

/** One change in full: its action, its reasons, its fate, its chain of causes and what follows from it. */
function changeDetail(trace: Trace, forest: Forest, change: Change, guard: Guard): Row[] {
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
		...(applied && applied.fate !== 'done'
			? [cited(applied.line, fateMarks[applied.fate], ` ${fateWords(change, applied)}`)]
			: []),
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
		...chainRows(forest, change, guard),
	];
}

function chainRows(forest: Forest, change: Change, guard: Guard): Row[] {
	const cause = forest.causeOf(change);
	if (!cause) return [];
	const chain = chainTo(forest, change);
	const isInferred = chain.some(link => forest.causeOf(link)?.isInferred);
	// A long chain keeps its root and its last steps.
	const skipped = Math.max(0, chain.length - mostListed);
	const folds = chain.toSpliced(1, skipped).map((link, depth) => foldOf(forest, link, depth));
	const rows = foldRows(forest, folds, new Map(), guard);
	const gap = skipped > 0 ? [row(dim(`… ${count(skipped, 'step')}`))] : [];
	const alike = `${number(cause.among)} instances of ${cause.change.node.address.config} change`;
	const doubt = cause.among > 1 ? [row(dim(`${alike}, and the log does not tell which it refers to.`))] : [];
	return [
		cited(cause.line, bold('Because of'), isInferred && dim(' (inferred from references)')),
		...indented([...rows.toSpliced(1, 0, ...gap), ...doubt]),
	];
}

/** Attributes that the provider returned changed. Those that a change gives as its reason are told with it. */
function differenceRows(trace: Trace, run: Run, node: Node, changes: readonly Change[]): Row[] {
	const told = new Set(changes.length === 1 ? changes.flatMap(({reasons}) => reasons.map(({line}) => line)) : []);
	const differences = differencesAt(trace, run, node).filter(({line}) => !told.has(line));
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
