import type {Bytes} from '../../log/bytes.ts';
import type {Planned, ShownAttribute} from '../../store/facts/plans.ts';
import {TextMap} from '../../store/text-map.ts';

export type Verb = Pick<Planned, 'action' | 'order'>;

const verbs = TextMap.of<Verb>([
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
export const verbAt = (bytes: Bytes, start: number, end: number): Verb | undefined => verbs.get(bytes, start, end);

/** An attribute takes several lines where it is a collection or a repeated block, but is listed once. */
export function addAttribute(attributes: ShownAttribute[], attribute: ShownAttribute): void {
	const known = attributes.find(({name}) => name === attribute.name);
	if (!known) attributes.push(attribute);
	else {
		known.forcesReplacement ||= attribute.forcesReplacement;
		known.isUnknown ||= attribute.isUnknown;
	}
}
