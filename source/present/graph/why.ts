import {knownGraphOf} from '../../query/graph/graphs.ts';
import type {Hop} from '../../query/graph/origins.ts';
import type {Why} from '../../query/graph/why.ts';
import type {Trace} from '../../store/trace.ts';
import type {Answer} from '../answer.ts';
import type {Guard} from '../guard.ts';
import {blank, bold, dim, row, warn} from '../row.ts';
import {count, doubtWords, graphTitle} from '../words.ts';
import {subjectOf} from './chain.ts';
import {figureFormats} from './figure.ts';
import {hopFigure, hopJson, hopRows} from './hops.ts';

/** The addresses that a path leads through, with twins as one. */
const stopsOf = (hops: readonly Hop[]) => [...new Set(hops.map(({to}) => to.address.shared))];

function whySentence({from, to, direction, path, direct}: Why): string {
	const [a, b] = [subjectOf(from), subjectOf(to)];
	const hops = direct ?? path;
	const between = stopsOf(hops.filter(({to}) => to.address.isResource)).filter(
		stop => stop !== from[0]?.address.shared && stop !== to[0]?.address.shared,
	);
	// Where each hop leads to a resource, their number says it all.
	const hasPlumbing = between.length < hops.length - 1;
	const via = between.length > 0 && hasPlumbing ? `, by way of ${count(between.length, 'resource')}` : '';
	const how = hops.length === 1 ? 'directly' : `through ${count(hops.length, 'hop')}${via}`;
	if (direction === 'forward') return `${a} waits for ${b} ${how}.`;
	return direction === 'reverse'
		? `${a} does not wait for ${b}. It is the other way round, ${how}.`
		: `Neither of ${a} and ${b} waits for the other.`;
}

export function whyAnswer(trace: Trace, why: Why, guard: Guard): Answer {
	const {step, direction, path, direct} = why;
	const {doubt} = knownGraphOf(trace, step);
	const reduced = [blank, row(dim('After transitive reduction, this path keeps the same order:')), blank];
	// A path that differs only by passing through twins would say the same again.
	const known = new Set([...stopsOf(direct ?? path), path[0]?.from.address.shared]);
	const isDetour = stopsOf(path).some(stop => !known.has(stop));
	return {
		rows: () => [
			row(bold(whySentence(why))),
			row(dim(`From ${graphTitle(trace, step)}`)),
			...(doubt ? [row(warn(doubtWords[doubt]))] : []),
			...(path.length > 0 ? [blank, ...hopRows(direct ?? path, step)] : []),
			...(isDetour ? [...reduced, ...hopRows(path, step)] : []),
		],
		json: () => ({
			graph: graphTitle(trace, step),
			direction,
			path: direction === 'forward' ? path.map(hopJson) : [],
			directPath: direction === 'forward' ? direct?.map(hopJson) : undefined,
			reversePath: direction === 'reverse' ? path.map(hopJson) : undefined,
		}),
		formats: figureFormats(() => hopFigure(whySentence(why), direct ?? path), guard),
	};
}
