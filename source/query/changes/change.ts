import type {Action, Import, Planned, Reason, ShownAttribute} from '../../store/facts/plans.ts';
import type {Node} from '../../store/node.ts';
import {inNaturalOrder} from '../natural-order.ts';

/** An action as one source gives it. */
export type Sighted = Planned & {
	/** No line names the action: it is deduced from the nodes of the apply graph. */
	isInferred?: boolean;
	/** Missing where the log does not say which attributes change. */
	attributes?: ShownAttribute[];
	/** Where the console shows it. */
	shownLine?: number;
};

/** Where the actions come from. `traces` are what a log below trace level, or of Terraform 0.11, leaves of a plan. */
export type PlanSource = 'plan walk' | 'saved plan' | 'console' | 'traces';

export type Sightings = {
	source: PlanSource;
	/** With the instances that stay as they are, where the source has them. */
	all: Sighted[];
	/** Planning failed or was cut off, or only begun changes are logged. */
	isPartial: boolean;
	/** Instances that may change, in a way that the log does not tell. */
	unsure: Node[];
};

/** What a plan does to one object. */
export type Change = Sighted & {
	/** The most telling first. */
	reasons: Reason[];
	movedFrom: string | undefined;
	imported: Import | undefined;
};

/** From the most destructive to the least. */
export const actions: readonly Action[] = ['replace', 'delete', 'forget', 'update', 'create', 'read', 'none'];

export const isDestructive = ({action, order}: Planned) =>
	action === 'delete' || (action === 'replace' && order !== 'keeps old');

/** Tells the objects of one plan apart. */
export const objectKey = ({node, deposed}: Planned) => (deposed ? `${node.name} ${deposed}` : node.name);

export const reasonOf = ({reasons}: Change, kind: Reason['kind']) => reasons.find(reason => reason.kind === kind);

/** Beside an edit, what becomes unknown is mostly what the provider computes from it, as the id always is. */
export function editedAttributes({attributes = []}: Sighted): ShownAttribute[] {
	const known = attributes.filter(({isUnknown}) => !isUnknown);
	return known.length > 0 ? known : attributes.filter(({name}) => name !== 'id');
}

/** The attributes that force a replacement, or that call for an update. The console does not always mark the first. */
export function drivingAttributes(change: Sighted): ShownAttribute[] {
	if (change.action === 'update') return editedAttributes(change);
	return change.action === 'replace' ? (change.attributes ?? []).filter(each => each.forcesReplacement) : [];
}

/** By action, and then by address, with `web[2]` before `web[10]`. */
export function inOrder(changes: readonly Change[]): Change[] {
	return inNaturalOrder(changes, ({action, node}) => `${actions.indexOf(action)} ${node.name}`);
}
