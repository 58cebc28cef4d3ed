import {Level} from '../../log/entry.ts';
import type {Forest} from '../../query/changes/forest.ts';
import type {Plan} from '../../query/changes/plan.ts';
import {recordCommand} from '../../record/hint.ts';
import type {Run} from '../../store/facts/run.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {count} from '../words.ts';
import {isUntold, nameList} from './words.ts';

const recording = recordCommand('terraform plan');

/** What the log cannot tell of a plan. */
export function planNotes(forest: Forest): string[] {
	const {changes, source, isPartial, unsure, planner} = forest.plan;
	const notes: string[] = [];
	if (isPartial) notes.push('The log holds only a part of this plan, so more may change.');
	if (source === 'traces' && planner.level > Level.trace)
		notes.push('Only a trace log lists the plan. This is what the other lines show of it.');
	if (changes.some(({isInferred, action}) => isInferred && action === 'update'))
		notes.push('An inferred update may be the creation of an object that was deleted outside, or only a check.');
	if (unsure.length > 0) {
		const names = nameList(unsure.map(({name}) => name));
		notes.push(
			`The log does not tell what, if anything, is planned for ${count(unsure.length, 'instance')}: ${names}.`,
		);
	}
	if (source === 'saved plan') notes.push('This applies a saved plan. Most reasons are in the log of the plan itself.');
	if (planner.records === 0 && changes.length > 1)
		notes.push(
			'Console output has no references between resources, so no cause is known here. ' +
				`"${recording}" records them.`,
		);
	else if (changes.some(change => isUntold(change) && !change.attributes))
		notes.push(
			`Only the console tells what forces a replacement, or that an object is tainted. "${recording}" records it.`,
		);
	return notes;
}

const mayPlan = ({command}: Run) => command === undefined || ['plan', 'apply', 'destroy'].includes(command);

/** A reader takes the plan that is shown for the latest. */
export function laterRunsNote(runs: readonly Run[], {run}: Plan): string | undefined {
	const later = runs.slice(runs.indexOf(run) + 1).filter(other => other.unit === run.unit && mayPlan(other));
	if (later.length === 0) return undefined;
	return `This is the last plan in the log, but ${count(later.length, 'later run')} may have planned otherwise.`;
}

/** Why there is no plan to show. */
export function noPlanWords(runs: readonly Run[]): string {
	if (!runs.some(mayPlan)) return 'No run here makes or applies a plan.';
	if (runs.some(run => run.level === Level.trace && capabilitiesOf(run).logsSlots))
		return 'The log shows no plan: it fails or ends before one is made.';
	return `The log does not show what is planned. "${recording}" records the whole plan.`;
}
