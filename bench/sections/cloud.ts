import {duration, megabytes, whole} from '../figures.ts';
import {awsApply, awsDebugPlan, kubernetesApply} from '../logs/cloud.ts';
import {callCount, manyCalls} from '../logs/many-calls.ts';
import type {Findings, Target} from '../report.ts';
import {type Cost, costsOf, lnavCount, tftrace} from '../time-process.ts';
import {againstLnav} from './summary.ts';

const goals = [
	{open: awsApply, speed: 2},
	{open: awsDebugPlan, speed: 1.5},
	{open: kubernetesApply, speed: 1.5},
];
/** In bytes a second. */
const redactSpeed = 150e6;
const summaryMemory = 263e6;
/** The list is streamed, so it adds only each call's caller and attempt. */
const listMemory = 2 * summaryMemory;

/** `summary` against lnav, and `redact`, on logs that are mostly providers' records. */
export async function cloud(): Promise<Findings> {
	const summaries: Target[] = [];
	const copies: Target[] = [];
	for (const {open, speed} of goals) {
		const {path, title, bytes} = await open();
		const [ours, theirs, copy] = await costsOf([tftrace('summary', path), lnavCount(path), tftrace('redact', path)]);
		summaries.push(againstLnav(title, ours, theirs, speed));
		const rate = bytes / (copy.time / 1000);
		copies.push({
			what: `\`redact\`, ${title}`,
			measured: `${megabytes(rate)}/s: ${duration(copy.time)}`,
			target: `${megabytes(redactSpeed)}/s`,
			isMet: rate >= redactSpeed,
		});
	}
	return {targets: [...summaries, ...copies]};
}

/** Peak memory on a million calls. */
export async function calls(): Promise<Findings> {
	const path = await manyCalls();
	const [summary, list] = await costsOf([tftrace('summary', path), tftrace('calls', path, '--json')], {fewestRuns: 1});
	const target = (command: string, {memory, time}: Cost, most: number): Target => ({
		what: `Peak memory of \`${command}\`, ${whole(callCount)} calls`,
		measured: `${megabytes(memory)}, in ${duration(time)}`,
		target: megabytes(most),
		isMet: memory <= most,
	});
	return {targets: [target('summary', summary, summaryMemory), target('calls --json', list, listMemory)]};
}
