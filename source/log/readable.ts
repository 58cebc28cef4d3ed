import type {Entry} from './entry.ts';
import {relayLogger} from './envelope/logger.ts';

const logger = new RegExp(`^(?:${relayLogger})`);
const field = / (?=[@a-z][\w.-]{0,80}=)(?:\S+?="(?:[^"\\]|\\.){0,4000}"|\S+)/g;

/** A record's message for a reader: without a plugin's long name, and with a JSON record's fields as text. */
export function readableMessage({content, json}: Entry, isRelayed: boolean): string {
	if (json) return content.replaceAll('\r\n', '\n') + fieldsText(json);
	return isRelayed ? content.replace(logger, '') : content;
}

/** Puts each `key=value` of a structured record on a line of its own. */
export function withFieldsApart(text: string): string {
	return /^\s*\|/.test(text)
		? text
		: text
				.replace(/^ {3}(?=\S)/, ' ')
				.replace(field, '\n $&')
				.replace(/^ *\n/, '');
}

function fieldsText(json: string): string {
	try {
		const fields = Object.entries(JSON.parse(json) as object).filter(([key]) => !key.startsWith('@'));
		const shown = (value: unknown) =>
			typeof value === 'string' && !value.includes(' ') ? value : JSON.stringify(value);
		return fields.map(([key, value], index) => `${index === 0 ? ':' : ''} ${key}=${shown(value)}`).join('');
	} catch {
		return '';
	}
}
