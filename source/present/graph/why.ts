import {knownGraphOf} from '../../query/graph/graphs.ts';
import type {Why} from '../../query/graph/why.ts';
import type {Trace} from '../../store/trace.ts';
import type {Answer} from '../answer.ts';
import type {Guard} from '../guard.ts';
import {blank, bold, dim, row, warn} from '../row.ts';
import {count, doubtWords, graphTitle} from '../words.ts';
import {subjectOf} from './chain.ts';
import {figureFormats} from './figure.ts';
import {hopFigure, hopJson, hopRows} from './hops.ts';

function whySentence({from, to, direction, path, direct}: Why): string {
	const [a, b] = [subjectOf(from), subjectOf(to)];
	const hops = (direct ?? path).length;
	const how = hops === 1 ? 'directly' : `through ${count(hops, 'hop')}`;
	if (direction === 'forward') return `${a} waits for ${b} ${how}.`;
	return direction === 'reverse'
		? `${a} does not wait for ${b}. It is the other way round, ${how}.`
		: `Neither of ${a} and ${b} waits for the other.`;
}

export function whyAnswer(trace: Trace, why: Why, guard: Guard): Answer {
	const {step, direction, path, direct} = why;
	const {doubt} = knownGraphOf(trace, step);
	const reduced = [blank, row(dim('After transitive reduction, this path keeps the same order:')), blank];
	return {
		rows: () => [
			row(bold(whySentence(why))),
			row(dim(`From ${graphTitle(trace, step)}`)),
			...(doubt ? [row(warn(doubtWords[doubt]))] : []),
			...(path.length > 0
				? [blank, ...(direct ? [...hopRows(direct, step), ...reduced] : []), ...hopRows(path, step)]
				: []),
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
