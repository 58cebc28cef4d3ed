import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync} from 'node:fs';
import {join} from 'node:path';
import {median} from './figures.ts';
import {bundle, cacheFolder, mostRuns} from './settings.ts';
import {lnav} from './tools.ts';
import {memoryOf} from './usage.ts';

export type Cost = {time: number; memory: number};
type Command = {words: string[]; env?: NodeJS.ProcessEnv};
/** After `fewestRuns`, a command is repeated only until it has taken `budget` milliseconds. */
type Effort = {fewestRuns?: number; budget?: number};

const memoryPoll = 5;

export const tftrace = (...args: string[]): Command => ({words: [process.execPath, bundle, ...args]});
export const bareNode: Command = {words: [process.execPath, '-e', '0']};

export function lnavCount(path: string): Command {
	// A home of its own keeps the user's formats and sessions out of lnav's time.
	const home = join(cacheFolder, 'lnav-home');
	mkdirSync(home, {recursive: true});
	return {
		words: [lnav(), '-n', '-c', ';select count(*) from all_logs', path],
		env: {HOME: home, XDG_CONFIG_HOME: home},
	};
}

/** Median wall time and peak RSS. The commands take turns, so that a busy moment slows them alike. */
export async function costsOf<const T extends Command[]>(commands: T, {fewestRuns = 3, budget = 5000}: Effort = {}) {
	const runs = commands.map(command => ({command, own: [] as Cost[]}));
	for (let round = 0; round < mostRuns; round++) {
		for (const {command, own} of runs) {
			if (round < fewestRuns || own.reduce((sum, {time}) => sum + time, 0) < budget) own.push(await runOnce(command));
		}
	}
	const medians = runs.map(({own}) => ({
		time: median(own.map(({time}) => time)),
		memory: median(own.map(({memory}) => memory)),
	}));
	return medians as {[Index in keyof T]: Cost};
}

export async function costOf(command: Command, effort?: Effort): Promise<Cost> {
	const [cost] = await costsOf([command], effort);
	return cost;
}

async function runOnce({words: [program = '', ...args], env}: Command): Promise<Cost> {
	const started = performance.now();
	const child = spawn(program, args, {stdio: ['ignore', 'ignore', 'pipe'], env: {...process.env, ...env}});
	let memory = 0;
	let errors = '';
	child.stderr.on('data', chunk => {
		errors += chunk;
	});
	const poll = setInterval(() => {
		memory = Math.max(memory, memoryOf(child.pid ?? 0, 'VmHWM'));
	}, memoryPoll);
	const [status, signal] = await once(child, 'close').finally(() => clearInterval(poll));
	if (status !== 0) throw new Error(`${[program, ...args].join(' ')} ended with ${status ?? signal}: ${errors}`);
	return {time: performance.now() - started, memory};
}
