import type {WalkStates} from '../../query/story/states.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';
import type {Row} from '../row.ts';
import {storyRows} from './story.ts';

/** The finding in which the node is a culprit. */
export function findingOn(trace: Trace, step: Step, node: Node, states: WalkStates | undefined): Finding | undefined {
	const standing = states?.of(node);
	if (standing?.finding && standing.state !== 'skipped' && standing.state !== 'not reached') return standing.finding;
	const {findings} = verdictOf(trace, step.build.run);
	return findings.find(({build, nodes}) => build === step.build && nodes.includes(node));
}

export function nodeDetailRows(trace: Trace, step: Step, node: Node, _: unknown, guard: Guard, width: number): Row[] {
	return storyRows(trace, {run: step.build.run, step, node}, guard, width);
}
