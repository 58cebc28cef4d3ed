import type {Run} from '../../../store/facts/run.ts';
import {shortStepName} from '../../../terraform/transformers.ts';
import type {AtWork} from '../at-work.ts';
import type {Failure, Finding, Outcome} from '../finding.ts';

export function stuckFinding(
	run: Run,
	outcome: Outcome,
	{walk, running, certainty}: AtWork,
	consequences: Failure[],
): Finding {
	const {line} = run.stop ?? run.end;
	const building = run.builds.findLast(build => !build.parent && build.line <= line && build.line > (walk?.line ?? 0));
	const step = building?.isFinished ? undefined : building?.steps.findLast(({result}) => result !== 'inferred');
	const place = building
		? `${building.isFinished ? 'after' : 'while'} building the ${building.kind} graph${step ? `, at ${shortStepName(step.name)}` : ''}`
		: walk
			? `in ${walk.kind === 'graph' ? 'a' : `the ${walk.kind}`} walk`
			: 'before any graph walk';
	const working = running.filter(({isQueued}) => !isQueued).length;
	const state = certainty === 'possible' ? 'begun and not seen to end' : 'at work';
	const lead = {interrupted: 'stopped', running: 'now'}[outcome as string] ?? 'the log ends';
	return {
		kind: outcome === 'running' ? 'running' : 'stuck',
		message: `${lead} ${place}${working > 0 ? `, with ${working} ${working === 1 ? 'node' : 'nodes'} ${state}` : ''}`,
		line,
		nodes: running.map(({node}) => node),
		build: building ?? walk?.build,
		isInferred: certainty !== 'logged',
		isDoubtful: certainty === 'possible' && !run.stop,
		running,
		consequences,
	};
}
