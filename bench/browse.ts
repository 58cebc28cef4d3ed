// What a user does in the explorer.
import {setTimeout as sleep} from 'node:timers/promises';
import type {Explorer, Reply} from './explorer.ts';

const keyRepeat = 1000 / 30;

/** Moves a row at a time, turning round at either end of the pane. */
export async function moveAbout(explorer: Explorer, moves: number): Promise<Reply[]> {
	const replies: Reply[] = [];
	let [key, other] = ['j', 'k'];
	let stretch = 0;
	let knownLength = Number.POSITIVE_INFINITY;
	let turns = 0;
	while (replies.length < moves) {
		const reply = stretch < knownLength ? await explorer.press(key) : undefined;
		if (reply) {
			replies.push(reply);
			stretch++;
			continue;
		}
		// Finding an end costs a wait, so it is done only once each way.
		if (++turns === 2) knownLength = stretch;
		if (knownLength === 0) break;
		[key, other, stretch] = [other, key, 0];
	}
	return replies;
}

/** Repeats keys as a keyboard does, and tells what was drawn after the last. */
export async function hold(explorer: Explorer, keys: string): Promise<{lag: number; lateFrames: number}> {
	for (const key of keys) {
		await sleep(keyRepeat);
		explorer.send(key);
	}
	const releasedAt = performance.now();
	await explorer.rest();
	const late = explorer.frames.filter(({at}) => at > releasedAt);
	return {lag: (late.at(-1)?.at ?? releasedAt) - releasedAt, lateFrames: late.length};
}

async function nodesShown(explorer: Explorer): Promise<number> {
	const count = /Nodes · ([\d,]+)/.exec(await explorer.screen())?.[1];
	return Number(count?.replaceAll(',', '') ?? 0);
}

/** Steps to the run's start and on to its largest graph. Gives the first visits to the graphs of about that size. */
export async function stepToLargestGraph(explorer: Explorer): Promise<{nodes: number; stepTimes: number[]}> {
	if (/Resources · /.test(await explorer.screen())) await explorer.press('p');
	const visits: {nodes: number; time: number}[] = [];
	for (
		let reply = await explorer.press('[');
		reply && !/first step/.test(await explorer.screen());
		reply = await explorer.press('[')
	) {
		visits.push({nodes: await nodesShown(explorer), time: reply.time});
	}
	const nodes = Math.max(...visits.map(visit => visit.nodes));
	if (!(nodes > 0)) throw new Error(`No earlier step shows a count of nodes:\n${await explorer.screen()}`);
	for (const _ of visits) if ((await nodesShown(explorer)) < nodes) await explorer.press(']');
	await explorer.rest();
	return {nodes, stepTimes: visits.filter(visit => visit.nodes > nodes * 0.9).map(({time}) => time)};
}

/** The slowest of some keys, pressed one after the other. */
export async function slowestOf(explorer: Explorer, keys: string): Promise<number> {
	let slowest = 0;
	for (const key of keys) slowest = Math.max(slowest, (await explorer.press(key))?.time ?? 0);
	return slowest;
}

/** Draws all that needs a provider, which is nearly the whole graph. */
export async function drawProvider(explorer: Explorer): Promise<{rows: number; time: number}> {
	await slowestOf(explorer, '/provider terraform\rr');
	const reply = await explorer.press('d');
	const screen = await explorer.screen();
	const rows = /Drawing · needed by ([\d,]+)/.exec(screen)?.[1];
	if (!reply || !rows) throw new Error(`The provider's dependents were not drawn:\n${screen}`);
	return {rows: Number(rows.replaceAll(',', '')), time: reply.time};
}
