import type {HistoryEvent} from '../../query/story/history.ts';
import type {Edge} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import type {Line, Span} from '../../terminal/cells.ts';
import {shortStepName} from '../../terraform/transformers.ts';
import type {Answer} from '../answer.ts';
import {bad, blank, bold, capped, dim, good, indented, linked, nameSpans, type Row, row, spans, warn} from '../row.ts';
import {buildTitle, count, duration, runTitle} from '../words.ts';

const reasons = {target: '-target does not include it', unused: 'nothing needs it', excluded: 'nothing depends on it'};
const mostEdges = 4;
const mostEvents = 40;

export function historyAnswer(subject: string, events: readonly HistoryEvent[]): Answer {
	const hasManyRuns = new Set(events.map(({run}) => run)).size > 1;
	return {
		rows: () => [
			row(bold('History of '), bold(subject)),
			...(events.length === 0 ? [row(dim('It is named in the log, but no dump, visit or removal shows it.'))] : []),
			...[...groupBy(events, ({build, run}) => build ?? run).values()].flatMap(own => {
				const {build, run} = own[0]!;
				const title = [
					hasManyRuns && runTitle(run),
					build ? buildTitle(build) : 'a walk',
					build?.kind === 'apply-check' && 'never walked',
				]
					.filter(Boolean)
					.join(', ');
				// With thousands of instances, the rare events matter most.
				const isRoutine = ({event}: HistoryEvent) =>
					own.length > mostEvents && (event === 'visited' || event === 'expanded');
				const ordered = [...own.filter(event => !isRoutine(event)), ...own.filter(isRoutine)];
				return [blank, row(bold(title)), ...indented(capped(ordered, mostEvents, event => eventRows(event, subject)))];
			}),
		],
		json: () => ({
			node: subject,
			events: events.map(
				({event, step, line, build, nodes, isInferred = false, reason, edges, milliseconds, message}) => ({
					event,
					step,
					line,
					build: build?.id,
					nodes,
					inferred: isInferred,
					...(reason && {reason}),
					...(edges && {edges}),
					...(event === 'visited' && {ms: milliseconds}),
					...(message && {message}),
				}),
			),
		}),
	};
}

function eventRows(event: HistoryEvent, subject: string): Row[] {
	const {nodes, edges, line} = event;
	const own = new Set(nodes);
	const which =
		nodes.length > 1 ? ` · ${count(nodes.length, 'node')}` : nodes[0]!.name === subject ? '' : ` · ${nodes[0]!.name}`;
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

function describe({event, step, isInferred, reason, nodes, milliseconds, message, run}: HistoryEvent): Line {
	const by = step ? ` by ${shortStepName(step)}${isInferred ? ' (inferred)' : ''}` : ' by a step that left no dump';
	switch (event) {
		case 'added':
			return spans(good('added'), by);
		case 'removed':
		case 'excluded':
			return spans(bad(event === 'removed' ? 'removed' : 'left out'), by, reason && `: ${reasons[reason]}`);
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
			return spans(bad('failed'), isInferred && ' (inferred)', ': ', message);
		case 'skipped':
			return spans(warn('skipped'), ' after a failure upstream');
	}
}
