import type {HistoryEvent} from '../../query/story/history.ts';
import type {Edge} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Line, Span} from '../../terminal/cells.ts';
import {shortStepName} from '../../terraform/transformers.ts';
import {bad, bold, capped, dim, good, indented, linked, nameSpans, type Row, row, spans, warn} from '../row.ts';
import {sections} from '../sections.ts';
import {messageOf} from '../verdict/telling.ts';
import {buildTitle, count, duration, runTitle} from '../words.ts';

const reasons = {unused: 'nothing needs it', excluded: 'nothing depends on it'};
const mostEdges = 4;
const mostEvents = 40;

/** The graph's bookkeeping: what each step and each walk did to some nodes. */
export function eventsByBuild(events: readonly HistoryEvent[], subject: string): Row[] {
	const hasManyRuns = new Set(events.map(({run}) => run)).size > 1;
	const groups = Array.from(groupBy(events, ({build, run}) => build ?? run).values(), own => {
		// With thousands of instances, the rare events matter most.
		const isRoutine = ({event}: HistoryEvent) =>
			own.length > mostEvents && (event === 'visited' || event === 'expanded');
		const ordered = [...own.filter(event => !isRoutine(event)), ...own.filter(isRoutine)];
		const title = own.slice(0, 1).map(event => row(bold(titleOf(event, hasManyRuns))));
		return [...title, ...indented(capped(ordered, mostEvents, event => eventRows(event, subject)))];
	});
	return sections(...groups);
}

function titleOf({build, run}: HistoryEvent, namesRun: boolean): string {
	const parts = namesRun ? [runTitle(run)] : [];
	parts.push(build ? buildTitle(build) : 'a walk');
	if (build?.kind === 'apply-check') parts.push('never walked');
	return parts.join(', ');
}

export function eventJson({
	event,
	step,
	line,
	build,
	nodes,
	isInferred = false,
	reason,
	edges,
	milliseconds,
	failure,
}: HistoryEvent) {
	return {
		event,
		step,
		line,
		build: build?.id,
		nodes,
		inferred: isInferred,
		...(reason && {reason}),
		...(edges && {edges}),
		...(event === 'visited' && {ms: milliseconds}),
		...(failure && {message: messageOf(failure)}),
	};
}

function reasonWords({reason, flag}: HistoryEvent): string | undefined {
	if (reason !== 'target') return reason && reasons[reason];
	return flag === '-exclude' ? '-exclude leaves it out' : `${flag ?? 'targeting'} does not include it`;
}

function whichNodes(nodes: readonly Node[], subject: string): string {
	if (nodes.length > 1) return ` · ${count(nodes.length, 'node')}`;
	return nodes.map(({name}) => (name === subject ? '' : ` · ${name}`)).join('');
}

function eventRows(event: HistoryEvent, subject: string): Row[] {
	const {nodes, edges, line} = event;
	const own = new Set(nodes);
	const which = whichNodes(nodes, subject);
	// Instances of one resource have the same edges, which are told once.
	const edgeRows = (sign: Span, changed: readonly Edge[] = []) => {
		const ends = changed.map(({from, to}) =>
			own.has(from) ? {role: 'waits for ', node: to} : {role: 'needed by ', node: from},
		);
		const distinct = [...new Map(ends.map(end => [end.role + end.node.name, end])).values()];
		return capped(distinct, mostEdges, ({role, node}) => linked({node}, sign, dim(role), nameSpans(node.name)));
	};
	const changes = [...edgeRows(good('+ '), edges?.added), ...edgeRows(bad('− '), edges?.removed)];
	return [
		linked(
			{line},
			dim(`line ${String(line).padEnd(7)} `),
			describe(event),
			!edges && event.event !== 'expanded' && dim(which),
		),
		...indented(changes, ' '.repeat(15)),
	];
}

function describe(told: HistoryEvent): Line {
	const {event, step, isInferred, nodes, milliseconds, failure, run} = told;
	const reason = reasonWords(told);
	const by = step ? ` by ${shortStepName(step)}${isInferred ? ' (inferred)' : ''}` : ' by a step that left no dump';
	switch (event) {
		case 'added':
			return spans(good('added'), by);
		case 'removed':
		case 'excluded':
			return spans(bad(event === 'removed' ? 'removed' : 'left out'), by, reason && `: ${reason}`);
		case 'edges':
			return spans('edges changed', by);
		case 'expanded':
			return spans(`expanded into ${count(nodes.length, 'instance')}`);
		case 'visited':
			return spans(
				'visited',
				milliseconds === undefined ? ', with no end logged' : ` for ${duration(milliseconds, run)}`,
			);
		case 'failed':
			return spans(bad('failed'), isInferred && ' (inferred)', ': ', failure && messageOf(failure));
		case 'skipped':
			return spans(warn('skipped'), ' after a failure upstream');
	}
}
