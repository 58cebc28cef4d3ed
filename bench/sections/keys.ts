import {drawProvider, hold, moveAbout, stepToLargestGraph} from '../browse.ts';
import {withExplorer} from '../explorer.ts';
import {duration, kilobytes, median, p95, whole} from '../figures.ts';
import {largestPlan} from '../logs/real.ts';
import type {Findings, Target} from '../report.ts';
import {mostRuns} from '../settings.ts';

/** The frame in hand when the last key arrives, and that key's own. */
const mostLateFrames = 2;
const longestDrawing = 50;

/** Moving within and between the largest graphs, and drawing them. */
export async function keys(): Promise<Findings> {
	const {path} = await largestPlan();
	return {targets: [...(await moving(path)), await drawing(path)]};
}

async function drawing(path: string): Promise<Target> {
	const runs: {rows: number; time: number}[] = [];
	while (runs.length < mostRuns)
		runs.push(await withExplorer(path, explorer => explorer.rest().then(() => drawProvider(explorer))));
	const waits = runs.map(({time}) => time);
	return {
		what: `First drawing of the ${whole(runs[0]?.rows ?? 0)} nodes that need a provider`,
		measured: `median ${duration(median(waits))}; slowest of ${waits.length} ${duration(Math.max(...waits))}`,
		target: duration(longestDrawing),
		isMet: median(waits) <= longestDrawing,
	};
}

function moving(path: string): Promise<Target[]> {
	return withExplorer(path, async explorer => {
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
		return [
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
		];
	});
}
