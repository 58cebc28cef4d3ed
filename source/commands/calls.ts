import {type CallsQuestion, callsAnswer} from '../present/calls/calls.ts';
import {groupings, orders} from '../query/calls/groups.ts';
import {defineCommand, UsageError, wholeNumber} from './command.ts';
import {runFlag, selectRuns} from './select-graph.ts';
import {nodesInLog, resolveName} from './select-node.ts';

function oneOf<Choice extends string>(choices: readonly [Choice, ...Choice[]], flag: string, given?: string): Choice {
	const choice = given === undefined ? choices[0] : choices.find(each => each === given);
	if (!choice) throw new UsageError(`--${flag} takes one of ${choices.join(', ')}; not "${given}".`);
	return choice;
}

export const calls = defineCommand({
	operands: '',
	does: "Providers' HTTP requests and RPCs, trouble first",
	about: 'Filters combine. No line names the resource behind a call, so that is inferred.',
	flags: {
		run: runFlag,
		node: {value: 'NODE', help: "Keep one resource's calls"},
		match: {value: 'TEXT', help: 'Keep by operation, resource, status or error code'},
		trouble: {help: 'Keep calls that failed or have no answer'},
		line: {value: 'N', help: 'The call on that line, with its headers and bodies'},
		by: {value: 'WHAT', help: 'Group by operation (the default) or resource'},
		sort: {value: 'WHAT', help: 'By trouble (the default), time, calls or first'},
		all: {help: 'List each call too'},
		bodies: {help: 'Give each call with its bodies', notWith: ['all', 'by', 'sort']},
	},
	examples: [
		'tftrace calls trace.log',
		'tftrace calls trace.log --by resource --sort time',
		'tftrace calls trace.log --trouble --bodies --json',
	],
	async run({read, flags, guard}) {
		const line = flags.line === undefined ? undefined : wholeNumber(flags.line, 'line');
		const listing = flags.all ? 'calls' : 'groups';
		const question: CallsQuestion = {
			grouping: oneOf(groupings, 'by', flags.by),
			order: oneOf(orders, 'sort', flags.sort),
			depth: flags.bodies || line ? 'bodies' : listing,
			text: flags.match,
			isTroubleOnly: flags.trouble,
			line,
		};
		const trace = await read();
		if (flags.node !== undefined) {
			const name = resolveName(trace, flags.node);
			const nodes = nodesInLog(trace, name);
			// An instance comes with its block, which stands for all its instances.
			const own = nodes.filter(({address}) => address.instance !== address.config);
			question.nodes = nodes.some(({address}) => address.config === name) ? nodes : own;
		}
		return {answer: callsAnswer(trace, selectRuns(trace, flags), question, guard)};
	},
});
