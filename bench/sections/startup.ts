import {withExplorer} from '../explorer.ts';
import {duration, median, times} from '../figures.ts';
import {largestPlan, small, terraformPlan} from '../logs/real.ts';
import type {Findings, Target} from '../report.ts';
import {mostRuns} from '../settings.ts';
import {bareNode, costsOf, tftrace} from '../time-process.ts';

/** The first frame, and a command on a small log, against bare Node. */
export async function startup(): Promise<Findings> {
	const [bare, command] = await costsOf([bareNode, tftrace('summary', small.path)]);
	const againstNode = (what: string, time: number, most: number): Target => ({
		what,
		measured: `${times(time / bare.time)}: ${duration(time)}; \`node -e 0\` ${duration(bare.time)}`,
		target: `${most}x bare Node`,
		isMet: time <= bare.time * most,
	});
	const targets = [againstNode('`summary`, small example', command.time, 3)];
	for (const {path, title} of [small, await terraformPlan(), await largestPlan()]) {
		const runs: number[] = [];
		while (runs.length < mostRuns)
			runs.push(await withExplorer(path, async ({frames, startedAt}) => (frames[0]?.at ?? Number.NaN) - startedAt));
		targets.push(againstNode(`First frame, ${title}`, median(runs), 5));
	}
	return {targets: [...targets, await keysWhileLoading()]};
}

async function keysWhileLoading(): Promise<Target> {
	const {path, title} = await largestPlan();
	return withExplorer(path, async explorer => {
		const showsProgress = async () => /reading \d+%/.test(await explorer.screen());
		const waits: number[] = [];
		while (await showsProgress()) {
			// Progress draws frames of its own, so the clock stops at the one that shows the key's effect.
			const opens = waits.length % 2 === 0;
			const sentAt = performance.now();
			await explorer.press(opens ? '?' : 'q');
			while (/╭ Keys/.test(await explorer.screen()) !== opens && (await explorer.press('')));
			waits.push(explorer.drawnAt() - sentAt);
		}
		const slowest = duration(Math.max(...waits));
		return {
			what: `Keys while loading, ${title}`,
			measured: `${waits.length} answered, median ${duration(median(waits))}, slowest ${slowest}`,
			target: 'progress shown, keys live',
			isMet: waits.length > 1,
		};
	});
}
