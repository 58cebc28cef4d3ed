import {closeSync} from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';

/** The signals that are meant for the command. */
export const passedSignals = ['SIGINT', 'SIGTERM', 'SIGQUIT'] as const;
export type PassedSignal = (typeof passedSignals)[number];

/** A supervisor that signals each process in turn has reached them all within this many milliseconds. */
const sweepTime = 250;

/**
 * Terraform abandons its state at a second signal, and a process is not told whether a signal went to it alone or to
 * its whole group. So the copier, which is in the group but whose id nobody holds, is the witness: what it gets,
 * Terraform got too, and only a signal that `tftrace` alone got is passed on.
 */
export function witnessSignals(): (signal: PassedSignal) => Promise<boolean> {
	const seen = new Map(passedSignals.map(signal => [signal, {unreported: 0, at: Number.NEGATIVE_INFINITY}]));
	for (const [signal, sightings] of seen) {
		process.on(signal, () => {
			sightings.unreported++;
			sightings.at = performance.now();
		});
	}
	return async function wentToGroup(signal) {
		const reportedAt = performance.now();
		await sleep(sweepTime);
		const sightings = seen.get(signal);
		if (!sightings) return false;
		// `timeout` signals its child and then the group, so one sighting may be reported twice.
		if (sightings.unreported === 0) return sightings.at > reportedAt - sweepTime;
		sightings.unreported--;
		return true;
	};
}

/** Outlives the terminal. Node aborts at exit if it cannot restore a terminal that is gone, but skips a closed file. */
export function outliveHangup(): void {
	process.on('SIGHUP', () => {});
	process.on('exit', () => {
		for (const fd of [0, 1, 2]) closeSync(fd);
	});
}
