import {duration, megabytes, times} from '../figures.ts';
import {largestPlan, small, terraformApply, terraformPlan, tofuPlan} from '../logs/real.ts';
import type {Findings} from '../report.ts';
import {type Cost, costsOf, tftrace} from '../time-process.ts';

type Subject = {node: string; dependency: string; query: string};

const inExample = {
	node: 'module.app.terraform_data.launch_configuration',
	dependency: 'module.network.terraform_data.vpc',
	query: 'launch conf',
};
const inStacks = {
	node: 'module.stack_19.module.back.terraform_data.node_14',
	dependency: 'module.stack_0.terraform_data.part_0',
	query: 'stack_19 back node',
};

const argumentsOf = ({node, dependency, query}: Subject): Record<string, string[]> => ({
	summary: [],
	steps: [],
	graph: [],
	deps: [node],
	find: [query],
	why: [node, dependency],
	history: [node],
	diff: ['--build', 'validate', '--build', 'plan'],
	timeline: [],
	calls: [],
	log: ['--node', node],
	redact: [],
});

/** Every command on the small log and the big ones. */
export async function commands(): Promise<Findings> {
	const logs = [small, await terraformApply(), await terraformPlan(), await tofuPlan(), await largestPlan()];
	const rows = Object.keys(argumentsOf(inExample)).map(name => [name === 'log' ? '`log --node`' : `\`${name}\``]);
	for (const log of logs) {
		const lines = Object.entries(argumentsOf(log === small ? inExample : inStacks)).map(([name, args]) =>
			tftrace(name, log.path, ...args),
		);
		const costs = await costsOf(lines, {fewestRuns: 1, budget: 800});
		const cell = ({time, memory}: Cost) => `${duration(time)} (${times(time / costs[0]!.time)}), ${megabytes(memory)}`;
		for (const [index, cost] of costs.entries()) rows[index]!.push(cell(cost));
	}
	const note =
		'Whole process, with its multiple of `summary` and its peak memory. A command is repeated only until it has taken 0.8 s.';
	return {tables: [{title: 'Commands', note, header: ['Command', ...logs.map(({title}) => title)], rows}]};
}
