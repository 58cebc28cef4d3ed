import {setTimeout as sleep} from 'node:timers/promises';
import {moveAbout, slowestOf} from '../browse.ts';
import {withExplorer} from '../explorer.ts';
import {duration, megabytes, times} from '../figures.ts';
import {largeEstate, smallEstate} from '../logs/cloud.ts';
import type {Findings} from '../report.ts';
import {costOf, tftrace} from '../time-process.ts';
import {commandLines} from './commands.ts';
import {viewKeys} from './views.ts';

const subject = {
	node: 'module.service["auth"].aws_security_group.this',
	dependency: 'module.network.aws_vpc.this',
	query: 'auth lambda',
};
/** A search for it reads the whole file. */
const absentId = 'sg-0123456789';
const noise = 1.1;
const longestKey = 100;
const moves = 30;
const pollInterval = 10;

/** Every command and view on one large run, and on a tenth of it. A repeated run would hide what is quadratic. */
export async function growth(): Promise<Findings> {
	const [small, large] = [await smallEstate(), await largeEstate()];
	const size = large.bytes / small.bytes;
	const commandRows: string[][] = [];
	let steepest = {name: '', ratio: 0};
	for (const [name, argumentsOn] of commandLines(subject)) {
		const costOn = (path: string) => costOf(tftrace(...argumentsOn(path)), {fewestRuns: 1, budget: 2000});
		const [before, after] = [await costOn(small.path), await costOn(large.path)];
		const ratio = after.time / before.time;
		if (ratio > steepest.ratio) steepest = {name, ratio};
		commandRows.push([name, duration(before.time), duration(after.time), times(ratio), megabytes(after.memory)]);
	}
	const [smallWaits, largeWaits] = [await slowestKeys(small.path), await slowestKeys(large.path)];
	const slowest = Math.max(...largeWaits.values());
	const hastiest = await slowestHastyKey(large.path);
	const viewRows = Array.from(largeWaits, ([view, wait]) => [
		view,
		duration(smallWaits.get(view) ?? Number.NaN),
		duration(wait),
	]);
	return {
		targets: [
			{
				what: `Every command on ${times(size)} the log, as one run`,
				measured: `at most ${times(steepest.ratio)} the time, for ${steepest.name}`,
				target: `at most ${times(size * noise)}`,
				isMet: steepest.ratio <= size * noise,
			},
			{
				what: `Slowest key in any view, ${large.title}`,
				measured: duration(slowest),
				target: duration(longestKey),
				isMet: slowest <= longestKey,
			},
			{
				what: `Slowest key straight after loading, ${large.title}`,
				measured: duration(hastiest),
				target: duration(longestKey),
				isMet: hastiest <= longestKey,
			},
		],
		tables: [
			{
				title: 'Commands on one large run',
				header: ['Command', small.title, large.title, 'Growth', 'Peak memory'],
				rows: commandRows,
			},
			{
				title: 'Views on one large run',
				note: `The slowest key, of opening the view and ${moves} moves in it.`,
				header: ['View', small.title, large.title],
				rows: viewRows,
			},
		],
	};
}

function slowestKeys(path: string): Promise<Map<string, number>> {
	return withExplorer(path, async explorer => {
		const waits = new Map<string, number>();
		for (const [view, key] of Object.entries(viewKeys)) {
			await explorer.rest();
			const replies = [await explorer.press(key), ...(await moveAbout(explorer, moves))];
			waits.set(view, Math.max(...replies.map(reply => reply?.time ?? 0)));
		}
		return waits;
	});
}

/** Regroups and filters the calls, opens every view, draws and seeks an id, with no pause to get ready in. */
function slowestHastyKey(path: string): Promise<number> {
	return withExplorer(path, async explorer => {
		while (/reading \d+%/.test(await explorer.screen())) await sleep(pollInterval);
		const waits: number[] = [];
		const searches = [`/${subject.query}\rdr`, `/${absentId}\r`];
		for (const keys of ['5', 'r', 'fauth\r', Object.values(viewKeys).join(''), ...searches]) {
			waits.push(await slowestOf(explorer, keys));
			// Opening and closing the help shows whether keys are answered meanwhile.
			while (/Working out/.test(await explorer.screen())) waits.push(await slowestOf(explorer, '?q'));
		}
		return Math.max(...waits);
	});
}
