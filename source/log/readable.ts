import type {Entry} from './entry.ts';
import {relayLogger} from './envelope/logger.ts';

const logger = new RegExp(`^(?:${relayLogger})`);

/** A record's message for a reader: without a plugin's long name, and with a JSON record's fields as text. */
export function readableMessage({content, json}: Entry, isRelayed: boolean): string {
	if (json) return content.replaceAll('\r\n', '\n') + fieldsText(json);
	return isRelayed ? content.replace(logger, '') : content;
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
