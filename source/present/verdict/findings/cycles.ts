import {explainLoop} from '../../../query/graph/why.ts';
import type {CycleFinding, RefusedGraph} from '../../../query/verdict/findings/cycles.ts';
import {hopJson, hopRows} from '../../graph/hops.ts';
import {bad, nameSpans} from '../../row.ts';
import {labels, type Telling} from '../telling.ts';

export function tellCycle({step, cycle: {loop, tangled, isShortest}}: CycleFinding): Telling {
	const message = loop.length === 1 ? 'a node depends on itself' : `${loop.length} nodes wait for each other`;
	const tangle = `This is ${isShortest ? 'the shortest' : 'one'} of several loops among ${tangled} nodes.`;
	return {
		kind: 'cycle',
		label: bad('↻ Cycle'),
		message,
		brief: `cycle: ${message}`,
		detail: tangled === loop.length ? undefined : tangle,
		subject: loop.slice(0, 1).flatMap(({name}) => nameSpans(name)),
		rows: ({trace}) => hopRows(explainLoop(trace, step, loop), step, true),
		json: ({trace}) => ({hops: explainLoop(trace, step, loop).map(hopJson)}),
	};
}

export function tellRefusedGraph({isDumpReliable}: RefusedGraph): Telling {
	const detail = isDumpReliable
		? 'Its dump has no loop; Terraform printed the reason on the console.'
		: 'Its dump is too damaged to search for a loop.';
	return {kind: 'error', label: labels.error, message: 'Terraform refused the graph as invalid', detail};
}
