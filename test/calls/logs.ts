import {record} from '../answers/synthetic.ts';

export const dashes = '-'.repeat(53);

/** Writes a provider's records as Terraform relays them. */
export function writerOf(name: string) {
	const said = (message: string, seconds = 0) =>
		record('DEBUG', `provider.terraform-provider-${name}_v1.2.3: ${message}`, seconds);
	const stampOf = (seconds: number) => `timestamp=${record('DEBUG', '', seconds).split(' ')[0]}`;
	return {
		said,
		/** A record with fields. */
		fields: (message: string, fields: string, seconds = 0) =>
			said(`${message}: ${fields} ${stampOf(seconds)}`, seconds),
		/** One record of several lines, as a provider on SDK 2 logs a dump. */
		whole: ([first = '', ...rest]: string[], seconds = 0) =>
			`${[said(`[DEBUG] ${first}`, seconds), ...rest].join('\n')}: ${stampOf(seconds)}`,
		/** A record for each line, as a provider that prints to standard error does. */
		relayed: ([first = '', ...rest]: string[], seconds = 0) =>
			[`[DEBUG] ${first}`, ...rest].map(line => said(line, seconds)),
	};
}

export const requestDump = (line: string, host: string, body = '') => [
	`${line} HTTP/1.1`,
	`Host: ${host}`,
	'User-Agent: Terraform/1.5.7',
	'',
	...body.split('\n'),
];

export const responseDump = (status: number, body: string, ...headers: string[]) => [
	`HTTP/2.0 ${status} Status`,
	'Content-Type: application/json; charset=UTF-8',
	...headers,
	'',
	...body.split('\n'),
];

export const applyWalk = record('DEBUG', 'Starting graph walk: walkApply');

export const applies = (address: string, seconds = 0) => [
	record('INFO', `Starting apply for ${address}`, seconds),
	record('DEBUG', `${address}: applying the planned Create change`, seconds),
];

export const errs = (address: string, message: string, seconds = 0) =>
	record('ERROR', `vertex "${address}" error: ${message}`, seconds);
