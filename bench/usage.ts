// What Linux tells of a running process.
import {readFileSync} from 'node:fs';

const millisecondsPerTick = 10;
/** Positions in `/proc/PID/stat`, counted from after the program's name. */
const userTicks = 11;
const systemTicks = 12;

/** In bytes, or 0 once the process has ended. `VmHWM` is the peak of `VmRSS`. */
export function memoryOf(pid: number, field: 'VmRSS' | 'VmHWM'): number {
	try {
		return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
	} catch {
		return 0;
	}
}

/** In milliseconds, over all threads. */
export function cpuTimeOf(pid: number): number {
	const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
		.replace(/^.*\) /s, '')
		.split(' ');
	return (Number(fields[userTicks]) + Number(fields[systemTicks])) * millisecondsPerTick;
}
