import {type Change, drivingAttributes, editedAttributes} from '../../query/changes/change.ts';
import type {Counts} from '../../query/changes/plan.ts';
import type {Applied, Fate} from '../../query/changes/progress.ts';
import type {Action, Reason, ReasonKind, ReplaceOrder} from '../../store/facts/plans.ts';
import type {Line, Span, Tone} from '../../terminal/cells.ts';
import {dim, spans} from '../row.ts';
import {number, stateMarks} from '../words.ts';

const tones: Record<keyof Counts, Tone> = {
	replace: 'bad',
	delete: 'bad',
	forget: 'warn',
	update: 'warn',
	create: 'good',
	read: 'info',
	move: 'info',
	import: 'info',
};

/** The longest word of an action. */
export const actionWidth = 'replace'.length;

/** A change's action as a word. One that leaves the object as it is, is a move or an import. */
export function actionSpan({action, movedFrom}: Pick<Change, 'action' | 'movedFrom'>): Span {
	const idle = movedFrom ? 'move' : 'import';
	const word = action === 'none' ? idle : action;
	return {text: word, tone: tones[word]};
}

/** Such as `3 to replace, 1 to update`. */
export function countSpans(counts: Counts): Line {
	const parts = (Object.keys(tones) as (keyof Counts)[])
		.filter(word => counts[word] > 0)
		.map(word => ({text: `${number(counts[word])} to ${word}`, tone: tones[word]}));
	return parts.flatMap((part, index) => spans(index > 0 && dim(', '), part));
}

export const passives: Record<Action, string> = {
	replace: 'replaced',
	delete: 'deleted',
	forget: 'forgotten',
	update: 'updated',
	create: 'created',
	read: 'read only at apply',
	none: 'left as it is',
};

export const orderWords: Record<ReplaceOrder, string> = {
	'delete first': 'the old object is deleted first',
	'create first': 'the new object is created first',
	'keeps old': 'the old object is forgotten, not deleted',
};

export const fateMarks: Record<Fate, Span> = {
	...stateMarks,
	'half done': {text: '▲', tone: 'warn'},
	begun: stateMarks.running,
};

export function fateWords({action}: Change, {fate, hasDeleted}: Applied): string {
	if (fate === 'begun') return 'begun; the log does not show it complete';
	if (action !== 'replace' || (fate !== 'failed' && fate !== 'half done')) return fate;
	if (hasDeleted) return `${fate}: the old object is gone, and the new one is not complete`;
	return fate === 'failed' ? fate : `${fate}: the new object exists, and so does the old one`;
}

const mostNamed = 3;

export function nameList(names: readonly string[], most = mostNamed): string {
	if (names.length <= most + 1) return names.join(', ');
	return `${names.slice(0, most).join(', ')} and ${names.length - most} more`;
}

const fixedWords: Record<ReasonKind, string> = {
	triggered: 'replace_triggered_by',
	requested: 'asked for with -replace',
	tainted: 'tainted',
	forced: 'an attribute forces replacement',
	'inherited order': 'inherits create_before_destroy',
	'block removed': 'its block was removed',
	'key removed': 'its key left count or for_each',
	'module removed': 'its module instance was removed',
	deposed: 'left over from a replacement',
	destroy: 'the plan is to destroy',
	'unknown arguments': 'put off until apply: an argument is unknown',
	'dependency changes': 'put off until apply: its dependency changes',
	check: 'read again for a check block',
	drift: 'changed outside Terraform',
	'deleted outside': 'deleted outside Terraform',
	new: 'new',
};

/** `most` bounds a list of attributes. */
export function reasonWords(
	{kind, other, attributes = [], isInferred}: Reason,
	change?: Change,
	most?: number,
): string {
	const names = nameList(attributes, most);
	const [is, forces] = attributes.length > 1 ? ['are', 'force'] : ['is', 'forces'];
	if (kind === 'forced' && change && names) {
		const isUnknown = drivingAttributes(change).every(attribute => attribute.isUnknown);
		return isUnknown ? `${names} ${is} not known until apply` : `${names} ${forces} replacement`;
	}
	if (kind === 'drift' && names) return `${names} ${fixedWords.drift}`;
	if (kind === 'inherited order' && other) return `${fixedWords[kind]} from ${other.name}`;
	return fixedWords[kind] + (isInferred ? ' (inferred)' : '');
}

export const untold = 'the log does not tell which attribute forces it';

/** Whether it is a replacement for which no line gives the reason. */
export const isUntold = ({action, reasons}: Change) =>
	action === 'replace' && reasons.every(({kind}) => kind === 'inherited order' || kind === 'drift');

export function editWords(change: Change, most?: number): string | undefined {
	const driving = change.action === 'update' || isUntold(change) ? editedAttributes(change) : [];
	const names = nameList(
		driving.map(({name}) => name),
		most,
	);
	const [is, changes] = driving.length > 1 ? ['are', 'change'] : ['is', 'changes'];
	if (!names) return undefined;
	return driving.every(({isUnknown}) => isUnknown) ? `${names} ${is} not known until apply` : `${names} ${changes}`;
}

/** All that is known of why, in brief. It holds names, and no value. `movedFrom` stands in for the change's own. */
export function whyWords(change: Change, movedFrom = change.movedFrom): string[] {
	const {reasons, imported, action, order} = change;
	const isInherited = reasons.some(({kind}) => kind === 'inherited order');
	return [
		reasons.some(({kind}) => kind === 'drift') ? undefined : editWords(change),
		...reasons.map(reason => reasonWords(reason, change)),
		order === 'create first' && !isInherited ? 'create_before_destroy' : undefined,
		order === 'keeps old' ? orderWords[order] : undefined,
		movedFrom && `${action === 'none' ? '' : 'moved '}from ${movedFrom}`,
		imported && (action !== 'none' || movedFrom) ? 'imported' : undefined,
	].filter(words => words !== undefined);
}
