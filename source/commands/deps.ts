import {chainAnswer} from '../present/graph/chain.ts';
import {defineCommand, graphFormats, NotFound} from './command.ts';
import {graphFlags, selectorOf} from './select-graph.ts';
import {selectNodes} from './select-node.ts';

export const deps = defineCommand({
	operands: 'NODE',
	does: 'All that a node depends on, or that depends on it',
	about: `A node is an address, or words that fit one address clearly best.`,
	flags: {...graphFlags, reverse: {help: 'What depends on the node'}, raw: {help: 'Every node, with nothing folded'}},
	formats: [...graphFormats, 'targets', 'drawing', 'ascii'],
	examples: ["tftrace deps trace.log 'launch conf'", 'tftrace deps trace.log migration --reverse --format targets'],
	async run({read, flags, guard, operands}) {
		const trace = await read();
		const {step, names, nodes} = selectNodes(trace, selectorOf(flags), operands);
		const [[name = ''], [start = []]] = [names, nodes];
		const named = trace.store.nodes.find(name);
		const instance = named?.address.isResource && named.address.instance !== named.address.config ? named : undefined;
		const direction = flags.reverse ? 'dependents' : 'dependencies';
		const answer = chainAnswer(trace, {step, start, direction, isRaw: flags.raw, instance}, guard);
		// A script that pasted no flags into its command would plan everything.
		if (flags.format === 'targets' && answer.formats?.targets?.() === '')
			throw new NotFound(`The chain of ${name} has no resource for -target to name.`);
		return {answer};
	},
});
