import type {Meaning} from '../../store/facts/errors.ts';

/** Tried on an error's first line alone, since its detail may quote anything. */
const bySummary: [Meaning, RegExp][] = [
	['cycle', /(?:^|: )(?:Cycle|Self reference): /],
	['lost plugin', /connection is shut down|unexpected EOF|transport is closing|Plugin did not respond|plugin crashed/i],
	['lost plugin', /code = (?:Unavailable|Canceled)|Request cancell?ed|broken pipe|(?:^|: )EOF$/i],
	['failed condition', /^(?:Invalid value for variable|[\w ]{1,40} (?:precondition|postcondition|assertion) failed)$/],
	['failed check', /^Check block assertion failed/],
	['state lock', /^Error (?:acquiring the state lock|locking state)/],
	['state not saved', /^Failed to (?:save|persist) state/],
	['inconsistent plan', /Provider produced inconsistent final plan/],
	['inconsistent result', /Provider produced inconsistent result/],
];

const byWholeText: [Meaning, RegExp][] = [
	['state rescued', /written\s+to\s+the\s+file\s+"errored\.tfstate"/],
	['already exists', /already ?exists|Duplicate\b/i],
	[
		'no connection',
		/connection refused|no such host|no route to host|i\/o timeout|cluster unreachable|no client config/i,
	],
	['denied', /\b40[13]\b|Access ?Denied|forbidden|unauthori[sz]ed|not authori[sz]ed|permission denied/i],
	['denied', /ExpiredToken|InvalidClientTokenId|SignatureDoesNotMatch|AuthorizationFailed|valid credential/i],
	['timeout', /timeout while waiting|deadline exceeded|timed out|Waiting for \w+ to finish/i],
];

/** What kinds of error a text tells of. Queries go by these, never by its words. */
export function meaningsOf(message: string, detail = ''): Meaning[] {
	const [summary = ''] = message.split('\n', 1);
	const fitting = (table: [Meaning, RegExp][], text: string) =>
		table.filter(([, pattern]) => pattern.test(text)).map(([meaning]) => meaning);
	return [...new Set([...fitting(bySummary, summary.trim()), ...fitting(byWholeText, `${message}\n${detail}`)])];
}
