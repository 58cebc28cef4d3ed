import {withExplorer} from '../explorer.ts';
import {duration, megabytes, times} from '../figures.ts';
import {largestPlan, terraformPlan, tofuPlan} from '../logs/real.ts';
import type {Findings, Target} from '../report.ts';
import {type Cost, costsOf, lnavCount, tftrace} from '../time-process.ts';
import {memoryOf} from '../usage.ts';

const goals = [
	{open: terraformPlan, speed: 2, memory: 120e6},
	{open: tofuPlan, speed: 5, memory: 120e6},
	{open: largestPlan, speed: 10, memory: 200e6},
];
const explorerAllowance = 80e6;

/** `summary` against lnav, and peak memory. */
export async function summary(): Promise<Findings> {
	const speeds: Target[] = [];
	const memories: Target[] = [];
	for (const {open, speed, memory} of goals) {
		const {path, title} = await open();
		const [ours, theirs] = await costsOf([tftrace('summary', path), lnavCount(path)]);
		const loaded = await withExplorer(path, async explorer => {
			await explorer.rest();
			return memoryOf(explorer.pid, 'VmHWM');
		});
		speeds.push(againstLnav(title, ours, theirs, speed));
		memories.push(
			{
				what: `Peak memory of \`summary\`, ${title}`,
				measured: `${megabytes(ours.memory)}; lnav ${megabytes(theirs.memory)}`,
				target: megabytes(memory),
				isMet: ours.memory <= memory,
			},
			{
				what: `Peak memory of the explorer once loaded, ${title}`,
				measured: megabytes(loaded),
				target: megabytes(memory + explorerAllowance),
				isMet: loaded <= memory + explorerAllowance,
			},
		);
	}
	return {targets: [...speeds, ...memories]};
}

export function againstLnav(title: string, ours: Cost, theirs: Cost, speed: number): Target {
	return {
		what: `\`summary\`, ${title}`,
		measured: `${times(theirs.time / ours.time)}: ${duration(ours.time)}; lnav ${duration(theirs.time)}`,
		target: `${speed}x as fast as lnav`,
		isMet: theirs.time / ours.time >= speed,
	};
}
