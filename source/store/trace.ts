import type {LogText} from '../log/log-text.ts';
import type {Build, Notes, Run} from './facts.ts';
import type {Store} from './store.ts';

/** An open log, as queries see it. */
export type Trace = {
	name: string;
	store: Store;
	text: LogText;
	/** Whether its writer is still at work. */
	isLive: boolean;
	readNotes(build: Build): Notes;
	/** Where each resource is declared, such as `main.tf:8`, by its address. */
	readLocations(run: Run): Map<string, string>;
};

/** Remembers a query's answer for each subject until the log changes. */
export function untilChanged<Subject extends object, Answer>(query: (trace: Trace, subject: Subject) => Answer) {
	return whileSame(query, trace => trace.store.revision * 2 + Number(trace.isLive));
}

/** Remembers a query's answer for each subject while `versionOf` gives the same number. */
export function whileSame<Subject extends object, Answer>(
	query: (trace: Trace, subject: Subject) => Answer,
	versionOf: (trace: Trace, subject: Subject) => number,
) {
	const answers = new WeakMap<Subject, {version: number; answer: Answer}>();
	return (trace: Trace, subject: Subject): Answer => {
		const version = versionOf(trace, subject);
		const known = answers.get(subject);
		if (known?.version === version) return known.answer;
		const answer = query(trace, subject);
		answers.set(subject, {version, answer});
		return answer;
	};
}
