import {duration, megabytes, times} from '../figures.ts';
import {largestPlan, small, terraformApply, terraformPlan, tofuPlan} from '../logs/real.ts';
import type {Findings} from '../report.ts';
import {costOf, tftrace} from '../time-process.ts';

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

/** For each command, its title and its arguments on a log. */
export function commandLines({node, dependency, query}: Subject): [string, (log: string) => string[]][] {
	const line = (command: string, ...rest: string[]): [string, (log: string) => string[]] => [
		`\`${[command, ...rest.filter(word => word.startsWith('--') && word !== '--build')].join(' ')}\``,
		log => [command, log, ...rest],
	];
	return [
		line('summary'),
		line('steps'),
		line('graph'),
		line('deps', node),
		line('find', query),
		line('why', node, dependency),
		line('history', node),
		line('changes'),
		line('diff', '--build', 'validate', '--build', 'plan'),
		line('timeline'),
		line('calls'),
		line('calls', '--json'),
		line('providers'),
		line('log', '--node', node),
		line('log', '--grep', '.*timeout'),
		line('redact'),
	];
}

/** Every command on the small log and the big ones. */
export async function commands(): Promise<Findings> {
	const logs = [small, await terraformApply(), await terraformPlan(), await tofuPlan(), await largestPlan()];
	const cells = new Map<string, string[]>();
	for (const log of logs) {
		let summaryTime: number | undefined;
		for (const [name, argumentsOn] of commandLines(log === small ? inExample : inStacks)) {
			const {time, memory} = await costOf(tftrace(...argumentsOn(log.path)), {fewestRuns: 1, budget: 800});
			summaryTime ??= time;
			const cell = `${duration(time)} (${times(time / summaryTime)}), ${megabytes(memory)}`;
			cells.set(name, [...(cells.get(name) ?? []), cell]);
		}
	}
	const note = 'Whole process, with its multiple of `summary` and its peak memory. Each is repeated for up to 0.8 s.';
	const rows = Array.from(cells, ([name, own]) => [name, ...own]);
	return {tables: [{title: 'Commands', note, header: ['Command', ...logs.map(({title}) => title)], rows}]};
}
