import type {HttpRequest} from '../../../store/facts/calls.ts';
import type {Moment} from '../../../store/facts/moment.ts';
import type {Sharing} from '../../sharing.ts';
import {anyAnswer, type OpenRequests} from '../open-requests.ts';
import {targetHashOf} from '../small-facts.ts';

/** What go-retryablehttp says of a request: that it is sent, that it will be sent again, or that it failed. */
export type Notice = {
	method: string;
	url: string;
	status?: number;
	/** Milliseconds until the next attempt. */
	wait?: number;
	failure?: string;
};

const plainNotice =
	/^([A-Z]+) (https?:\/\/\S+?)(?: \(status: (\d{3})\))?(?:: retrying in (\S+) .*| request failed: (.*))?$/;
const unitMilliseconds: Record<string, number> = {h: 3_600_000, m: 60_000, s: 1000, ms: 1};

/** Reads a Go duration, such as `1m30s`, or its number of nanoseconds. */
export function millisecondsIn(duration: string): number {
	if (/^[\d.e+]+$/.test(duration)) return Math.round(Number(duration) / 1e6) || 0;
	const parts = Array.from(duration.matchAll(/([\d.]+)(ms|[hms])/g));
	return Math.round(
		parts.reduce((sum, [, value, unit = '']) => sum + Number(value) * (unitMilliseconds[unit] ?? 0), 0),
	);
}

export function noticeIn(text: string): Notice | undefined {
	const [, method, url, status, wait, failure] = plainNotice.exec(text) ?? [];
	if (!method || !url) return undefined;
	return {method, url, status: Number(status) || undefined, wait: wait ? millisecondsIn(wait) : undefined, failure};
}

export function sharedNotice(share: Sharing, {method, url, status, wait, failure}: Notice): string {
	const parts = [`${method} ${share.url(url)}`];
	if (status) parts.push(` (status: ${status})`);
	if (wait !== undefined) parts.push(`: retrying in ${wait}ms (again)`);
	if (failure) parts.push(` request failed: ${share.message(failure)}`);
	return parts.join('');
}

/** Returns the attempt that the notice opens, if it opens one. */
export function takeNotice(requests: OpenRequests, notice: Notice, at: Moment): HttpRequest | undefined {
	const {method, status, wait, failure} = notice;
	const target = targetHashOf(notice.url);
	const isSending = wait === undefined && failure === undefined;
	if (isSending && requests.hasDumps) return undefined;
	const failed = isSending ? undefined : requests.answer(target, 'newest', {...at, status});
	// The notice names its request, and equal requests differ in nothing that it tells.
	if (failed) failed.isPairedByOrder = false;
	// Where the failed answer was logged in full, so will the next attempt be.
	if (failure !== undefined || (status && !failed && requests.hasDumps)) return undefined;
	const attempt = requests.add(requests.kindOf('notice', method), {line: at.line, time: at.time + (wait ?? 0)}, target);
	requests.expect(target, attempt);
	if (requests.hasDumps) requests.expect(anyAnswer, attempt);
	return attempt;
}
