import {Level} from '../../../log/entry.ts';
import type {PromptFinding} from '../../../query/verdict/findings/prompt.ts';
import type {Run} from '../../../store/facts/run.ts';
import {warn} from '../../row.ts';
import {duration} from '../../words.ts';
import {labels, type Telling} from '../telling.ts';

export function tellPrompt({prompt, fate, milliseconds, isInferred}: PromptFinding, run: Run): Telling {
	const isApproval = prompt.kind === 'approval';
	const place = isApproval ? 'at the approval prompt' : `at the prompt for ${prompt.name ?? 'a value'}`;
	const wait = milliseconds && milliseconds >= 1000 ? `, after ${duration(milliseconds, run)}` : '';
	const mayBeDeclined = isApproval && run.level > Level.trace && !run.hasConsole;
	const words = {
		declined: {
			label: warn('◐ Stopped'),
			message: `the plan was not approved${wait}, so nothing was applied`,
			detail: isInferred ? 'The answer is not logged, but no apply followed the prompt.' : undefined,
		},
		stopped: {label: warn('◐ Stopped'), message: `${place}${wait}`},
		unanswered: {
			label: labels.waiting,
			message: `${place}, where the log ends`,
			detail: mayBeDeclined
				? 'Either it still waits, or the answer was no: at this level both look the same.'
				: undefined,
		},
	};
	const brief = {declined: undefined, stopped: `stopped ${place}${wait}`, unanswered: `waiting ${place}`}[fate];
	return {
		kind: 'waiting',
		...words[fate],
		brief,
		json: () => ({waitingFor: prompt.name ?? prompt.kind, ms: milliseconds}),
	};
}
