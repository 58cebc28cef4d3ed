import type {Guard} from '../present/guard.ts';
import type {Row} from '../present/row.ts';
import {type Subject, storyRows} from '../present/story/story.ts';
import {isPreparing} from '../query/graph/resources.ts';
import {searchIndexOf} from '../query/search/search.ts';
import type {Step} from '../store/facts/builds.ts';
import type {Run} from '../store/facts/run.ts';
import {lastOnly} from '../store/memo.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {wrapRows} from './pane.ts';
import type {World} from './state.ts';

/** Stands in for whatever tells how a run went: half read, a finished log would seem to be running. */
export const whileReading = 'This follows once the log has been read.';

const rowsOf = lastOnly((trace, run: Run, step: Step | undefined, node: Node, guard: Guard, width: number) =>
	wrapRows(storyRows(trace, {run, step, node}, guard, width), guard, width),
);

export function wrappedStory({trace, guard}: World, {run, step, node}: Subject, width: number): readonly Row[] {
	return rowsOf(trace, run, step, node, guard, width);
}

/** The address that a node stands for, and every node in the log that has it. One without keys has all instances. */
export function twinsOf(trace: Trace, node: Node): {address: string; nodes: Node[]} {
	const {config, instance} = node.address;
	const all = searchIndexOf(trace).groupOf(config)?.nodes ?? [node];
	if (isPreparing(node) || instance === config) return {address: config, nodes: all};
	return {address: instance, nodes: all.filter(twin => twin.address.instance === instance)};
}
