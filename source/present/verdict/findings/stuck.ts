import type {Running} from '../../../query/verdict/at-work.ts';
import type {Stuck} from '../../../query/verdict/findings/stuck.ts';
import type {Run} from '../../../store/facts/run.ts';
import {cutMiddle, type Span} from '../../../terminal/cells.ts';
import {shortStepName} from '../../../terraform/transformers.ts';
import {waitingOnJson, waitingOnRows} from '../../calls/findings.ts';
import {capped, dim, indented, lineNote, linked, nameSpans, type Row, warn} from '../../row.ts';
import {count, duration} from '../../words.ts';
import {consequenceRows, consequencesJson, type Scene, type Telling} from '../telling.ts';

/** Plenty of healthy work takes minutes, so a shorter time is no sign of a hang. */
const stuckAfter = 5 * 60_000;
const longestLastWords = 300;

export function tellStuck(finding: Stuck, run: Run): Telling {
	const {running, when, certainty, explains = []} = finding;
	const working = running.filter(({isQueued}) => !isQueued).length;
	const state = certainty === 'possible' ? 'begun and not seen to end' : 'at work';
	const lead = when === 'log ends' ? 'the log ends' : when;
	const longest = running[0]?.milliseconds;
	const isMeasured = longest !== undefined && certainty === 'logged' && isKnown(longest, finding, run);
	const early = finding.isEarly && when === 'log ends' ? 'stops before any work, likely on an early error' : undefined;
	return {
		kind: 'stuck',
		label: labelOf(finding),
		message: `${lead} ${placeOf(finding, run)}${working > 0 ? `, with ${count(working, 'node')} ${state}` : ''}`,
		brief: isMeasured ? `at work for ${timeAtWork(longest, finding, run)}` : early,
		rows: scene => [
			...capped(running, scene.most, each => runningRows(each, finding, scene)),
			...consequenceRows('errors after the stop:', explains, scene),
		],
		json: ({trace, guard}) => ({
			...consequencesJson(explains, guard),
			running: running.map(({node, milliseconds, lastLine, isQueued, waiting}) => ({
				node,
				ms: milliseconds,
				lastLine,
				queued: isQueued,
				waiting,
				...waitingOnJson(trace, run, node, finding.line, guard),
			})),
		}),
	};
}

function labelOf({when, running, certainty}: Stuck): Span {
	if (when === 'now') return {text: '◐ Running', tone: 'info'};
	if (certainty !== 'possible' && (running[0]?.milliseconds ?? 0) >= stuckAfter) return warn('◐ Stuck');
	return warn(when === 'stopped' ? '◐ Interrupted' : '◐ Unfinished');
}

function placeOf({building, step, walk}: Stuck, run: Run): string {
	if (run.records === 0) return 'mid-run';
	if (building) {
		const at = step ? `, at ${shortStepName(step.name)}` : '';
		const graph = building.kind === 'graph' ? 'a graph' : `the ${building.kind} graph`;
		return `${building.isFinished ? 'after' : 'while'} building ${graph}${at}`;
	}
	if (!walk)
		return run.version !== undefined && run.lifecycle.planLine === undefined ? 'before any graph walk' : 'mid-run';
	if (walk.kind === 'modules') return 'after loading the configuration';
	return walk.kind === 'graph' ? 'in a walk' : `in the ${walk.kind} walk`;
}

/** Without a stop, the work may have gone on long after the last line. */
const isExact = ({when}: Stuck, run: Run) => when === 'stopped' && run.records > 0;

const isKnown = (milliseconds: number, finding: Stuck, run: Run) =>
	isExact(finding, run) || milliseconds >= (run.hasMilliseconds ? 1 : 1000);

const timeAtWork = (milliseconds: number, finding: Stuck, run: Run) =>
	`${isExact(finding, run) ? '' : 'at least '}${duration(milliseconds, run)}`;

function runningRows({node, milliseconds, lastLine, isQueued, waiting}: Running, finding: Stuck, scene: Scene): Row[] {
	const {trace, run, guard, step} = scene;
	const facts = [];
	if (milliseconds !== undefined && finding.isInferred) facts.push(`begun ${duration(milliseconds, run)} earlier`);
	else if (milliseconds !== undefined && isKnown(milliseconds, finding, run))
		facts.push(`${isQueued ? 'queued ' : ''}for ${timeAtWork(milliseconds, finding, run)}`);
	else if (isQueued) facts.push('queued');
	if (waiting) facts.push(`${count(waiting, 'resource waits', 'resources wait')} on it`);
	if (finding.isInferred) facts.push('inferred');
	const name = linked({node, step}, nameSpans(node.name, 'bold'), facts.map(fact => ` · ${fact}`).join(''));
	// The console's last line of it would only say again that it is at work.
	if (run.records === 0 && milliseconds === 0) return [{...name, spans: [...name.spans, lineNote(lastLine)]}];
	if (isQueued) return [name];
	const activity = waitingOnRows(trace, run, node, finding.line, guard);
	if (activity.length > 0) return [name, ...indented(activity)];
	const [last = ''] = guard.text(trace.text.entry(lastLine).content).split('\n', 1);
	return [name, linked({line: lastLine}, dim(`  last, line ${lastLine}: `), cutMiddle([dim(last)], longestLastWords))];
}
