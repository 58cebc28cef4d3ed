import {Level} from '../log/entry.ts';
import type {Crash, Run} from '../store/facts.ts';
import {groupBy} from '../store/groups.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {callersOf, isServedBy, operationOf, retriesOf} from './calls.ts';
import {cyclesIn} from './cycles.ts';
import {isReliable} from './diff.ts';
import {type Failure, type Finding, walkAt} from './finding.ts';
import {graphOf} from './graphs.ts';
import {distinctResources, openVisits, resourcesAfter} from './stuck.ts';
import {walkedGraph} from './walked.ts';

const lostPlugin =
	/connection is shut down|unexpected EOF|transport is closing|Plugin did not respond|plugin crashed|code = Unavailable|Request cancell?ed|broken pipe|^EOF$|: EOF$/i;
const requestId = /\b[\da-f]{8}-[\da-f-]{27}\b|\b[\da-f]{16,}\b|\b(?:request ?id|host ?id): [\w+/=-]+/gi;
/** Working out what a finding skipped is a search of the graph. */
const mostTraced = 50;

export const followsFromCrash = ({message}: Failure) => lostPlugin.test(message);
export const reportsCycle = ({message}: Failure) => /(?:^|: )(?:Cycle|Self reference): /.test(message);

/** A plugin that exits badly counts as crashed only if a call to it was lost: Terraform itself kills plugins that are slow to stop. */
export function crashFindings(run: Run, failures: readonly Failure[]): Finding[] {
	const lost = failures.filter(followsFromCrash);
	const dumped = run.crashes.filter(({kind}) => kind !== 'exit');
	const crashes = dumped.length > 0 || lost.length === 0 || run.stop ? dumped : run.crashes;
	const groups = [...groupBy(crashes, ({message, frame, plugin}) => `${plugin?.name} ${message} ${frame?.location}`).values()];
	return groups.map(([crash], index) => {
		const {line, plugin} = crash!;
		const isOwn = ({node}: Failure) => groups.length === 1 || (node && plugin ? isServedBy(node.address, plugin.name) : index === 0);
		const consequences = lost.filter(isOwn);
		const walk = walkAt(run.walks, crash!);
		const inFlight = openVisits(walk, line).filter(
			({node, expandLine}) => expandLine === 0 && (!plugin || isServedBy(node.address, plugin.name)),
		);
		const failed = nodesOf(consequences);
		const nodes = failed.length > 0 ? failed : inFlight.map(({node}) => node);
		const evidence = [
			crash!.frame?.line,
			...run.crashes.filter(other => other.kind === 'exit' && other.plugin === plugin).map(other => other.line),
		];
		return {
			kind: 'panic',
			message: describeCrash(crash!),
			line,
			nodes,
			build: walk?.build,
			crash,
			consequences,
			evidence: evidence.filter(at => at !== undefined && at !== line) as number[],
		};
	});
}

function describeCrash({kind, message}: Crash): string {
	if (kind === 'exit') return `the plugin's process ended in mid-call (${message})`;
	return kind === 'signal' ? `ended by ${message}` : message || 'crashed; the message is not in the log';
}

export function cycleFindings(trace: Trace, run: Run, failures: readonly Failure[]): Finding[] {
	const evidence = failures.filter(reportsCycle).map(({line}) => line);
	const refused = run.builds.flatMap(({steps}) => (steps.at(-1)?.name === 'Validation' ? steps.at(-1)! : []));
	const findings = refused.flatMap((step): Finding[] => {
		const graph = graphOf(trace, step);
		const base = {line: step.line, build: step.build, evidence};
		const cycles = graph && graph.doubt !== 'ambiguous' ? cyclesIn(graph) : [];
		if (cycles.length === 0) {
			const detail = isReliable(graph)
				? 'Its dump has no loop; Terraform printed the reason on the console.'
				: 'Its dump is too damaged to search for a loop.';
			return failures.length > 0 ? [] : [{...base, kind: 'error', message: 'Terraform refused the graph as invalid', detail, nodes: []}];
		}
		return cycles.map(({loop, tangled}) => ({
			...base,
			kind: 'cycle',
			message: loop.length === 1 ? 'depends on itself' : `${loop.length} nodes wait for each other`,
			detail: tangled > loop.length ? `This is the shortest of several loops among ${tangled} nodes.` : undefined,
			nodes: loop,
		}));
	});
	return [...groupBy(findings, ({nodes, message}) => message + nodes.map(node => node.address.config).join()).values()].map(
		([first]) => first!,
	);
}

