import {tell} from '../../source/present/verdict/findings/index.ts';
import {graphOf} from '../../source/query/graph/graphs.ts';
import {ownerOf} from '../../source/query/story/walked.ts';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import type {Build, Step} from '../../source/store/facts/builds.ts';
import type {Run} from '../../source/store/facts/run.ts';
import type {Trace} from '../../source/store/trace.ts';

const shortName = (step: Step) => step.name.replace('Transformer', '');

/** Such as `Config 3/0`: a step with the nodes and edges of its dump. `=` marks no change, and `>` a nested step. */
export function describeStep(trace: Trace, step: Step): string {
	const name = (step.isNested ? '>' : '') + shortName(step);
	if (step.result === 'unchanged') return `${name} =`;
	const graph = graphOf(trace, step);
	return graph ? `${name} ${graph.nodes.length}/${graph.edgeCount}${graph.doubt ? ` ${graph.doubt}` : ''}` : name;
}

export function describeBuild(trace: Trace, build: Build): string {
	const owner = ownerOf(trace, build);
	const steps = build.steps.map(step => describeStep(trace, step)).join(', ');
	return `${build.kind}${owner ? ` of ${owner.name}` : ''}${build.isFinished ? '' : ' (unfinished)'}: ${steps}`;
}

export const buildsOf = (trace: Trace) =>
	trace.store.runs.flatMap(run => run.builds.map(build => describeBuild(trace, build)));

export function firstStep(trace: Trace): Step {
	const step = trace.store.runs[0]?.builds[0]?.steps[0];
	if (!step) throw new Error('The log has no step.');
	return step;
}

export function edgesOf(trace: Trace, step: Step | undefined): string[] {
	return (graphOf(trace, step)?.edges() ?? []).map(({from, to}) => `${from.name} → ${to.name}`);
}

/** What the parser made of a log, as text. `shift` is how many lines stand before the log in its file. */
export function modelOf(trace: Trace, shift = 0): string {
	return trace.store.runs.map(run => describeRun(trace, run, shift)).join('');
}

function describeRun(trace: Trace, run: Run, shift: number): string {
	const {outcome, findings} = verdictOf(trace, run);
	const facts: [line: number, text: string][] = [];
	for (const build of run.builds)
		facts.push([build.line, `${build.parent ? '  ' : ''}build ${describeBuild(trace, build)}`]);
	for (const {line, kind, visits, skips} of run.walks) {
		const open = visits.filter(visit => visit.endLine === 0).length;
		facts.push([line, `walk ${kind}: ${visits.length} visits, ${open} open, ${skips.length} skipped`]);
	}
	for (const {line, method, operation, status} of run.calls.requests)
		facts.push([line, `  request ${method} ${operation} ${status}`]);
	for (const finding of findings) {
		const {line, nodes} = finding;
		const {kind, message} = tell(finding, run);
		facts.push([
			line,
			`${kind} [${nodes.slice(0, 3).map(node => node.name)}]: ${message.replace(/\s+/g, ' ').slice(0, 100)}`,
		]);
	}
	const title = [run.unit, run.tool, run.version, run.command].filter(Boolean).join(' ');
	const lines = facts.sort(([a], [b]) => a - b).map(([line, text]) => `${String(line - shift).padStart(6)} ${text}\n`);
	const extent = `lines ${run.start.line - shift}-${run.end.line - shift}`;
	return `${title}: ${outcome}, ${extent}, ${run.calls.rpcs.length} RPCs\n${lines.join('')}`;
}
