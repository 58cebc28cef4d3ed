import {statusOf} from '../../../query/calls/calls.ts';
import type {Retries} from '../../../query/verdict/findings/retries.ts';
import type {HttpRequest} from '../../../store/facts/calls.ts';
import {warn} from '../../row.ts';
import type {Telling} from '../telling.ts';

export function tellRetries({operation, tries, isThrottled, first, last, others}: Retries): Telling {
	const answerOf = (request: HttpRequest) => (request.status ? statusOf(request) : 'no answer');
	const rest = others > 0 ? ` ${others} more like it were retried too.` : '';
	return {
		kind: 'retry',
		label: warn('▲ Retries'),
		message: `${operation} tried ${tries} times${isThrottled ? ', throttled' : ''}`,
		detail: `The first try got ${answerOf(first)}; the last got ${answerOf(last)}.${rest}`,
	};
}