/** Failures with one cause are one finding. Instances of a resource may differ in their keys and in numbers. */
export function errorFindings(failures: readonly Failure[]): Finding[] {
	const causeOf = ({node, message, detail, location}: Failure) => {
		const text = `${message}\n${detail}`.replace(requestId, '');
		if (!node || node.address.instance === node.address.config)
			return `${location}\n${node ? text.replaceAll(node.address.instance, '') : text}`;
		const keys = node.address.instance.match(/(?<=\[")[^"]+/g) ?? [];
		return `${node.address.config}\n${keys.reduce((rest, key) => rest.replaceAll(key, ''), text).replace(/(?<!status(?:Code:)? \d*)\d+/gi, '')}`;
	};
	return Array.from(groupBy(failures, causeOf).values(), group => {
		const {message, detail, location, line, walk, evidence, isInferred} = group[0]!;
		return {kind: 'error', message, detail, location, line, nodes: nodesOf(group), build: walk?.build, evidence, isInferred};
	});
}

/** Gives each failure the resources that it kept from running. */
export function traceSkips(trace: Trace, run: Run, findings: readonly Finding[]): void {
	for (const finding of findings.filter(({kind}) => kind === 'error' || kind === 'panic').slice(0, mostTraced)) {
		const walk = finding.build?.walk ?? walkAt(run.walks, finding);
		if (!walk) continue;
		const graph = walkedGraph(trace, walk);
		const logged = new Set(walk.skips.map(({node}) => node));
		if (graph && finding.nodes.length > 0)
			finding.skipped = resourcesAfter(graph, finding.nodes).filter(node => logged.has(node) || run.level > Level.trace);
		else if (findings.filter(({kind}) => kind === 'error' || kind === 'panic').length === 1)
			finding.skipped = distinctResources([...logged]);
	}
}

export function retryFindings(trace: Trace, run: Run): Finding[] {
	// One 4xx and a repeat is how providers poll; it takes throttling, a server's fault or persistence to matter.
	const notable = retriesOf(trace, run).filter(
		({attempts, isThrottled}) => isThrottled || attempts.length > 2 || (attempts[0]!.status ?? 500) >= 500,
	);
	const groups = groupBy(notable, ({attempts: [first], isThrottled}) => `${first!.plugin.name} ${operationOf(first!)} ${isThrottled}`);
	return Array.from(groups.values(), retries => {
		const {attempts, isThrottled} = retries.reduce((most, retry) => (retry.attempts.length > most.attempts.length ? retry : most));
		const [first, last] = [attempts[0]!, attempts.at(-1)!];
		const answerOf = ({status, errorCode}: typeof first) => (status ? `${status} ${errorCode ?? ''}`.trim() : 'no answer');
		const others = retries.length > 1 ? ` ${retries.length - 1} more like it were retried too.` : '';
		const callers = callersOf(trace, run);
		return {
			kind: 'retry',
			message: `${operationOf(first)} tried ${attempts.length} times${isThrottled ? ', throttled' : ''}`,
			detail: `The first try got ${answerOf(first)}; the last got ${answerOf(last)}.${others}`,
			line: first.line,
			nodes: [...new Set(retries.flatMap(retry => callers.get(retry.attempts[0]!) ?? []))],
			isInferred: true,
			build: walkAt(run.walks, first)?.build,
			evidence: [first.answer?.line, last.line].filter(line => line !== undefined),
		};
	});
}

export function warningFindings(trace: Trace, run: Run): Finding[] {
	const warnings = [
		...run.diagnostics
			.filter(({isError}) => !isError)
			.map(({summary, detail, location, line, address}) => ({
				message: summary,
				detail,
				location,
				line,
				node: trace.store.nodes.find(address ?? ''),
			})),
		...run.errors
			.filter(({weight}) => weight === 'warning')
			.map(({message, line, node}) => ({message, detail: '', location: undefined, line, node})),
	];
	// In 0.12 and 0.13 core repeats a diagnostic as its summary, a colon and its detail.
	const summaries = new Set(warnings.map(({message}) => message));
	const summaryOf = ({message}: {message: string}) => (summaries.has(message.split(': ', 1)[0]!) ? message.split(': ', 1)[0]! : message);
	return Array.from(groupBy(warnings, summaryOf), ([message, group]) => {
		const {detail, location, line} = group.find(warning => warning.location) ?? group[0]!;
		return {kind: 'warning', message, detail, location, line, nodes: nodesOf(group), build: walkAt(run.walks, {line})?.build};
	});
}

export function nodesOf(items: readonly {node: Node | undefined}[]): Node[] {
	return [...new Set(items.flatMap(({node}) => node ?? []))];
}
