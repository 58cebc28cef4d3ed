import {quote} from 'shell-quote';
import {targetsOf} from '../../query/graph/targets.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';

/** Empty where none of the nodes can be targeted. */
export function targetFlags(trace: Trace, run: Run, nodes: readonly Node[], guard: Guard): string {
	const {addresses, widened} = targetsOf(trace, run, nodes);
	const flags = addresses.map(address => `-target=${shellWord(guard.name(address))}`).join(' ');
	const why = widened.length > 0 ? ' # whole modules: the log lacks their instance keys' : '';
	return flags && `${flags}${why}\n`;
}

export function shellWord(text: string): string {
	return /^[\w./=:,@+-]+$/.test(text) ? text : quote([text]);
}
