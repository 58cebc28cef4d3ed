import {closingQuote} from '../log/quotes.ts';
import {detached} from '../store/node.ts';

/** Looks up the `key=value` fields of a record. */
export type Fields = (key: string) => string | undefined;

/** Through Terraform 1.5 nothing in a quoted value is escaped, so only what follows a quote shows that it is the last. */
const quotedEnd = /"(?=\s{1,4}[@\w.-]{1,80}=|$)/g;
const bareValue = /\S*/y;

/** `json` is the whole line, if the record is JSON. */
export function fieldsOf(text: string, json: string | undefined): Fields {
	return key => {
		const value = json === undefined ? textField(text, key) : jsonField(json, key);
		return value && detached(value);
	};
}

function textField(text: string, key: string): string | undefined {
	const label = `${key}=`;
	let at = text.indexOf(label);
	while (at > 0 && text.charCodeAt(at - 1) > 32) at = text.indexOf(label, at + 1);
	if (at === -1) return undefined;
	const start = at + label.length;
	if (text[start] === '\n') return blockValue(text, start + 1);
	if (text[start] !== '"') {
		bareValue.lastIndex = start;
		return bareValue.exec(text)![0];
	}
	quotedEnd.lastIndex = start + 1;
	const end = quotedEnd.exec(text)?.index ?? Math.max(start + 1, text.lastIndexOf('"'));
	return text.slice(start + 1, end).replaceAll('\\"', '"');
}

/** From Terraform 1.6, a value of several lines stands below its key, each line behind a bar. */
function blockValue(text: string, start: number): string {
	const lines: string[] = [];
	for (const line of text.slice(start).split('\n')) {
		const bar = /^ *\| ?/.exec(line);
		if (!bar) break;
		lines.push(line.slice(bar[0].length));
	}
	return lines.join('\n');
}

function jsonField(json: string, key: string): string | undefined {
	const at = json.indexOf(`"${key}":`);
	if (at === -1) return undefined;
	let start = at + key.length + 3;
	if (json[start] === ' ') start++;
	if (json[start] !== '"') return /^[^,}]*/.exec(json.slice(start, start + 40))![0];
	const quoted = json.slice(start, closingQuote(json, start, json.length) + 1);
	try {
		return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
	} catch {
		return undefined;
	}
}
