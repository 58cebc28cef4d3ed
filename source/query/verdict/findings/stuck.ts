import {Level} from '../../../log/entry.ts';
import type {Build, Step} from '../../../store/facts/builds.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {type AtWork, atWork, type Running} from '../at-work.ts';
import {type FindingBase, type Inquiry, nodesOf} from '../finding.ts';

/** Where a run stood when it was stopped, when its log ended, or now. */
export type Stuck = FindingBase & {
	kind: 'stuck';
	when: 'stopped' | 'log ends' | 'now';
	/** No work had begun. An error in the configuration, the variables or the backend ends a log just so. */
	isEarly: boolean;
	running: Running[];
	certainty: AtWork['certainty'];
	walk: Walk | undefined;
	/** The graph that it was building or had just built, and the step in hand. */
	building: Build | undefined;
	step: Step | undefined;
};

const whenByOutcome = {interrupted: 'stopped', unfinished: 'log ends', running: 'now'} as const;

export function stuckFindings({trace, run, stop, failures, unexplained, found, outcome}: Inquiry): Stuck[] {
	const end = run.lifecycle.exit?.signal ? 'interrupted' : outcome();
	if (end !== 'interrupted' && end !== 'unfinished' && end !== 'running') return [];
	// A wait says where the run stands, and better.
	if (run.mixedAt !== undefined || found.some(({weight}) => weight === 'state')) return [];
	const at = stop ?? {...run.end, line: Math.max(run.end.line, run.console.lastLine ?? 0)};
	const {walk, running, certainty} = atWork(trace, run, at, failures);
	const built = run.builds.findLast(({parent, line}) => !parent && line <= at.line && line > (walk?.line ?? 0));
	// Above debug level no walk is announced, so a build's stray line does not show that it still went on.
	const building = run.level <= Level.debug ? built : undefined;
	const hasBegun = (walk && walk.kind !== 'modules') || (run.lifecycle.planLine ?? run.applyStart) !== undefined;
	return [
		{
			kind: 'stuck',
			weight: 'state',
			when: whenByOutcome[end],
			line: stop || run.records === 0 ? at.line : run.end.line,
			nodes: nodesOf(running),
			build: building ?? walk?.build,
			isInferred: certainty !== 'logged',
			explains: [...unexplained],
			isEarly: run.version !== undefined && !hasBegun && !built && run.plugins.size === 0 && run.records > 0,
			running,
			certainty,
			walk,
			building,
			step: building?.isFinished ? undefined : building?.steps.findLast(({result}) => result !== 'inferred'),
		},
	];
}
