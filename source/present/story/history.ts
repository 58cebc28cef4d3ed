import {stepWith} from '../../query/graph/choose.ts';
import {type HistoryEvent, historyOf, splitByOrigin} from '../../query/story/history.ts';
import {nodeFor, storyOf} from '../../query/story/story.ts';
import {latestRun} from '../../query/verdict/overview.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Answer} from '../answer.ts';
import {plannedRows} from '../changes/story.ts';
import type {Guard} from '../guard.ts';
import {bold, dim, indented, lineNote, type Row, row, spans} from '../row.ts';
import {sections} from '../sections.ts';
import {runTitle, stateMarks} from '../words.ts';
import {eventJson, eventsByBuild} from './events.ts';
import {storyJson, storyRows} from './story.ts';

export type HistoryRequest = {
	/** The address that was asked for, and every node in the log that it stands for. */
	subject: string;
	nodes: readonly Node[];
	/** With the graph's bookkeeping, and every run in full. */
	showsAll: boolean;
};

const mostOtherRuns = 8;

export function historyAnswer(trace: Trace, {subject, nodes, showsAll}: HistoryRequest, guard: Guard): Answer {
	const node = nodeFor(subject, nodes);
	const events = historyOf(trace, nodes);
	const allEvents = () => events.flatMap(event => splitByOrigin(trace, event));
	const inEvents = new Set(events.map(({run}) => run));
	const runs = trace.store.runs.filter(run => inEvents.has(run) || (node && hasStory(trace, run, node, guard)));
	const latest = latestRun(trace, runs);

	function told(run: Run): Row[] {
		if (!node) return [];
		const step = stepWith(trace, node, run);
		const story = storyRows(trace, {run, node, step: step?.build.run === run ? step : undefined}, guard);
		return trace.store.runs.length > 1 ? [row(dim(titleOf(trace, run))), ...story] : story;
	}

	function rows(): Row[] {
		const title = [row(bold('History of '), bold(subject))];
		if (!latest || !node) return [...title, row(dim('It is named in the log, but no line shows what became of it.'))];
		if (showsAll) return sections(title, ...runs.map(told), eventsByBuild(allEvents(), subject));
		const gone = lastRemovals(events, latest);
		const others = runs
			.filter(run => run !== latest)
			.slice(-mostOtherRuns)
			.reverse();
		return sections(
			title,
			eventsByBuild(gone, subject),
			told(latest),
			others.length > 0 ? [row(bold('In other runs')), ...indented(others.map(run => briefly(trace, run, node)))] : [],
			events.length > gone.length ? [row(dim("history --all adds the graph's bookkeeping."))] : [],
		);
	}

	return {
		rows,
		json: () => ({
			node: subject,
			stories: node ? runs.map(run => storyJson(trace, run, node, guard)) : [],
			events: allEvents().map(eventJson),
		}),
	};
}

function hasStory(trace: Trace, run: Run, node: Node, guard: Guard): boolean {
	const {parts, findings} = storyOf(trace, run, node);
	return parts.length + findings.length + plannedRows(trace, run, node, {guard}).length > 0;
}

/** Where a node went is part of its story, unless it was only pruned from one graph and worked in another. */
function lastRemovals(events: readonly HistoryEvent[], run: Run): HistoryEvent[] {
	const own = events.filter(event => event.run === run);
	const hasWorked = own.some(({event, build}) => event === 'visited' && build?.kind !== 'validate');
	return own.filter(
		({event, reason}) => (event === 'removed' || event === 'excluded') && (reason === 'target' || !hasWorked),
	);
}

const titleOf = (trace: Trace, run: Run) => `Run ${trace.store.runs.indexOf(run) + 1}: ${runTitle(run)}`;

function briefly(trace: Trace, run: Run, node: Node): Row {
	const standing = storyOf(trace, run, node).parts[0]?.standing;
	const end = standing && spans(' · ', stateMarks[standing.state], ` ${standing.state}`);
	return {
		...row(titleOf(trace, run), end, standing?.line !== undefined && lineNote(standing.line)),
		line: standing?.line,
	};
}
