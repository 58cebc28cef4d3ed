import type {LockWait} from '../../../query/verdict/findings/lock-wait.ts';
import type {Run} from '../../../store/facts/run.ts';
import {warn} from '../../row.ts';
import {count, duration} from '../../words.ts';
import {labels, type Telling} from '../telling.ts';

export function tellLockWait({fate, tries, milliseconds}: LockWait, run: Run): Telling {
	const figures = [];
	if (tries > 1) figures.push(count(tries, 'try', 'tries'));
	if (milliseconds >= 1000) figures.push(duration(milliseconds, run));
	const spent = figures.length > 0 ? ` (${figures.join(' in ')})` : '';
	const either = 'Either it still waits, or it gave up with an error that only the console has';
	const holder = 'The console also says who holds the lock.';
	const words = {
		won: {label: warn('▲ Waited'), message: `for the state lock${spent}`},
		refused: {label: warn('▲ Waited'), message: `for the state lock${spent}, and did not get it`},
		stopped: {label: warn('◐ Stopped'), message: `while it waited for the state lock${spent}`},
		open: {
			label: labels.waiting,
			message: `for the state lock${spent}, where the log ends`,
			brief: `the log ends at the state lock${spent}`,
			detail: run.hasConsole ? undefined : `${either}: the log cannot tell. ${holder}`,
		},
	};
	return {
		kind: 'waiting',
		...words[fate],
		json: () => ({waitingFor: 'lock', ms: milliseconds, tries: tries || undefined}),
	};
}
