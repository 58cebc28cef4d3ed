import {type Change, drivingAttributes, reasonOf} from '../../query/changes/change.ts';
import {type Forest, forestOf} from '../../query/changes/forest.ts';
import {type Fold, flatListOf, outlineOf} from '../../query/changes/outline.ts';
import {lastPlans} from '../../query/changes/plan.ts';
import {appliedIn} from '../../query/changes/progress.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {wrapLine} from '../../terminal/cells.ts';
import type {Answer} from '../answer.ts';
import {Guard} from '../guard.ts';
import {code, fenced} from '../markdown.ts';
import {blank, bold, dim, type Row, row} from '../row.ts';
import {count, runTitle} from '../words.ts';
import {foldRows} from './fold-rows.ts';
import {planJson, planRows} from './headline.ts';
import {laterRunsNote, noPlanWords, planNotes} from './notes.ts';
import {isUntold, untold, whyWords} from './words.ts';

/** A comment on GitHub holds 65,536 characters. */
const mostPosted = 300;
const noteWidth = 80;

export const foldsIn = (forest: Forest, isFlat: boolean) => (isFlat ? flatListOf(forest) : outlineOf(forest));

export function legendOf(forest: Forest, folds: readonly Fold[]): string | undefined {
	const inferred = folds.some(({depth, changes: [change]}) => depth > 0 && forest.causeOf(change)?.isInferred);
	return inferred ? '└╌ the cause is inferred from references   └─ a line names it' : undefined;
}

/** The last plan of the runs, or under Terragrunt that of each unit. */
export function changesAnswer(trace: Trace, runs: readonly Run[], isFlat: boolean, guard: Guard): Answer {
	const forests = lastPlans(trace, runs).map(plan => forestOf(trace, plan));
	const notesOn = (forest: Forest) => [laterRunsNote(runs, forest.plan) ?? [], planNotes(forest)].flat();
	return {
		rows() {
			if (forests.length === 0) return [row(noPlanWords(runs))];
			return forests.flatMap((forest, index) => [
				...(index > 0 ? [blank] : []),
				...forestRows(trace, forest, notesOn(forest), isFlat, guard),
			]);
		},
		json: () => ({
			changes: forests.flatMap(forest => changesJson(trace, forest)),
			plans: forests.map(forest => ({
				unit: forest.plan.run.unit || undefined,
				line: forest.plan.run.start.line,
				source: forest.plan.source,
				...planJson(trace, forest.plan.run),
				notKnown: forest.plan.unsure,
				notes: notesOn(forest),
			})),
		}),
		formats: {
			markdown: () =>
				forests.length === 0
					? `${noPlanWords(runs)}\n`
					: forests.map(forest => post(trace, forest, notesOn(forest), isFlat)).join('\n'),
		},
	};
}

function forestRows(trace: Trace, forest: Forest, caveats: string[], isFlat: boolean, guard: Guard): Row[] {
	const {plan} = forest;
	const {runs} = trace.store;
	const folds = foldsIn(forest, isFlat);
	const notes = [legendOf(forest, folds) ?? [], caveats].flat();
	const which = runs.length > 1 ? `Run ${runs.indexOf(plan.run) + 1} of ${runs.length}` : trace.name;
	return [
		row(bold(`${which}: ${runTitle(plan.run)}`)),
		...planRows(trace, plan.run),
		...(folds.length > 0 ? [blank, ...foldRows(forest, folds, appliedIn(trace, plan), guard)] : []),
		...(notes.length > 0
			? [blank, ...notes.flatMap(note => wrapLine([dim(guard.text(note))], noteWidth).map(line => row(line)))]
			: []),
	];
}

/** Fit for a pull request: addresses, actions and attributes' names, masked even where the user reveals secrets. */
function post(trace: Trace, forest: Forest, notes: string[], isFlat: boolean): string {
	const guard = new Guard(false);
	const {plan} = forest;
	const folds = foldsIn(forest, isFlat);
	const shown = folds.slice(0, mostPosted);
	const hidden = folds.slice(mostPosted).reduce((sum, {changes}) => sum + changes.length, 0);
	const legend = legendOf(forest, shown);
	const rows = [
		...planRows(trace, plan.run),
		...(shown.length > 0 ? [blank, ...foldRows(forest, shown, appliedIn(trace, plan), guard)] : []),
		...(hidden > 0 ? [row(`… and ${count(hidden, 'more change')}`)] : []),
		...(legend ? [blank, row(legend)] : []),
	];
	return [
		`### Changes: ${code(guard.text(runTitle(plan.run)))}\n`,
		fenced(guard.plain(rows)),
		...notes.map(note => `> ${guard.text(note)}\n`),
	].join('\n');
}

function attributeNames(change: Change): string[] {
	const shown = change.action === 'update' ? (change.attributes ?? []) : drivingAttributes(change);
	return shown.length > 0 ? shown.map(({name}) => name) : (reasonOf(change, 'drift')?.attributes ?? []);
}

function changesJson(trace: Trace, forest: Forest) {
	const applied = appliedIn(trace, forest.plan);
	return outlineOf(forest)
		.flatMap(({changes}) => changes)
		.map(change => {
			const cause = forest.causeOf(change);
			return {
				address: change.node,
				action: change.action,
				order: change.order,
				deposed: change.deposed,
				reason: [...(isUntold(change) ? [untold] : []), ...whyWords(change)].join('; ') || undefined,
				reasons: change.reasons.map(({kind, line, other, attributes, isInferred = false}) => ({
					kind,
					line,
					resource: other,
					attributes,
					inferred: isInferred,
				})),
				cause: cause?.change.node,
				causeLine: cause?.line,
				causeAmong: cause?.among,
				attributes: attributeNames(change),
				movedFrom: change.movedFrom,
				imported: change.imported !== undefined,
				importId: change.imported?.id,
				applied: applied.get(change)?.fate,
				unit: forest.plan.run.unit || undefined,
				line: change.line,
				inferred: Boolean(change.isInferred || cause?.isInferred),
			};
		});
}
