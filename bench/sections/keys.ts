import {hold, moveAbout, stepToLargestGraph} from '../browse.ts';
import {withExplorer} from '../explorer.ts';
import {duration, kilobytes, median, p95, whole} from '../figures.ts';
import {largestPlan} from '../logs/real.ts';
import type {Findings, Target} from '../report.ts';

/** The frame in hand when the last key arrives, and that key's own. */
const mostLateFrames = 2;

/** Moving within and between the largest graphs. */
export async function keys(): Promise<Findings> {
	return withExplorer((await largestPlan()).path, async explorer => {
		await explorer.rest();
		const {nodes, stepTimes} = await stepToLargestGraph(explorer);
		const slowestStep = Math.max(...stepTimes);
		const graph = `${whole(nodes)}-node graph`;
		const moves = await moveAbout(explorer, 200);
		const [waits, sizes] = [moves.map(({time}) => time), moves.map(({bytes}) => bytes)];
		const held = async (what: string, keys: string): Promise<Target> => {
			const {lag, lateFrames} = await hold(explorer, keys);
			return {
				what: `${what} held at 30 Hz, ${graph}`,
				measured: `${lateFrames} more drawn in the ${duration(lag)} after release`,
				target: `no backlog: at most ${mostLateFrames} frames`,
				isMet: lateFrames <= mostLateFrames,
			};
		};
		return {
			targets: [
				{
					what: `Key to frame at 120x40, ${graph}`,
					measured: `${duration(p95(waits))}; median ${duration(median(waits))}`,
					target: '20 ms at the 95th percentile',
					isMet: p95(waits) <= 20,
				},
				{
					what: 'Bytes sent for a move within a pane, scrolling included',
					measured: `${kilobytes(p95(sizes))} at the 95th percentile; median ${kilobytes(median(sizes))}`,
					target: 'under 2 KB',
					isMet: p95(sizes) < 2000,
				},
				{
					what: `First move to another step, diff included, ${graph}`,
					measured: `median ${duration(median(stepTimes))}; slowest of ${stepTimes.length} ${duration(slowestStep)}`,
					target: '100 ms',
					isMet: slowestStep <= 100,
				},
				await held('`j`', 'j'.repeat(90)),
				await held('`[`', '['.repeat(20)),
			],
		};
	});
}
