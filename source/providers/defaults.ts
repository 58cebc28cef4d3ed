import type {Provider} from './provider.ts';

/** A JSON member with one of these names whose value is a single word. */
export const jsonWord = (names: string) => new RegExp(String.raw`"(?:${names})": ?"([A-Za-z][\w.:-]{1,99})"`);
/** The same for any string. */
export const jsonText = (names: string) => new RegExp(String.raw`"(?:${names})": ?\[?\s*"((?:[^"\\]|\\.){1,8000})"`);
export const xmlText = (name: string) => new RegExp(`<${name}>([^<]{1,8000})<`);
export const header = (names: string) => new RegExp(String.raw`^(?:${names}): *([^\s,;]+)`, 'im');

/** The habits that most HTTP APIs share. They serve every provider, known or not. */
export const defaults = {
	names: /./,
	errorCodes: [xmlText('Code'), jsonWord('[cC]ode|error_?[cC]ode|error_?[tT]ype'), jsonWord('reason|error')],
	errorMessages: [
		xmlText('[mM]essage'),
		jsonText('[mM]essage|error_?[mM]essage|error_description|errorSummary'),
		jsonText('detail|errors?|title'),
	],
	requestIds: [header(String.raw`[\w-]*request-?id`), jsonText('request[-_]?[iI]d'), xmlText('[rR]equestI[dD]')],
	throttling: [/throttl|rate.?(?:limit|exceeded)|too.?many.?requests|request.?limit/i],
	states: [
		/"(status|state|phase)": ?"([\w -]{1,60})"/i,
		/"(\w{1,40}(?:State|Status|_state|_status))": ?"([\w -]{1,60})"/,
	],
} satisfies Provider;
