import type {Planned, ShownAttribute} from '../../store/facts/plans.ts';

export type Verb = Pick<Planned, 'action' | 'order'>;

const verbs = new Map<string, Verb>([
	['NoOp', {action: 'none'}],
	['Create', {action: 'create'}],
	['Read', {action: 'read'}],
	['Update', {action: 'update'}],
	['Delete', {action: 'delete'}],
	['Forget', {action: 'forget'}],
	['DeleteThenCreate', {action: 'replace', order: 'delete first'}],
	['CreateThenDelete', {action: 'replace', order: 'create first'}],
	['ForgetThenCreate', {action: 'replace', order: 'keeps old'}],
	['CreateThenForget', {action: 'replace', order: 'keeps old'}],
]);

/** Undefined for what changes no object, such as the `Open` of an ephemeral resource. */
export const verbNamed = (name: string): Verb | undefined => verbs.get(name);

/** An attribute takes several lines where it is a collection or a repeated block, but is listed once. */
export function addAttribute(attributes: ShownAttribute[], attribute: ShownAttribute): void {
	const known = attributes.find(({name}) => name === attribute.name);
	if (!known) attributes.push(attribute);
	else {
		known.forcesReplacement ||= attribute.forcesReplacement;
		known.isUnknown ||= attribute.isUnknown;
	}
}
