import type {Trace} from './trace.ts';

/** The object that an answer is kept for, then the values that it was computed from. */
type Key = readonly [owner: object, ...inputs: unknown[]];

/** Keeps one answer for each owner, and computes it again when any of its inputs differs. */
export function memo<Arguments extends unknown[], Answer>(
	compute: (...args: Arguments) => Answer,
	keyOf: (...args: Arguments) => Key,
): (...args: Arguments) => Answer {
	const kept = new WeakMap<object, {key: Key; answer: Answer}>();
	return (...args) => {
		const key = keyOf(...args);
		const known = kept.get(key[0]);
		if (known?.key.length === key.length && known.key.every((part, index) => part === key[index])) return known.answer;
		const answer = compute(...args);
		kept.set(key[0], {key, answer});
		return answer;
	};
}

/** Keeps an answer for each subject, such as a run or a walk, until the log changes. */
export function untilChanged<Subject extends object, Answer>(query: (trace: Trace, subject: Subject) => Answer) {
	return memo(query, (trace, subject) => [subject, trace.store.revision, trace.isLive]);
}

/** Keeps only the last answer, while the log and the other arguments stay the same. */
export function lastOnly<Rest extends unknown[], Answer>(query: (trace: Trace, ...rest: Rest) => Answer) {
	return memo(query, (trace, ...rest) => [trace, trace.store.revision, trace.isLive, ...rest]);
}

/** Like `lastOnly`, for an answer that keeps up with a growing log by itself, or must not move under the reader. */
export function lastOnlyAsLogGrows<Rest extends unknown[], Answer>(query: (trace: Trace, ...rest: Rest) => Answer) {
	return memo(query, (trace, ...rest) => [trace, ...rest]);
}
