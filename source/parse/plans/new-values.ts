import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import {closingQuote} from '../../log/quotes.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {type Rules, restOf} from '../rules.ts';
import {addReason} from './reason-rules.ts';

const produced = Bytes.of('" produced an unexpected new value for ');
const newValue = /^(.+?)( during refresh|, but we are tolerating it)/;
const preamble = 'The following problems may be the cause';
/** A path is cut at its first key, which may be the user's data. */
const problem = /^- \.([\w-]+(?:\.[\w-]+|\[\d+\])*)[^:]{0,500}: (.*)/;
const gone = /^- root (?:object|resource) was present, but now absent/i;
const empty = String.raw`(?:null|cty\.(?:StringVal\(""\)|False|NumberIntVal\(0\)|\w+Empty\b.*|NullVal\(.*))`;
/** The legacy SDK cannot tell an unset attribute from an empty one, so it reports this of nearly every resource. */
const routine = new RegExp(`^was ${empty}, but now ${empty}$`);

/** Rules for the warnings that a provider returned something other than what Terraform held or had planned. */
export function newValueRules(context: Context): Rules {
	const {run, store} = context;

	function onWarning(entry: Entry, rest: number): void {
		const nameEnd = closingQuote(entry.bytes, rest - 1, entry.end);
		if (!entry.bytes.has(nameEnd, produced)) return;
		const [first = '', ...more] = restOf(entry, nameEnd + produced.length).split('\n');
		const [, address = '', occasion] = newValue.exec(first) ?? [];
		if (!occasion) return;
		const attributes: string[] = [];
		const {line} = entry;
		if (occasion === ' during refresh') addReason(context, address, {kind: 'drift', line, attributes});
		else run.plan.surprises.push({line, time: context.timeOf(entry), node: store.nodes.intern(address), attributes});

		/** Returns whether a line belongs to the warning. */
		function take(text: string): boolean {
			const [, name, difference = ''] = problem.exec(text) ?? [];
			if (name && !routine.test(difference) && !attributes.includes(name)) attributes.push(detached(name));
			if (gone.test(text)) addReason(context, address, {kind: 'deleted outside', line});
			return name !== undefined || gone.test(text) || text.startsWith(preamble);
		}

		for (const text of more) take(text.trim());
		context.body = {line: next => take(next.content), end() {}};
	}

	return {'Provider "': onWarning};
}
