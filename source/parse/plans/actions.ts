import type {Planned} from '../../store/facts/plans.ts';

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
