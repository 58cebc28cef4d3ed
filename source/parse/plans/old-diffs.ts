import type {Entry} from '../../log/entry.ts';
import type {ShownAttribute} from '../../store/facts/plans.ts';
import {detached} from '../../store/node.ts';
import {fromOldId} from '../../terraform/address.ts';
import type {Context} from '../context.ts';
import {type Rules, restOf} from '../rules.ts';
import {withheld} from '../sharing.ts';
import {addAttribute, type Verb} from './actions.ts';

const heading = /^(CREATE|UPDATE|DESTROY|DESTROY\/CREATE): (\S+)/;
const attribute = /^([\w-]+)\S*: +(["<].*) => (.*)$/;
const forcing = ' (forces new resource)';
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
		forcesReplacement: name !== 'id' && after.endsWith(forcing),
		isUnknown: /^"?(?:<computed>|\$\{)/.test(after),
	};
}

/** Its line, without its values. */
export function oldAttributeText({name, isUnknown, forcesReplacement}: ShownAttribute): string {
	return `${name}: "" => ${isUnknown ? '<computed>' : `"${withheld}"`}${forcesReplacement ? forcing : ''}`;
}

/** Through 0.11, the apply graph's builder prints each module's whole diff. */
export function oldDiffRules(context: Context): Rules {
	const {plan} = context.run;

	/** Returns the line without its values, or undefined if it says nothing of a change. */
	function take(text: string, line: number): string | undefined {
		const [words, word = '', id = ''] = heading.exec(text) ?? [];
		const verb = verbs[word];
		if (verb) {
			plan.listedLocally.push({line, address: detached(fromOldId(id)), ...verb, attributes: []});
			return words;
		}
		const changed = oldAttributeIn(text);
		const latest = plan.listedLocally.at(-1);
		if (changed && latest) addAttribute(latest.attributes, changed);
		return changed && oldAttributeText(changed);
	}

	function onLine(entry: Entry, start: number): boolean {
		const fitToShare = take(restOf(entry, start), entry.line);
		if (fitToShare) context.share?.line(entry, entry.bytes.text(entry.start, start) + fitToShare);
		return fitToShare !== undefined;
	}

	return {
		'DiffTransformer: starting': () => {
			plan.listedLocally = [];
		},
		'DiffTransformer: Module: ': (entry, rest) => {
			onLine(entry, rest);
			context.body = {line: next => onLine(next, next.start), end() {}};
		},
	};
}
