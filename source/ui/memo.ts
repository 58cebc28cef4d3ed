import type {Trace} from '../store/trace.ts';

/** Repeats its last answer while the log and the other arguments stay the same. Nothing older is kept. */
export function lastOnly<Arguments extends unknown[], Answer>(
	compute: (trace: Trace, ...rest: Arguments) => Answer,
	ignoresGrowth = false,
) {
	let key: unknown[] = [];
	let answer: Answer;
	return (trace: Trace, ...rest: Arguments): Answer => {
		const next = [trace, ignoresGrowth || trace.store.revision, ignoresGrowth || trace.isLive, ...rest];
		if (next.length !== key.length || next.some((part, index) => part !== key[index])) {
			answer = compute(trace, ...rest);
			key = next;
		}
		return answer;
	};
}
