import {withExplorer} from '../explorer.ts';
import {duration, median, p95, whole} from '../figures.ts';
import {manyNames, nameCount} from '../logs/many-names.ts';
import type {Findings, Target} from '../report.ts';

/** Each query, and what the screen must show for the search to have worked. */
const queries = {
	literal: {'subnet private': 'subnet', 'launch conf billing': 'launch_conf', 'staging key_vault': 'key_vault'},
	abbreviation: {vpcsub: 'subnet', iamrole: 'iam_role', prodlambfunc: 'lambda_function'},
	typo: {subent: 'subnet', 'securty grup': 'security_group', 'kuberntes databse': 'deployment'},
};
const eraseAll = '\x15';

/** Every keystroke of each kind of query, to its frame. */
export async function search(): Promise<Findings> {
	return withExplorer(await manyNames(), async explorer => {
		await explorer.rest();
		await explorer.press('/');
		const targets: Target[] = [];
		for (const [kind, examples] of Object.entries(queries)) {
			const waits: number[] = [];
			const missed: string[] = [];
			for (const [query, expected] of Object.entries(examples)) {
				for (const key of query) waits.push((await explorer.press(key))?.time ?? Number.NaN);
				if (!/❯.*/.exec(await explorer.screen())?.[0].includes(expected)) missed.push(`; \`${query}\` missed`);
				await explorer.press(eraseAll);
			}
			targets.push({
				what: `Search keystroke at ${whole(nameCount)} names, ${kind}`,
				measured: `${duration(p95(waits))}; median ${duration(median(waits))}${missed.join('')}`,
				target: '30 ms at the 95th percentile',
				isMet: p95(waits) <= 30 && missed.length === 0,
			});
		}
		return {targets};
	});
}
