import {header} from './defaults.ts';
import type {Provider} from './provider.ts';

const controls: Record<string, string> = {a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v'};
const verdict = /User "(?<principal>[^"]+)" cannot (?<action>\w+ resource "[^"]+")/;
const scope = / in API group "[^"]*" (?:in|at) the (?<resource>namespace "[^"]+"|cluster scope)/;

/**
 * Built-in kinds travel as protobuf, in which each string stands behind a tag and a length. The log has lost every
 * byte that is not UTF-8, so no decoder can read it, but the strings are whole. A length over 127 shows as U+FFFD.
 */
export const kubernetes: Provider = {
	names: /^(?:kubernetes|kubectl|helm)$/,
	decode: body =>
		body.startsWith('k8s\\x00')
			? body.replace(/\\(?:x([\da-f]{2})|([abfnrtv]))/g, (all, hex?: string, letter?: string) =>
					hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (controls[letter ?? ''] ?? all),
				)
			: body,
	errorCodes: [/Failure\x1A.{1,4000}?"[\x01-\x1F]([A-Z][A-Za-z]+)[*0]/s],
	errorMessages: [/Failure\x1A\uFFFD?.(.{1,4000}?)"[\x00-\x1F]/s],
	requestIds: [header('audit-id')],
	states: [
		/\n.(Available|Ready|Complete)\x12[\x04-\x07](True|False|Unknown)(?:".([A-Z][A-Za-z]+))?/s,
		/\x1A\uFFFD?.\n.(Active|Terminating|Pending|Running|Succeeded|Failed|Bound|Released|Lost)/s,
		/"(phase)": ?"(\w+)"/,
		/"type": ?"(Available|Ready|Complete)",\s*"status": ?"(\w+)"/,
	],
	denials: [new RegExp(verdict.source + scope.source)],
};
