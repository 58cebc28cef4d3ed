import type {RetriedOperation} from '../../../query/calls/retries.ts';
import type {Retries} from '../../../query/verdict/findings/retries.ts';
import type {Run} from '../../../store/facts/run.ts';
import {replyWords} from '../../calls/call-words.ts';
import {warn} from '../../row.ts';
import {count, duration} from '../../words.ts';
import type {Telling} from '../telling.ts';

/** Such as "CreateLogGroup tried 4 times, throttled". */
export function retryTitle({retries, worst, operation, isThrottled}: RetriedOperation): string {
	const name = operation ?? worst.first.plugin.name;
	const tries = `${worst.attempts.length} times${isThrottled ? ', throttled' : ''}`;
	return retries.length === 1
		? `${name} tried ${tries}`
		: `${count(retries.length, `${name} call`)} tried up to ${tries}`;
}

export function tellRetries(retried: Retries, run: Run): Telling {
	const {retries, worst, firstReply, lastReply, apiMessage, backoff, resourceTypes, isThrottled} = retried;
	const isOne = retries.length === 1;
	const ending = lastReply.isLogged ? `the last got ${replyWords(lastReply)}` : "the last one's answer is not logged";
	const sentences = [`${isOne ? 'The' : 'At worst, the'} first try got ${replyWords(firstReply)}; ${ending}.`];
	if (worst.attempts.some(attempt => attempt.isPairedByOrder)) sentences.push('These answers are paired by order.');
	if (backoff > 0) sentences.push(`Backoff took ${duration(backoff, run)}${isOne ? '' : ' in all'}.`);
	if (resourceTypes.length > 0) sentences.push(`The log does not show which ${resourceTypes.join(' or ')} made some.`);
	return {
		kind: 'retry',
		label: warn('▲ Retries'),
		message: retryTitle(retried),
		detail: `${apiMessage ? `The API said: ${apiMessage}\n` : ''}${sentences.join(' ')}`,
		json: () => ({throttled: isThrottled, retriedCalls: retries.length, backoffMs: backoff}),
	};
}
