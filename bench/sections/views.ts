import {hold, moveAbout} from '../browse.ts';
import {withExplorer} from '../explorer.ts';
import {duration, kilobytes, megabytes, p95} from '../figures.ts';
import {httpHeavy} from '../logs/derived.ts';
import {denseGraph, largestPlan, manyInstances, small, terraformApply} from '../logs/real.ts';
import type {Findings} from '../report.ts';
import {memoryOf} from '../usage.ts';

/** The explorer starts in the Graph view, so that one is opened last. */
export const viewKeys = {Problems: '2', Time: '3', Log: '4', Calls: '5', Changes: '6', Graph: '1'};
const moves = 45;

/** Opening and moving in every view, on logs of each shape. */
export async function views(): Promise<Findings> {
	const rows: string[][] = [];
	for (const {path, title} of [
		small,
		await terraformApply(),
		await largestPlan(),
		await manyInstances(),
		await denseGraph(),
		await httpHeavy(),
	]) {
		await withExplorer(path, async explorer => {
			await explorer.rest();
			const loading = duration(explorer.drawnAt() - explorer.startedAt);
			const cells: string[] = [];
			for (const key of Object.values(viewKeys)) {
				const opening = duration((await explorer.press(key))?.time ?? Number.NaN);
				await explorer.rest();
				const replies = await moveAbout(explorer, moves);
				if (replies.length === 0) {
					cells.push(`${opening}; no rows to move in`);
					continue;
				}
				const {lag} = await hold(explorer, 'jjjjjkkkkk');
				const [wait, size] = [p95(replies.map(({time}) => time)), p95(replies.map(({bytes}) => bytes))];
				cells.push(
					[opening, wait > 20 ? `**${duration(wait)}**` : duration(wait), kilobytes(size), duration(lag)].join(' / '),
				);
			}
			rows.push([title, loading, ...cells, megabytes(memoryOf(explorer.pid, 'VmHWM'))]);
		});
	}
	const note =
		'Each cell: time to open the view / key to frame / bytes a move / drawing after a held key is released. ' +
		`The middle two are the 95th percentile of ${moves} moves; bold is over 20 ms.`;
	return {
		tables: [{title: 'Views', note, header: ['Log', 'Loaded in', ...Object.keys(viewKeys), 'Peak memory'], rows}],
	};
}
