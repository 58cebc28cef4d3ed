// The last line of a recording. It is a stored format: fields may be added, and none may change its meaning.
import {constants} from 'node:os';

export type Exit = {code: number | null; signal: NodeJS.Signals | null};

const signalStatusBase = 128;
const millisecondsPerMinute = 60_000;

/** As a shell would report it. */
export function statusOf({code, signal}: Exit): number {
	return signal ? signalStatusBase + constants.signals[signal] : (code ?? 1);
}

export function lastLine(exit: Exit, facts: {hasDetailedExitCode: boolean; isIncomplete: boolean}, now: Date): string {
	const fields = [`status=${statusOf(exit)}`];
	if (exit.signal) fields.push(`signal=${exit.signal}`);
	if (facts.hasDetailedExitCode) fields.push('detailed_exitcode=true');
	if (facts.isIncomplete) fields.push('incomplete=true');
	return `${localTime(now)} [INFO]  tftrace: command ended: ${fields.join(' ')}\n`;
}

/** As Terraform writes it, such as `2025-03-04T05:06:07.890+0100`. */
export function localTime(time: Date): string {
	const offset = -time.getTimezoneOffset();
	const shifted = new Date(time.getTime() + offset * millisecondsPerMinute).toISOString();
	if (offset === 0) return shifted;
	const hoursAndMinutes = Math.floor(Math.abs(offset) / 60) * 100 + (Math.abs(offset) % 60);
	return shifted.replace('Z', `${offset < 0 ? '-' : '+'}${String(hoursAndMinutes).padStart(4, '0')}`);
}
