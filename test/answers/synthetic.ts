import {tempFile} from '../helpers/logs.ts';

export type Adjacency = Record<string, string[]>;

const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

export const record = (level: string, message: string, seconds = 0) =>
	`${new Date(Date.UTC(2024, 0, 1) + seconds * 1000).toISOString()} [${level}] ${message}`;

export const vertex = (name: string, event: string) => record('TRACE', `vertex ${JSON.stringify(name)}: ${event}`);
export const starts = (name: string) => vertex(name, 'starting visit (*terraform.NodeApplyableResourceInstance)');
export const skips = (name: string) =>
	record('TRACE', `dag/walk: upstream of ${JSON.stringify(name)} errored, so skipping`);
export const fails = (name: string, message: string) =>
	record('ERROR', `vertex ${JSON.stringify(name)} error: ${message}`);
export const shutdown = record('TRACE', 'statemgr.Filesystem: unlocking terraform.tfstate using fcntl flock');

export function banner(command: string, version = '1.5.7', ...args: string[]): string[] {
	const quoted = [command, ...args].map(arg => JSON.stringify(arg)).join(', ');
	return [
		record('INFO', ` Terraform version: ${version}`),
		record('INFO', ` CLI args: []string{"terraform", ${quoted}}`),
		record('INFO', ` CLI command args: []string{${quoted}}`),
	];
}

/** One step and its dump. Nodes that are only depended on are listed too. */
export function step(name: string, graph: Adjacency): string[] {
	const names = [...new Set([...Object.keys(graph), ...Object.values(graph).flat()])].sort(byBytes);
	const typed = (node: string) => `${node} - *terraform.NodeApplyableResourceInstance`;
	return [
		record('TRACE', `Executing graph transform *terraform.${name}Transformer`),
		record('TRACE', `Completed graph transform *terraform.${name}Transformer with new graph:`),
		...names.flatMap(node => [
			`  ${typed(node)}`,
			...(graph[node] ?? []).toSorted(byBytes).map(to => `    ${typed(to)}`),
		]),
		'  ------',
	];
}

/** The build of an apply graph, and the start of its walk. */
export function applyOf(graph: Adjacency): string[] {
	return [
		record('DEBUG', 'Building and walking apply graph for NormalMode plan'),
		...step('Reference', graph),
		record('TRACE', 'Executing graph transform *terraform.TransitiveReductionTransformer'),
		record('TRACE', 'Completed graph transform *terraform.TransitiveReductionTransformer (no changes)'),
		record('DEBUG', 'Starting graph walk: walkApply'),
	];
}

export const logOf = (...parts: (string | string[])[]) => tempFile(`${parts.flat().join('\n')}\n`);

export const graphLog = (graph: Adjacency) => logOf(banner('apply'), applyOf(graph), shutdown);

/** `t.n0` waits for `t.n1`, and so on, `depth` times. */
export const line = (depth: number): Adjacency =>
	Object.fromEntries(Array.from({length: depth}, (_, at) => [`t.n${at}`, [`t.n${at + 1}`]]));
