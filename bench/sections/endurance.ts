import {setTimeout as sleep} from 'node:timers/promises';
import {withExplorer} from '../explorer.ts';
import {duration, megabytes, whole} from '../figures.ts';
import {terraformApply} from '../logs/real.ts';
import type {Findings} from '../report.ts';
import {cpuTimeOf, memoryOf} from '../usage.ts';

const idleTime = 5000;
/** Garbage builds up for about 90 rounds between full collections, and each half has to hold such a cycle. */
const rounds = 240;
const pageDown = '\x06';
const noise = 1.1;

/** A tour of every view that reaches new rows, lines and queries each time round. */
const tour = (round: number) => [
	...`1/stack_${round % 20} node_${round % 15}\rljjrjjr[]Hjq`,
	...`2j3${pageDown}jjjjj4${pageDown.repeat(5)}jjj5j6j`,
];

/** CPU at rest, and memory over several hours' worth of keys. */
export async function endurance(): Promise<Findings> {
	const {path, title} = await terraformApply();
	return withExplorer(path, async explorer => {
		await explorer.rest();
		const before = cpuTimeOf(explorer.pid);
		await sleep(idleTime);
		const idleCpu = cpuTimeOf(explorer.pid) - before;
		const memory: number[] = [];
		let keys = 0;
		for (let round = 0; round < rounds; round++) {
			for (const key of tour(round)) {
				// A key that changes nothing has no frame to wait for.
				await Promise.race([explorer.press(key), sleep(30)]);
				keys++;
			}
			memory.push(memoryOf(explorer.pid, 'VmRSS'));
		}
		await explorer.rest();
		const [first = 0] = memory;
		const [early, late] = [Math.max(...memory.slice(0, rounds / 2)), Math.max(...memory.slice(rounds / 2))];
		return {
			targets: [
				{
					what: `Idle explorer, ${title}`,
					measured: `${duration(idleCpu)} of CPU in ${duration(idleTime)}`,
					target: 'none: under 1%',
					isMet: idleCpu < idleTime / 100,
				},
				{
					what: `Memory over ${whole(keys)} keys in every view`,
					measured: `${megabytes(first)} at first; at most ${megabytes(early)} by half way, ${megabytes(late)} after`,
					target: 'no growth once warm: within 10%',
					isMet: late <= early * noise,
				},
			],
		};
	});
}
