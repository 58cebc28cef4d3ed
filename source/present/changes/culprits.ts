import type {Culprit} from '../../query/changes/culprits.ts';
import {chainTo, forestOf} from '../../query/changes/forest.ts';
import {planOf} from '../../query/changes/plan.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {portableAddress} from '../../terraform/address.ts';
import {dim, linked, type Row} from '../row.ts';
import {nameList, passives} from './words.ts';

type Statement = {resource: Node | undefined; attributes?: string[]; message: string; line: number};

function statementsOf(trace: Trace, run: Run, culprit: Culprit): Statement[] {
	if (culprit.kind === 'inconsistent dependency') {
		return culprit.surprises.map(({node, attributes, line}) => ({
			resource: node,
			attributes,
			message: `It depends on ${node.name}, whose ${nameList(attributes)} came back from the apply unlike the plan.`,
			line,
		}));
	}
	if (culprit.kind === 'creates first') {
		const {inherited, change} = culprit;
		const source = inherited?.other ? `, which it inherits from ${inherited.other.name}` : '';
		const message = `Its replacement is created while the old object exists, under create_before_destroy${source}.`;
		return [{resource: inherited?.other, message, line: (inherited ?? change).line}];
	}
	const {provider, change, line} = culprit;
	const plan = planOf(trace, run);
	const [root = change] = plan ? chainTo(forestOf(trace, plan), change) : [];
	const because = root === change ? '' : ` since ${root.node.name} is ${passives[root.action]}`;
	const origin = `${change.node.name}, which is ${passives[change.action]}${because}`;
	const name = portableAddress(provider.name);
	const message = `${name} is configured from ${origin}, so its settings may not be known yet.`;
	return [{resource: change.node, message, line}];
}

/** Says which other resource is behind an error. It holds names and no value, so it is fit to share. */
export function culpritRows(trace: Trace, run: Run, culprit: Culprit): Row[] {
	return statementsOf(trace, run, culprit).map(({resource, message, line}) =>
		linked({node: resource, line}, message, dim(` (inferred) · line ${line}`)),
	);
}

export function culpritJson(trace: Trace, run: Run, culprit: Culprit) {
	return statementsOf(trace, run, culprit).map(statement => ({kind: culprit.kind, ...statement, inferred: true}));
}
