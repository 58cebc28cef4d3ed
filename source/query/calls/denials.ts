import {denialIn} from '../../providers/answers.ts';
import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import {apiErrorOf} from './calls.ts';
import {errorTextsOf} from './outcomes.ts';

export type DeniedAction = {
	principal: string | undefined;
	action: string;
	/** As the API names them. */
	resources: string[];
	line: number;
};

/** AWS refuses with 400 as well. */
const refusals = new Set([400, 401, 403]);

/** Each action that an API refused to a principal, once. */
export const deniedActionsOf = untilChanged((trace, run: Run): DeniedAction[] => {
	// The console wraps an error's lines.
	const inErrors = errorTextsOf(trace, run).flatMap(({text, line}) => deniedAt(text.replace(/\s+/g, ' ').trim(), line));
	// A provider may also go on after a refusal, or not quote it.
	const isQuoted = ({rpc}: HttpRequest) => inErrors.length > 0 && (rpc?.hasFailed ?? true);
	const inAnswers = run.calls.requests
		.filter(request => refusals.has(request.status ?? 0) && !isQuoted(request))
		.flatMap(request => deniedAt(apiErrorOf(trace, request).message ?? '', request.answerLine));
	const all = [...inErrors, ...inAnswers].sort((a, b) => a.line - b.line);
	return [...groupBy(all, ({principal, action}) => `${principal} ${action}`).values()].flatMap(same => {
		const resources = [...new Set(same.flatMap(({resource}) => resource ?? []))];
		return same.slice(0, 1).map(({principal, action, line}) => ({principal, action, resources, line}));
	});
});

function deniedAt(text: string, line: number) {
	const denial = denialIn(text);
	return denial ? [{...denial, line}] : [];
}
