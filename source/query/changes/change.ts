import type {Action, Import, Planned, Reason, ShownAttribute} from '../../store/facts/plans.ts';

/** An action as one source gives it. */
export type Sighted = Planned & {
	/** No line names the action: it is deduced from the nodes of the apply graph. */
	isInferred?: boolean;
	/** Missing where the log does not say which attributes change. */
	attributes?: ShownAttribute[];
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

/** The attributes that force a replacement, or else those that differ. */
export function drivingAttributes({action, attributes = []}: Sighted): ShownAttribute[] {
	if (action === 'replace') return attributes.filter(({forcesReplacement}) => forcesReplacement);
	if (action !== 'update') return [];
	// Beside an edit, what becomes unknown is mostly what the provider computes from it.
	const known = attributes.filter(({isUnknown}) => !isUnknown);
	return known.length > 0 ? known : attributes;
}

let collator: Intl.Collator | undefined;

/** `web[2]` comes before `web[10]`. */
export function byNaturalOrder(a: Planned, b: Planned): number {
	collator ??= new Intl.Collator('en', {numeric: true});
	return collator.compare(a.node.name, b.node.name);
}
