import {directGraphOf, graphLineOf, graphOf, locationsOf} from '../../query/graph/graphs.ts';
import {originsOf} from '../../query/graph/origins.ts';
import {reachable} from '../../query/graph/reach.ts';
import type {Standing, WalkStates} from '../../query/story/states.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {originWords} from '../graph/hops.ts';
import type {Guard} from '../guard.ts';
import {blank, bold, capped, cutName, dim, linked, nameSpans, type Row, row, warn} from '../row.ts';
import {findingRows} from '../verdict/findings.ts';
import {doubtWords, duration, number, stateMarks} from '../words.ts';

const mostListed = 12;

/** The finding in which the node is a culprit. */
export function findingOn(trace: Trace, step: Step, node: Node, states: WalkStates | undefined): Finding | undefined {
	const standing = states?.of(node);
	if (standing?.finding && standing.state !== 'skipped' && standing.state !== 'not reached') return standing.finding;
	return verdictOf(trace, step.build.run).findings.find(
		({build, nodes}) => build === step.build && nodes.includes(node),
	);
}

/** All that is known of a node in one graph, with its trouble first. */
export function nodeDetailRows(
	trace: Trace,
	step: Step,
	node: Node,
	states: WalkStates | undefined,
	guard: Guard,
	width: number,
): Row[] {
	const {run} = step.build;
	const graph = graphOf(trace, step)!;
	const direct = directGraphOf(trace, step)!;
	const {kind, module, config} = node.address;
	const finding = findingOn(trace, step, node, states);
	const standing = states?.of(node);
	const dependencies = direct.dependencies(node);
	const dependents = direct.dependents(node);
	const kept = dependencies.slice(0, mostListed + 1);
	const origins = originsOf(
		trace,
		step,
		kept.map(to => ({from: node, to})),
	);
	const total = (direction: 'dependencies' | 'dependents') => number(reachable([node], graph[direction]).length);
	const instances = states?.instancesOf(node).filter(instance => instance.address.instance !== config) ?? [];
	const separator = dim(width < 56 ? '\n' : ' · ');
	const listed = (other: Node) => cutName(guard.spans(nameSpans(other.name)), width - 2);
	const nodeRow = (arrow: string) => (other: Node) => linked({node: other, step}, dim(arrow), listed(other));
	return [
		...(finding ? [...findingRows(trace, run, finding, guard, 8, node), blank] : []),
		row(nameSpans(node.name, 'bold')),
		row(
			dim(
				[`${kind} in ${module || 'the root module'}`, locationsOf(trace, run).get(config)]
					.filter(Boolean)
					.join(separator.text),
			),
		),
		...(graph.has(node) ? [] : [row(warn('Not in this graph any more; H tells why.'))]),
		...(standing ? [standingRow(standing, run, step)] : []),
		row(
			`depends on ${number(dependencies.length)}`,
			dim(` (${total('dependencies')} in all)`),
			separator,
			`needed by ${number(dependents.length)}`,
			dim(` (${total('dependents')} in all)`),
		),
		linked(
			{line: graphLineOf(step)},
			dim(
				`${step.result === 'inferred' ? 'inferred from' : 'dump at'} line ${graphLineOf(step)}${graph.typeOf(node) ? separator.text + graph.typeOf(node) : ''}`,
			),
		),
		...(graph.doubt ? [row(warn(doubtWords[graph.doubt]))] : []),
		...(dependencies.length > 0 ? [blank, row(bold('Depends on'))] : []),
		...capped(dependencies, mostListed, to => {
			const origin = origins.find(each => each.to === to)!;
			return [
				nodeRow('→ ')(to),
				linked({line: origin.line}, dim(`  ${originWords(origin)}${origin.isDropped ? ' · reduced' : ''}`)),
			];
		}),
		...(dependents.length > 0 ? [blank, row(bold('Needed by'))] : []),
		...capped(dependents, mostListed, nodeRow('← ')),
		...(instances.length > 0 ? [blank, row(bold(`Instances: ${number(instances.length)}`))] : []),
		...capped(troubledFirst(instances, states), mostListed, instance => {
			const {state, line} = states!.of(instance)!;
			return linked({line}, stateMarks[state], ' ', listed(instance));
		}),
	];
}

function troubledFirst(nodes: readonly Node[], states: WalkStates | undefined): Node[] {
	const isDone = (node: Node) => states?.of(node)?.state === 'done';
	return [...nodes.filter(node => !isDone(node)), ...nodes.filter(isDone)];
}

function standingRow({state, line, finding, visit}: Standing, run: Run, step: Step): Row {
	const culprit = finding?.nodes[0];
	const words = {
		done: visit ? `done in ${duration(Math.max(0, visit.endTime - visit.time), run)}` : 'done',
		failed: 'failed',
		skipped: culprit ? `skipped: ${culprit.name} failed${line ? '' : ' (inferred)'}` : 'skipped after a failure',
		running: 'running',
		started: 'started; the log does not record its end',
		'not reached': culprit ? `not reached: it waits for ${culprit.name}` : 'not reached',
	}[state];
	const isCausedElsewhere = culprit && (state === 'skipped' || state === 'not reached');
	return linked(
		{line, ...(isCausedElsewhere && {node: culprit, step})},
		stateMarks[state],
		` ${words}`,
		line !== undefined && dim(` · line ${line}`),
	);
}
