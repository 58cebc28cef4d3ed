// Logs from real Terraform and OpenTofu: taken from the folder of logs, or else recorded.
import {execFileSync} from 'node:child_process';
import {closeSync, existsSync, openSync, statSync} from 'node:fs';
import {join} from 'node:path';
import {megabytes} from '../figures.ts';
import {logFolder, smallLog} from '../settings.ts';
import {terraform, tofu} from '../tools.ts';
import {cached} from './cache.ts';
import {type Configuration, instances, stacks} from './configurations.ts';
import {record} from './record.ts';

export type Log = {path: string; bytes: number; title: string};

export function describeLog(path: string, kind: string): Log {
	const bytes = statSync(path).size;
	return {path, bytes, title: `${megabytes(bytes)} ${kind}`};
}

function real(
	kind: string,
	name: string,
	program: () => string,
	configuration: Configuration,
	command: 'plan' | 'apply' = 'plan',
) {
	const given = join(logFolder, 'big', name);
	const make = (path: string) =>
		existsSync(`${given}.xz`) ? unpack(`${given}.xz`, path) : record(program(), configuration, command, path);
	return async () => describeLog(existsSync(given) ? given : await cached(name, make), kind);
}

function unpack(archive: string, path: string): void {
	const output = openSync(path, 'w');
	execFileSync('xz', ['-dc', archive], {stdio: ['ignore', output, 2]});
	closeSync(output);
}

export const small: Log = {...describeLog(smallLog, ''), title: 'small example'};
export const terraformApply = real(
	'Terraform apply',
	'terraform-1.15.5-big-apply-20.log',
	terraform,
	stacks(20),
	'apply',
);
export const terraformPlan = real('Terraform plan', 'terraform-1.15.5-big-plan-75.log', terraform, stacks(75));
export const tofuPlan = real('OpenTofu plan', 'opentofu-1.11.5-big-plan-45.log', tofu, stacks(45));
export const largestPlan = real('OpenTofu plan', 'opentofu-1.11.5-big-plan-210.log', tofu, stacks(210));
export const manyInstances = real('plan of 10,000 instances', 'instances-10000.log', terraform, instances(10_000));
export const denseGraph = real('plan of a dense graph', 'dense.log', tofu, stacks(25, 3));
