import type {Entry} from '../../log/entry.ts';
import type {ShownAttribute} from '../../store/facts/plans.ts';
import {detached} from '../../store/node.ts';
import {fromOldId} from '../../terraform/address.ts';
import type {Context} from '../context.ts';
import {type Rules, restOf} from '../rules.ts';
import {addAttribute, type Verb} from './actions.ts';

const heading = /^(CREATE|UPDATE|DESTROY|DESTROY\/CREATE): (\S+)/;
const attribute = /^([\w-]+)\S*: +(["<].*) => (.*)$/;
const verbs: Record<string, Verb> = {
	CREATE: {action: 'create'},
	UPDATE: {action: 'update'},
	DESTROY: {action: 'delete'},
	'DESTROY/CREATE': {action: 'replace'},
};

/** An attribute's line as Terraform 0.11 and older write it: `ami: "a" => "b" (forces new resource)`. */
export function oldAttributeIn(text: string): ShownAttribute | undefined {
	const [, name, before, after = ''] = attribute.exec(text) ?? [];
	if (!name || before === after) return undefined;
	return {
		name: detached(name),
		// The id of a replaced object always bears the mark.
		forcesReplacement: name !== 'id' && after.endsWith('(forces new resource)'),
		isUnknown: /^"?(?:<computed>|\$\{)/.test(after),
	};
}

/** Through 0.11, the apply graph's builder prints each module's whole diff. */
export function oldDiffRules(context: Context): Rules {
	const {plan} = context.run;

	function take(text: string, line: number): boolean {
		const [, word = '', id = ''] = heading.exec(text) ?? [];
		const verb = verbs[word];
		if (verb) plan.listedLocally.push({line, address: detached(fromOldId(id)), ...verb, attributes: []});
		const changed = verb ? undefined : oldAttributeIn(text);
		const latest = plan.listedLocally.at(-1);
		if (changed && latest) addAttribute(latest.attributes, changed);
		return verb !== undefined || changed !== undefined;
	}

	return {
		'DiffTransformer: starting': () => {
			plan.listedLocally = [];
		},
		'DiffTransformer: Module: ': (entry: Entry, rest: number) => {
			take(restOf(entry, rest), entry.line);
			context.body = {line: next => take(next.content, next.line), end() {}};
		},
	};
}
