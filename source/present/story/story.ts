import {instancesAmong, type Member, type Story, standsFor, storyOf} from '../../query/story/story.ts';
import {barFor, timelineOf, workOf} from '../../query/time/timeline.ts';
import {nodesOf} from '../../query/verdict/finding.ts';
import {isProblem} from '../../query/verdict/verdict.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {foldedCallRows, foldedCallsJson} from '../calls/folded.ts';
import {providerRows} from '../calls/providers.ts';
import {plannedJson, plannedRows} from '../changes/story.ts';
import type {Guard} from '../guard.ts';
import {bold, capped, dim, indented, lineNote, linked, nameSpans, type Row, row, spans} from '../row.ts';
import {sections} from '../sections.ts';
import {spentRow} from '../time/spent.ts';
import {walkTitle, workLabel} from '../time/words.ts';
import {findingJson, findingRows} from '../verdict/findings.ts';
import {count, number, stateMarks} from '../words.ts';
import {graphRows} from './graph-rows.ts';

/** A node in a run. `step` is the graph to take its edges from. */
export type Subject = {run: Run; step: Step | undefined; node: Node};

const mostListed = 8;
const mostFindings = 3;

/**
 * A node's story, in the order in which people ask: how it ended and why, what was planned, where its time went,
 * what it asked the API, and what it depends on. Names are cut to `width`, where there is one.
 */
export function storyRows(trace: Trace, subject: Subject, guard: Guard, width?: number): Row[] {
	const {run, step, node} = subject;
	const story = storyOf(trace, run, node);
	const {walk, parts} = story;
	// Its retries are told with its calls.
	const findings = story.findings.filter(({kind}) => kind !== 'retry' && kind !== 'denied');
	const told = (isWanted: boolean) =>
		capped(
			findings.filter(finding => isProblem(finding) === isWanted),
			mostFindings,
			finding => {
				const own = finding.nodes.filter(other => standsFor(node, other));
				return findingRows(trace, run, finding, guard, mostListed, own.length === 1 ? own[0] : undefined);
			},
		);
	const reached = parts.filter(({standing}) => standing.state !== 'not reached');
	const spent = walk && spentRow(trace, walk, nodesOf(reached));
	const planned = plannedRows(trace, run, node, {guard, width, hasEnding: parts.length > 0});
	const calls = foldedCallRows(trace, run, [node], guard);
	return sections(
		told(true),
		[...endingRows(story, step), ...planned, ...(spent ? [spent] : [])],
		providerRows(trace, run, node),
		calls.length > 0 ? [row(bold('Calls'), dim(' (inferred)')), ...indented(calls)] : [],
		told(false),
		partRows(trace, story, step),
		graphRows(trace, subject, guard, width),
	);
}

function endingRows({walk, parts, findings}: Story, step: Step | undefined): Row[] {
	const instances = instancesAmong(parts);
	const [first] = instances;
	if (!walk || !first) return [];
	const where = walk.kind === 'graph' ? '' : ` in the ${walkTitle(walk)}`;
	if (instances.length > 1) {
		const tally = [...groupBy(instances, ({standing}) => standing.state)].flatMap(([state, same], index) =>
			spans(index > 0 && ', ', stateMarks[state], ` ${number(same.length)} ${state}`),
		);
		return [row(tally, dim(where))];
	}
	const {state, finding, visit} = first.standing;
	const line = (state === 'done' && visit?.endLine) || first.standing.line;
	// Its finding has said so already.
	if ((state === 'failed' || state === 'running') && findings.some(isProblem)) return [];
	const culprit = state === 'skipped' || state === 'not reached' ? finding?.nodes[0] : undefined;
	const words = {
		done: `done${where}`,
		failed: `failed${where}`,
		skipped: culprit ? `skipped: ${culprit.name} failed${line ? '' : ' (inferred)'}` : 'skipped after a failure',
		running: `at work${where}`,
		started: 'started; the log does not record its end',
		'not reached': culprit ? `not reached: it waits for ${culprit.name}` : `not reached${where}`,
	};
	const link = culprit ? {line, node: culprit, step} : {line};
	return [linked(link, stateMarks[state], ` ${words[state]}`, line !== undefined && lineNote(line))];
}

/** Its instances, or the halves of its replacement: those in trouble first, and then the longest. */
function partRows(trace: Trace, {walk, parts}: Story, step: Step | undefined): Row[] {
	if (!walk || parts.length < 2) return [];
	const instances = instancesAmong(parts).length;
	const rank = ({node, standing}: Member) =>
		standing.state === 'done' ? (workOf(trace, walk, node) ?? 0) : Number.MAX_VALUE;
	const ranked = parts.map(part => ({part, rank: rank(part)})).sort((a, b) => b.rank - a.rank);
	const rowOf = ({node, standing: {state, line}}: Member) => {
		const bar = barFor(trace, walk, node);
		const time = bar && bar.precision !== 'unknown' && dim(` · ${workLabel(bar, timelineOf(trace, walk))}`);
		return linked({node, step, line}, stateMarks[state], ' ', nameSpans(node.name), time);
	};
	return [
		instances > 1
			? row(bold(count(instances, 'instance')), instances < parts.length && dim(` · ${count(parts.length, 'node')}`))
			: row(bold('Its nodes')),
		...indented(capped(ranked, mostListed, ({part}) => rowOf(part))),
	];
}

export function storyJson(trace: Trace, run: Run, node: Node, guard: Guard) {
	const {walk, parts, findings} = storyOf(trace, run, node);
	return {
		run: trace.store.runs.indexOf(run) + 1,
		walk: walk?.kind,
		nodes: parts.map(({node: name, standing: {state, line}}) => {
			const bar = walk && barFor(trace, walk, name);
			return {name, state, line, startMs: bar?.start, queuedMs: bar?.queued, workMs: bar?.work};
		}),
		findings: findings.map(finding => findingJson(trace, run, finding, guard)),
		calls: foldedCallsJson(trace, run, [node], guard),
		...plannedJson(trace, run, node),
	};
}
