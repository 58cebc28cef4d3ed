import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {memo} from '../../store/memo.ts';

/** How finely times are known. */
export type Resolution = Pick<Run, 'hasMilliseconds'>;

/** A whole-second clock can tick between two lines that are a moment apart, so only two seconds mean anything. */
export const noticeableTime = ({hasMilliseconds}: Resolution, milliseconds: number) =>
	hasMilliseconds ? milliseconds : 2000;

/** Shorter waits are the scheduler's, not the limit's. */
export const noticeableQueue = (resolution: Resolution) => noticeableTime(resolution, 100);

/** Where the run's clock was set back. How much time really passed there is lost. */
export const clockStepsOf = memo(
	(run: Run): Walk['clockSteps'] => run.walks.flatMap(walk => walk.clockSteps),
	run => [run, run.end.line],
);

/** A moment's time on a clock that never steps back: each step is taken to have lasted no time. */
export const steadyTime = (run: Run, {line, time}: Moment) => time + timeLostBefore(clockStepsOf(run), line);

export function timeLostBefore(steps: Walk['clockSteps'], line: number): number {
	let lost = 0;
	for (const step of steps) if (step.line <= line) lost += step.milliseconds;
	return lost;
}

/** The run's last moment, on the steady clock. */
export function endTimeOf(run: Run): number {
	const walk = run.walks.at(-1);
	if (!walk || clockStepsOf(run).length === 0) return run.end.time;
	const visit = walk.visits.at(-1);
	const lastVisit = visit && {line: visit.endLine || visit.line, time: visit.endTime};
	const latest = steadyTime(run, lastVisit ?? [...walk.applies.values()].at(-1) ?? walk);
	// A run never ends before it starts, so there its own end says nothing.
	return run.end.time === run.start.time ? latest : Math.max(latest, steadyTime(run, run.end));
}

/** A lower bound where the clock stepped back. */
export const runLength = (run: Run) => Math.max(0, endTimeOf(run) - run.start.time);
