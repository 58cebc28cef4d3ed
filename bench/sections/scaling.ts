import {duration, times} from '../figures.ts';
import {tenTimes} from '../logs/derived.ts';
import {describeLog, type Log, largestPlan, terraformApply, tofuPlan} from '../logs/real.ts';
import type {Findings, Target} from '../report.ts';
import {costsOf, tftrace} from '../time-process.ts';

/** How `summary` grows with more runs, and with a larger graph. */
export async function scaling(): Promise<Findings> {
	const apply = await terraformApply();
	return {
		targets: [
			await growth('the same run repeated', apply, describeLog(await tenTimes(apply), 'of ten runs')),
			await growth('a larger configuration', await tofuPlan(), await largestPlan()),
		],
	};
}

async function growth(how: string, smaller: Log, larger: Log): Promise<Target> {
	const [before, after] = await costsOf([tftrace('summary', smaller.path), tftrace('summary', larger.path)], {
		budget: 2000,
	});
	const size = larger.bytes / smaller.bytes;
	return {
		what: `${times(size)} the log, ${how}`,
		measured: `${times(after.time / before.time)} the time: ${duration(before.time)} to ${duration(after.time)}`,
		target: `at most ${times(size * 1.1)}`,
		isMet: after.time / before.time <= size * 1.1,
	};
}
